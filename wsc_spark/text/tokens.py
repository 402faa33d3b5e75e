"""Tokenise many texts at once."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wsc_spark.arrays import Flags, Ints, bounds_of, shifted, spans

BATCH_BYTES = 6 << 20  # enough text for most forms to recur, and little enough for its arrays to stay small


@dataclass
class Forms:
    """A run of strings, as the distinct `forms` and each one's number among them."""

    forms: list[str]
    ids: Ints
    _among: dict[Container[str], Flags] = field(default_factory=dict, init=False)

    @staticmethod
    def of(strings: pa.Array | pa.ChunkedArray) -> "Forms":
        encoded = (strings if isinstance(strings, pa.Array) else strings.combine_chunks()).dictionary_encode()
        return Forms(encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.int64))

    def __len__(self) -> int:
        return len(self.ids)

    def at(self, positions: Ints) -> list[str]:
        return [self.forms[id] for id in self.ids[positions].tolist()]

    def each(self, describe: Callable[[str], Any], dtype: Any = bool) -> NDArray[Any]:
        return np.fromiter(map(describe, self.forms), dtype, len(self.forms))[self.ids]

    def among(self, words: frozenset[str] | tuple[str, ...]) -> Flags:
        if words not in self._among:
            self._among[words] = self.each(words.__contains__)
        return self._among[words]

    def mapped(self, change: Callable[[str], str]) -> "Forms":
        changed = Forms.of(pa.array(list(map(change, self.forms)), pa.string()))
        return Forms(changed.forms, changed.ids[self.ids])

    def used(self) -> "Forms":
        """Without the forms that no string has."""
        used = np.bincount(self.ids, minlength=len(self.forms)) > 0
        return Forms(list(compress(self.forms, used.tolist())), (np.cumsum(used) - 1)[self.ids])

    def in_order(self) -> "Forms":
        """The same strings, numbered in the order of the alphabet."""
        order = pc.sort_indices(pa.array(self.forms, pa.string())).to_numpy()
        return Forms([self.forms[id] for id in order.tolist()], np.argsort(order)[self.ids])

    def strings(self, positions: Ints | Flags | slice = slice(None)) -> pa.Array:
        return pa.array(self.forms, pa.string()).take(self.ids[positions])


@dataclass
class Tokens(Forms):
    starts: Ints  # code points, as if the texts stood end to end
    texts: Ints  # the number of each token's text
    offsets: Ints  # where each text starts

    @cached_property
    def opens_text(self) -> Flags:
        opens: Flags = self.texts != shifted(self.texts, -1, -1)
        return opens


class Chunks:
    """Texts, cut after each run of white space. Few chunks are distinct, and only those meet a regular expression."""

    def __init__(self, texts: Sequence[str] | pa.Array) -> None:
        texts = texts.cast(pa.large_string()) if isinstance(texts, pa.Array) else pa.array(texts, pa.large_string())
        edges = np.frombuffer(texts.buffers()[1], np.int64)[texts.offset : texts.offset + len(texts) + 1]
        data = texts.buffers()[2]
        space = np.frombuffer(data, np.uint8)[edges[0] : edges[-1]] <= 32
        cut = np.zeros(len(space) + 1, bool)
        np.greater(space[:-1], space[1:], out=cut[1:-1])
        cut[edges - edges[0]] = True
        cuts = np.flatnonzero(cut) + edges[0]
        self._chunks = Forms.of(pa.LargeStringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), data))
        self._lengths = _lengths(self._chunks.forms)
        self._starts = bounds_of(self._lengths[self._chunks.ids])
        self._firsts = np.searchsorted(cuts, edges)
        self.sizes = np.diff(self._firsts)  # each text's words

    def tokens(self, pattern: re.Pattern[str]) -> Tokens:
        """`pattern` has one group, around all of it, and looks no further than the white space after a word.

        To the pattern, a text's end is a space.
        """
        pieces = pattern.split(" ".join([*self._chunks.forms, ""]))
        found = Forms.of(pa.array(pieces[1::2], pa.string()))
        at, chunk_starts = np.cumsum(_lengths(pieces))[:-1:2], bounds_of(self._lengths + 1)
        first = np.searchsorted(at, chunk_starts)
        within = at - np.repeat(chunk_starts[:-1], np.diff(first))
        sizes = np.diff(first)[self._chunks.ids]
        chunks, tokens = spans(first[self._chunks.ids], sizes)
        texts = np.repeat(np.arange(len(self._firsts) - 1), np.diff(bounds_of(sizes)[self._firsts]))
        starts = self._starts[chunks] + within[tokens]
        return Tokens(found.forms, found.ids[tokens], starts, texts, self._starts[self._firsts])


def text_batches(batches: Iterable[pa.RecordBatch], column: str = "text") -> Iterator[pa.RecordBatch]:
    """The same rows, in batches of about BATCH_BYTES of text."""
    held, size = list[pa.RecordBatch](), 0
    for batch in batches:
        start = 0
        for row, length in enumerate(pc.binary_length(batch[column]).to_pylist(), 1):
            if (size := size + length) >= BATCH_BYTES:
                yield pa.concat_batches([*held, batch[start:row]])
                held, size, start = [], 0, row
        if start < len(batch):
            held.append(batch[start:])
    if held:
        yield pa.concat_batches(held)


def _lengths(strings: Sequence[str]) -> Ints:
    return np.fromiter(map(len, strings), np.int64, len(strings))
