"""A section's tokens, put back in order from its index, with what stands around any of them."""

from collections.abc import Container
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import Ints, bounds_of, spans
from wsc_spark.common.memo import Memo
from wsc_spark.common.tokens import Forms
from wsc_spark.concordance.sections import Section, marks_by_position
from wsc_spark.language import Lexicon, dictionary, ending_class, neighbour_class, words_of
from wsc_spark.senses.uses.company import EACH_SIDE, NO_WORD

_NEAR = 12  # tokens, within which a word is company. The gap between two documents is wider.
_NO_COMPANY = -2  # a term that is no noun, verb or adjective


class _Traits(NamedTuple):
    hash: int  # all numbers have the same
    neighbour: int  # its class, as a use's neighbour
    ending: int
    company: int  # its word's number in the dictionary


_GAP = _Traits(0, 0, 0, _NO_COMPANY)


class Stream:
    """Positions are the index's."""

    def __init__(self, terms: pa.Table, tokens: pa.Table, lexicon: Lexicon) -> None:
        """From rows of `term_positions` and of `document_tokens`."""
        self._lexicon, self.marks = lexicon, marks_by_position(tokens)
        self._terms: list[str] = terms["term"].to_pylist()
        self._counts = terms["count"].to_numpy()
        self._positions = terms["positions"].combine_chunks().flatten().to_numpy()  # term after term

    @staticmethod
    def of(section: Section, lexicon: Lexicon) -> "Stream":
        return Stream(section.terms("term", "count", "positions"), section.tokens("marks"), lexicon)

    def matches(self, wanted: Container[str] | None = None) -> tuple[Forms, Ints]:
        """Each match's word and position, word after word in the order of the alphabet. A form may be of two words."""
        of_terms = map(_words(self._lexicon).__getitem__, self._terms)
        pairs = [(word, id) for id, words in enumerate(of_terms) for word in words if wanted is None or word in wanted]
        pairs.sort()
        words = Forms.of(pa.array([word for word, _ in pairs], pa.string()))
        ids = np.array([id for _, id in pairs], np.int64)
        owners, places = spans(bounds_of(self._counts)[ids], self._counts[ids])
        return Forms(words.forms, words.ids.take(owners)), self._positions.take(places).astype(np.int64)

    def hashes(self, positions: Ints) -> Ints:
        """Equal for equal terms, in whatever section."""
        return self._trait("hash", positions)

    def constructions(self, positions: Ints) -> Ints:
        """(uses, 3): the classes of the tokens before and after each use, and of its ending."""
        before, after = (self._trait("neighbour", positions + side) for side in (-1, 1))
        return np.column_stack([before, after, self._trait("ending", positions)])

    def company(self, first: Ints, last: Ints) -> Ints:
        """(uses, 2 * EACH_SIDE), for the uses that run from the `first` positions to the `last`."""
        positions, numbers, words_before = self._company
        sides = np.arange(EACH_SIDE)
        near = np.hstack([words_before[first, None] + sides, words_before[last + 1, None] + EACH_SIDE + sides])
        return np.where(abs(positions.take(near) - first[:, None]) <= _NEAR, numbers.take(near), NO_WORD)

    def _trait(self, name: str, positions: Ints) -> Ints:
        """A position before the first comes round to the gap after the last document."""
        traits: Ints = self._traits[name].take(self._ids.take(positions))
        return traits

    @cached_property
    def _ids(self) -> Ints:
        """Each position's term. A gap has the number after the last."""
        ids = np.full(len(self.marks), len(self._terms))
        ids[self._positions] = np.repeat(np.arange(len(self._terms)), self._counts)
        return ids

    @cached_property
    def _traits(self) -> dict[str, Ints]:
        rows = chain(map(_traits(self._lexicon).__getitem__, self._terms), [_GAP])
        by_term = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, len(_GAP))
        return dict(zip(_Traits._fields, by_term.T.copy(), strict=True))

    @cached_property
    def _company(self) -> tuple[Ints, Ints, Ints]:
        """All words' positions and numbers, padded with some out of reach; and the words before each position."""
        is_word = (self._traits["company"] != _NO_COMPANY).take(self._ids)
        positions = np.flatnonzero(is_word)
        numbers = np.pad(self._trait("company", positions), EACH_SIDE)
        return np.pad(positions, EACH_SIDE, constant_values=-_NEAR - 1), numbers, bounds_of(is_word)


@cache
def _words(lexicon: Lexicon) -> Memo[tuple[str, ...]]:
    return Memo(lambda term: words_of(term, lexicon))


@cache
def _traits(lexicon: Lexicon) -> Memo[_Traits]:
    def traits_of(term: str) -> _Traits:
        words = words_of(term, lexicon)
        company = dictionary().number.get(words[0], NO_WORD) if words else _NO_COMPANY
        spelled = b"0" if term[:1].isdigit() else term.encode()
        return _Traits(crc32(spelled) >> 1, neighbour_class(term), ending_class(term), company)

    return Memo(traits_of)
