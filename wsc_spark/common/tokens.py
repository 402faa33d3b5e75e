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

from wsc_spark.common.arrays import Flags, Ints, bounds_of, shifted, spans

BATCH_BYTES = 6 << 20  # enough text for most forms to recur, and little enough for its arrays to stay small


@dataclass
class Forms:
    """A run of strings, as the distinct `forms` and each one's number among them.

    `ids` is (strings,). Python then works once for each form, and NumPy once for each string.

    >>> words = Forms.of(pa.array(["tin", "Iron", "tin"]))
    >>> words.forms, words.ids.tolist()
    (['tin', 'Iron'], [0, 1, 0])
    >>> words.each(str.islower).tolist()
    [True, False, True]
    """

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
        return np.fromiter(map(describe, self.forms), dtype, len(self.forms)).take(self.ids)

    def among(self, words: frozenset[str] | tuple[str, ...]) -> Flags:
        if words not in self._among:
            self._among[words] = self.each(words.__contains__)
        return self._among[words]

    def mapped(self, change: Callable[[str], str]) -> "Forms":
        changed = Forms.of(pa.array(list(map(change, self.forms)), pa.string()))
        return Forms(changed.forms, changed.ids.take(self.ids))

    def used(self) -> "Forms":
        """Without the forms that no string has."""
        used = np.bincount(self.ids, minlength=len(self.forms)) > 0
        return Forms(list(compress(self.forms, used.tolist())), (np.cumsum(used) - 1)[self.ids])

    def in_order(self) -> "Forms":
        """The same strings, numbered in the order of the alphabet."""
        order = pc.sort_indices(pa.array(self.forms, pa.string())).to_numpy()
        return Forms([self.forms[id] for id in order.tolist()], np.argsort(order).take(self.ids))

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
    """Texts, cut after each run of white space. Few chunks are distinct, and only those meet a regular expression.

    >>> tokens = Chunks(["tin, iron", "tin, lead"]).tokens(re.compile("([a-z]+)"))
    >>> tokens.strings().to_pylist(), tokens.texts.tolist(), tokens.starts.tolist()
    (['tin', 'iron', 'tin', 'lead'], [0, 0, 1, 1], [0, 5, 9, 14])
    """

    def __init__(self, texts: Sequence[str] | pa.Array) -> None:
        texts = texts.cast(pa.large_string()) if isinstance(texts, pa.Array) else pa.array(texts, pa.large_string())
        _, offsets, data = texts.buffers()  # Arrow holds all the texts' bytes end to end
        text_bounds = np.frombuffer(offsets, np.int64)[texts.offset : texts.offset + len(texts) + 1]
        first_byte, end_byte = text_bounds[0], text_bounds[-1]

        is_space = np.frombuffer(data, np.uint8)[first_byte:end_byte] <= ord(" ")  # (bytes,)
        opens_chunk = np.zeros(len(is_space) + 1, bool)
        np.greater(is_space[:-1], is_space[1:], out=opens_chunk[1:-1])  # a space, and then none
        opens_chunk[text_bounds - first_byte] = True
        cuts = np.flatnonzero(opens_chunk) + first_byte  # (chunks + 1,)

        self._chunks = Forms.of(pa.LargeStringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), data))
        self._lengths = _lengths(self._chunks.forms)  # (distinct chunks,), in code points
        self._starts = bounds_of(self._lengths[self._chunks.ids])  # (chunks + 1,)
        self._firsts = np.searchsorted(cuts, text_bounds)  # (texts + 1,): each text's first chunk
        self.sizes = np.diff(self._firsts)  # each text's words

    def tokens(self, pattern: re.Pattern[str]) -> Tokens:
        """`pattern` has one group, around all of it, and looks no further than the white space after a word.

        To the pattern, a text's end is a space.
        """
        # The tokens of the distinct chunks. `split` gives a gap, a token, a gap and so on.
        pieces = pattern.split(" ".join([*self._chunks.forms, ""]))
        found = Forms.of(pa.array(pieces[1::2], pa.string()))
        found_starts = np.cumsum(_lengths(pieces))[:-1:2]
        chunk_starts = bounds_of(self._lengths + 1)
        first_found = np.searchsorted(found_starts, chunk_starts)  # (distinct chunks + 1,)
        found_counts = np.diff(first_found)
        start_in_chunk = found_starts - np.repeat(chunk_starts[:-1], found_counts)

        # The same, repeated wherever their chunk stands. From here on the arrays are (tokens,).
        counts = found_counts[self._chunks.ids]
        chunks, tokens = spans(first_found[self._chunks.ids], counts)
        tokens_of_texts = np.diff(bounds_of(counts)[self._firsts])
        texts = np.repeat(np.arange(len(tokens_of_texts)), tokens_of_texts)
        starts = self._starts[chunks] + start_in_chunk[tokens]
        return Tokens(found.forms, found.ids[tokens], starts, texts, self._starts[self._firsts])


def text_batches(batches: Iterable[pa.RecordBatch], most: int = BATCH_BYTES) -> Iterator[pa.RecordBatch]:
    """The same rows, in batches of about `most` bytes of text."""
    held, size = list[pa.RecordBatch](), 0
    for batch in batches:
        start = 0
        for row, length in enumerate(pc.binary_length(batch["text"]).to_pylist(), 1):
            if (size := size + length) >= most:
                yield pa.concat_batches([*held, batch[start:row]])
                held, size, start = [], 0, row
        if start < len(batch):
            held.append(batch[start:])
    if held:
        yield pa.concat_batches(held)


def _lengths(strings: Sequence[str]) -> Ints:
    return np.fromiter(map(len, strings), np.int64, len(strings))
