"""Scanned texts as repair sees them: their tokens, with divided words joined."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Flags, Ints, bounds_of, shifted
from wsc_spark.common.tokens import Chunks
from wsc_spark.corpus.ocr.edits import Edit, edit_text
from wsc_spark.corpus.ocr.hyphens import divisions
from wsc_spark.corpus.ocr.trie import LONGEST
from wsc_spark.language import SMUDGES, TELLTALE_WORDS, Lexicon, dictionary, is_known

_LETTER = rf"(?:[^\W_]|[{re.escape(SMUDGES)}])"
_TOKEN = re.compile(rf"({_LETTER}+(?:['’]{_LETTER}+)*)")
_AROUND = 8
_NEVER_ACCENTED = 3e-4  # the frequency of the commonest words; *rôle* has half of it


class Scan:
    def __init__(self, texts: Sequence[str], lexicon: Lexicon) -> None:
        self.joins = [list(divisions(text, lexicon)) for text in texts]
        # A joined word is padded to its scanned length, so that every place stays a place in the scan.
        self.padded = [edit_text(text, map(_pad_join, joins)) for text, joins in zip(texts, self.joins, strict=True)]
        self.tokens = Chunks(self.padded).tokens(_TOKEN)
        self.words = self.tokens.mapped(str.lower)
        self.word_numbers = dictionary().numbers(pa.array(self.words.forms, pa.string()))
        self.numbers = self.word_numbers[self.words.ids]
        self.suspect = self.words.each(lambda word: _is_suspect(word, lexicon))
        self.followed: Flags = ~shifted(self.tokens.opens_text, 1, True)

    @cached_property
    def ends(self) -> Ints:
        """Where each token ends in the scan."""
        ends: Ints = self.tokens.starts + self.tokens.each(len, np.int64)
        joined = [
            (offset + join.start + len(join.text), offset + join.end)
            for offset, joins in zip(self.tokens.offsets.tolist(), self.joins, strict=False)
            for join in joins
            if join.text.isalpha()
        ]
        short, whole = np.array(joined, np.int64).reshape(-1, 2).T
        tokens = np.searchsorted(ends, short)
        found = np.append(ends, -1)[tokens] == short
        ends[tokens[found]] = whole[found]
        return ends

    @cached_property
    def foreign(self) -> Flags:
        """Latin in an English paper: a quarter of the words around are unknown, and none is English beyond doubt."""
        texts, places = self.tokens.texts, np.arange(len(self.tokens))
        bounds = bounds_of(np.bincount(texts))
        first, last = np.maximum(places - _AROUND, bounds[texts]), np.minimum(places + _AROUND + 1, bounds[texts + 1])
        english = bounds_of(self.words.among(TELLTALE_WORDS))
        unknown = bounds_of(self.words.each(str.isalpha) & (self.numbers < 0))
        mostly_unknown = 4 * (unknown[last] - unknown[first]) >= last - first
        foreign: Flags = (last - first > _AROUND) & (english[last] == english[first]) & mostly_unknown
        return foreign

    def joined(self, firsts: Ints) -> Ints:
        """The lexicon's number for each of these tokens written together with the next."""
        both = pc.binary_join_element_wise(self.words.strings(firsts), self.words.strings(firsts + 1), "")
        return dictionary().numbers(both)


def _pad_join(join: Edit) -> Edit:
    return join._replace(text=(join.text if join.text.isalpha() else "").ljust(join.end - join.start))


def _is_suspect(word: str, lexicon: Lexicon) -> bool:
    if word in dictionary().frequency or not 1 < len(word) < LONGEST or not word.isalnum():
        return False
    if not word.isalpha():
        return sum(map(str.isalpha, word)) > len(word) / 2 and not word[0].isdigit()
    if not word.isascii() and (bare := _strip_accents(word)) != word and is_known(bare, lexicon):
        return dictionary().frequency.get(bare, 0) > _NEVER_ACCENTED  # *café* is a word, and *thé* a speck of dirt
    return len(word) < 5 or not is_known(word, lexicon)


def _strip_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
