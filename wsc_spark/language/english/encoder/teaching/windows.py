"""Draw batches of word pieces from the lessons' arrays."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wsc_spark.language.encoder import REACH, WORD_PIECES

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
PAD, OPEN, CLOSE = 0, 101, 102  # BERT's own pieces
NO_ROLE = -100  # which PyTorch's loss ignores
NO_SENSE = 0  # of a name
_WIDTH = 2 * REACH + WORD_PIECES + 2
_MISREAD = 0.03  # of a use's neighbours, as by OCR
_COLUMNS = ("left", "start", "end", "right", "word", "sense", "field", "role", "likeness", "is_definition")
Rows = NDArray[np.int64]


class Windows(NamedTuple):
    """The first two are (uses, pieces), and the others (uses,)."""

    pieces: Tensor
    roles: Tensor
    place: Tensor  # of the use's first piece
    word: Tensor
    sense: Tensor
    field: Tensor
    role: Tensor
    is_disguised: Tensor


class Lessons:
    def __init__(self, arrays: Mapping[str, NDArray[Any]], seed: int = 0) -> None:
        self._uses = {name: arrays[name] for name in _COLUMNS}
        self.arrays = {name: torch.from_numpy(arrays[name].astype(np.int64)).to(DEVICE) for name in arrays}
        self._random = np.random.default_rng(seed)

    def one_pass(self, size: int, disguised: float) -> list[tuple[Rows, Rows]]:
        """Batches of uses, each with the use whose form it takes. A word's uses come together.

        A disguised use keeps its sense and takes another word's form. That is how a sense looks that no dictionary has.
        """
        uses = self._balanced_uses()
        in_text = uses[self._uses["is_definition"][uses] == 0]
        hosts = in_text[(self._random.random(len(in_text)) < disguised / 2) & (self._uses["sense"][in_text] > 0)]
        donors = self._places_of_like_uses(in_text, hosts)
        twins = np.minimum(donors + 1, len(in_text) - 1)  # a second use of the sense, which must lie near the first
        is_twin = self._uses["likeness"][in_text[twins]] == self._uses["likeness"][hosts]
        uses, forms = np.r_[uses, in_text[donors], in_text[twins[is_twin]]], np.r_[uses, hosts, hosts[is_twin]]
        words = self._uses["word"][forms]
        order = np.argsort(self._random.permutation(words.max() + 1)[words], kind="stable")
        return [(uses[rows], forms[rows]) for rows in order[: len(order) // size * size].reshape(-1, size)]

    def passes(self, size: int, disguised: float) -> Iterator[Windows]:
        while True:
            yield from (self.windows(*batch) for batch in self.one_pass(size, disguised))

    def windows(self, uses: Rows, forms: Rows) -> Windows:
        use, form = ({name: self.arrays[name][rows] for name in _COLUMNS} for rows in map(_tensor, (uses, forms)))
        reaches = torch.randint(REACH // 2, 2 * REACH, (2, len(uses)), device=DEVICE).clamp(max=REACH)
        before = torch.minimum(use["start"] - use["left"], reaches[0])
        within = (form["end"] - form["start"]).clamp(max=WORD_PIECES)
        after = torch.minimum(use["right"] - use["end"], torch.where(use["is_definition"] > 0, 2 * REACH, reaches[1]))

        offset = torch.arange(_WIDTH, device=DEVICE) - 1 - before[:, None]  # from the use's first piece
        beyond = offset - within[:, None]  # from the piece after it
        places = torch.where(beyond < 0, form["start"][:, None] + offset, use["end"][:, None] + beyond)
        places = torch.where(offset < 0, use["start"][:, None] + offset, places)
        places = places.clamp(0, len(self.arrays["pieces"]) - 1)
        pieces, roles = self.arrays["pieces"][places], self.arrays["roles"][places]

        is_misread = (torch.rand(pieces.shape, device=DEVICE) < _MISREAD) & ((offset < 0) | (beyond >= 0))
        pieces = torch.where(is_misread, self.plain(len(uses)), pieces)
        pieces = torch.where(beyond < after[:, None], pieces, torch.where(beyond == after[:, None], CLOSE, PAD))
        roles = torch.where(offset == 0, self.arrays["roles"][use["start"], None], roles)
        roles = torch.where(is_misread | (beyond >= after[:, None]), NO_ROLE, roles)
        pieces[:, 0], roles[:, 0] = OPEN, NO_ROLE
        is_disguised = use["word"] != form["word"]
        return Windows(pieces, roles, before + 1, form["word"], use["sense"], use["field"], use["role"], is_disguised)

    def plain(self, count: int) -> Tensor:
        """(count, pieces): stretches of the text that has no senses."""
        starts = torch.randint(len(self.arrays["plain"]) - _WIDTH, (count, 1), device=DEVICE)
        return self.arrays["plain"][starts + torch.arange(_WIDTH, device=DEVICE)]

    def _balanced_uses(self) -> Rows:
        """By word and sense. A sense gives little more than the root of its uses, so that rare ones are learned too."""
        order = np.lexsort((self._random.random(len(self._uses["word"])), self._uses["sense"], self._uses["word"]))
        senses = np.stack([self._uses["word"][order], self._uses["sense"][order]])
        firsts = np.flatnonzero(np.diff(senses, prepend=-1).any(axis=0))
        sizes = np.diff(firsts, append=len(order))
        ranks = np.arange(len(order)) - np.repeat(firsts, sizes)
        return order[ranks < np.repeat(4 + np.sqrt(sizes), sizes)]

    def _places_of_like_uses(self, uses: Rows, hosts: Rows) -> Rows:
        """For each host, where in `uses` a random one is that it could stand for."""
        order = np.argsort(self._uses["likeness"][uses], kind="stable")
        likeness, wanted = self._uses["likeness"][uses[order]], self._uses["likeness"][hosts]
        return order[self._random.integers(likeness.searchsorted(wanted), likeness.searchsorted(wanted, "right"))]


def _tensor(rows: Rows) -> Tensor:
    return torch.from_numpy(rows).to(DEVICE)
