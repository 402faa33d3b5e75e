"""What can be told of each token without a model: whether it is part of a name, half a word, or among garbage."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wsc_spark.common.arrays import Flags, Ints, bounds_of, counts_around, shifted
from wsc_spark.common.memo import Memo
from wsc_spark.common.tokens import Chunks
from wsc_spark.common.words import TOKEN, as_term
from wsc_spark.corpus.index.marks import ANY_CAPITAL, CAPITAL, CASE_SHIFT, GARBLED, HALF, LOWER_CASE, NAME
from wsc_spark.language import FUNCTION_WORDS, POSSESSIVES, TITLES, Lexicon, dictionary, is_known

_SENTENCE_OPENERS = (".", "!", "?", ":", '"', "“", "‘", "(", "•", "—")
_AROUND = 10  # tokens on each side, by which garbage is told
_MOST_UNKNOWN = 0.25  # of the words there
_MOST_DISPLAY = 1.5  # capitalised words and numbers, for each word in lower case
_COMMON_NOUN = 20  # uses in SemCor
_CAPITALISING = 0.3, 10  # a document capitalises its nouns if this share of this many common ones have capitals
_ALL_CAPITALS = 0.8  # of its words
_DIVIDED = 0.001  # the chance that a word is printed or read with a space in it
_TERMS = Memo(as_term)


class Text:
    """Some documents' tokens. Every array here is (tokens,)."""

    def __init__(self, texts: pa.Array, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.tokens = Chunks(texts).tokens(TOKEN)
        self.terms = self.tokens.mapped(_TERMS.__getitem__)
        self.starts: Ints = self.tokens.starts - self.tokens.offsets[self.tokens.texts]
        self.bounds = bounds_of(np.bincount(self.tokens.texts, minlength=len(texts)))  # (documents + 1,)

    @property
    def marks(self) -> NDArray[np.int8]:
        doubts = zip((self.is_name, self.is_half, self.is_garbled), map(np.int8, (NAME, HALF, GARBLED)), strict=True)
        marks: NDArray[np.int8] = (self.case << CASE_SHIFT) + sum(flags * bit for flags, bit in doubts)
        return marks

    @cached_property
    def case(self) -> NDArray[np.int8]:
        says_nothing = self._opens_sentence | (self._capitalises_nouns | self._is_all_capitals)[self.tokens.texts]
        lower_case, capital, any_capital = map(np.int8, (LOWER_CASE, CAPITAL, ANY_CAPITAL))
        return np.where(self._has_capital, np.where(says_nothing, any_capital, capital), lower_case)

    @cached_property
    def is_name(self) -> Flags:
        """It has a capital, and so has its neighbour: *John Gay*, *Mr. Gay*, *Pizza Hut*. Or it is all capitals."""
        named = (self.case == CAPITAL) & ~self.tokens.among(("I",))
        titled = self.before(self.tokens.each(lambda form: form in TITLES or (len(form) == 1 and form.isupper())), 2)
        after_title = titled & self.before(self.tokens.among((".",)))
        after_name = self.before(self._has_capital & ~self._is_grammar) & named
        shouts = self._shouts & ~self._is_all_capitals[self.tokens.texts]
        flags: Flags = self._has_capital & (after_name | self.after(named) | after_title | shouts)
        return flags

    @cached_property
    def is_half(self) -> Flags:
        """Of a divided word or a compound: *Abra- ham*, *con tract*, *cease-fire*, and the *don* of *don't*."""
        touches_next = self.after(self.starts, fill=-1) == self.starts + self.tokens.each(len, np.int32)
        is_hyphen = self.tokens.among(("-", "‐", "¬")) & self.before(touches_next & self.tokens.each(str.isalnum))
        is_hyphen &= self.after(self.tokens.each(str.isalnum))
        is_ending = self.tokens.each(lambda form: len(form) > 1 and form[0] in "'’" and form.lower() not in POSSESSIVES)
        is_hyphen |= self.tokens.among(("\\",)) & touches_next  # as in a formula's \div
        joins_next = self._joins_next
        flags: Flags = self.before(is_hyphen | joins_next) | self.after(is_hyphen | is_ending) | joins_next
        return flags

    @cached_property
    def is_garbled(self) -> Flags:
        """The words around it are not English, or are no sentence: bad OCR, Latin, a table, a masthead."""
        counts = self.tokens.each(lambda form: len(form) > 1 and form.isalpha() and form[0].islower())
        is_unknown = counts & ~self.terms.each(lambda term: is_known(term, self._lexicon))
        is_shown = (self.case == CAPITAL) | self.tokens.each(str.isdigit)
        words, unknown, grammar, display = counts_around(
            self.tokens.texts, _AROUND, counts, is_unknown, self._is_grammar, is_shown
        )
        is_display = display > _MOST_DISPLAY * np.maximum(words, grammar)
        flags: Flags = (unknown > np.maximum(1, _MOST_UNKNOWN * words)) | (grammar == 0) | is_display
        return flags

    def after(self, values: NDArray[Any], by: int = 1, fill: int = 0) -> NDArray[Any]:
        """At each token, the value of a later one in its document."""
        moved = shifted(values, by, fill)
        at_edges = self.bounds[:, None] + (np.arange(-by, 0) if by > 0 else np.arange(-by))
        moved[at_edges[(at_edges >= 0) & (at_edges < len(moved))]] = fill
        return moved

    def before(self, values: NDArray[Any], by: int = 1) -> NDArray[Any]:
        return self.after(values, -by)

    @cached_property
    def _has_capital(self) -> Flags:
        return self.tokens.each(lambda form: form[0].isupper())

    @cached_property
    def _shouts(self) -> Flags:
        return self.tokens.each(lambda form: len(form) > 1 and form.isupper())

    @cached_property
    def _is_all_capitals(self) -> Flags:
        """For each document: as a telegram is."""
        texts, documents = self.tokens.texts, len(self.tokens.offsets)
        words = np.bincount(texts[self.tokens.each(str.isalpha)], minlength=documents)
        flags: Flags = np.bincount(texts[self._shouts], minlength=documents) > _ALL_CAPITALS * words
        return flags

    @cached_property
    def _is_grammar(self) -> Flags:
        return self.terms.among(FUNCTION_WORDS)

    @cached_property
    def _opens_sentence(self) -> Flags:
        opens: Flags = self.tokens.opens_text | self.before(self.tokens.among(_SENTENCE_OPENERS))
        return opens

    @cached_property
    def _capitalises_nouns(self) -> Flags:
        """For each document: as printers did until about 1750. Runs of capitals are names, and do not count."""
        nouns, noun_share = self._lexicon.nouns, self._lexicon.noun_share
        is_common = self.terms.each(lambda term: nouns.get(term, 0) >= _COMMON_NOUN and (noun_share(term) or 0) > 0.9)
        judged = is_common & ~self._opens_sentence & ~self.before(self._has_capital) & ~self.after(self._has_capital)
        documents, (share, least) = len(self.tokens.offsets), _CAPITALISING
        seen = np.bincount(self.tokens.texts[judged], minlength=documents)
        capitals = np.bincount(self.tokens.texts[judged & self._has_capital], minlength=documents)
        flags: Flags = (seen >= least) & (capitals >= share * seen)
        return flags

    @cached_property
    def _joins_next(self) -> Flags:
        """With the next token it spells a word that is commoner than one of the two, and likelier than the pair."""
        english, size = dictionary(), max(len(self.terms.forms), 1)
        is_word = self.terms.each(str.isalpha)
        at = np.flatnonzero(is_word & self.after(is_word))
        pairs = pa.array(self.terms.ids[at] * size + self.terms.ids[at + 1]).dictionary_encode()
        firsts, seconds = np.divmod(pairs.dictionary.to_numpy(), size)
        terms = pa.array(self.terms.forms, pa.string())
        alone = english.frequencies[english.numbers_of_few(self.terms.forms)]
        solid = pc.binary_join_element_wise(terms.take(firsts), terms.take(seconds), "")
        as_one = english.frequencies[english.numbers(solid)]
        is_likelier = as_one > np.minimum(alone[firsts], alone[seconds])
        is_likelier &= as_one * _DIVIDED > alone[firsts] * alone[seconds]  # *graft on* is no *Grafton*
        joins = np.zeros(len(self.tokens), bool)
        joins[at] = is_likelier[pairs.indices.to_numpy()]
        return joins
