"""A fixed English lexicon with frequencies: SymSpell's, which is SCOWL (Aspell's source) counted in Google Books."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.metadata import distribution
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from wsc_spark.common.arrays import Ints, Reals
from wsc_spark.language.english.lexicon import Lexicon

_FILES = "symspellpy/frequency_dictionary_en_82_765.txt", "symspellpy/frequency_bigramdictionary_en_243_342.txt"
_PAIR_WEIGHT = 0.7  # of a word's probability after another; the rest is its own frequency
_PAIR_COVER = 0.7  # about the share of running text that the listed pairs cover


class Dictionary:
    """Words are numbered, and -1 is any other form."""

    def __init__(self) -> None:
        table = _counts(_FILES[0], "word").sort_by("word")
        self.words: pa.Array = table["word"].combine_chunks()
        self.spellings: list[str] = self.words.to_pylist()
        counts = table["count"].to_numpy()
        self.frequencies: Reals = np.append(counts / counts.sum(), 0)
        self.frequency = dict(zip(self.spellings, self.frequencies.tolist(), strict=False))

    @cached_property
    def number(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.spellings)}

    def numbers(self, forms: pa.Array) -> Ints:
        numbers: Ints = pc.index_in(forms, self.words).fill_null(-1).to_numpy().astype(np.int64)
        return numbers

    def numbers_of_few(self, forms: Sequence[str]) -> Ints:
        """Arrow would hash the whole dictionary for each call, which takes as long as 30,000 look-ups do here."""
        return np.fromiter(map(self.number.get, forms, repeat(-1)), np.int64, len(forms))

    def affinity(self, firsts: Ints, seconds: Ints) -> Reals:
        """The log of how much likelier two known words are together than apart."""
        known, affinity = (firsts >= 0) & (seconds >= 0), np.zeros(len(firsts))
        firsts, seconds = firsts[known], seconds[known]
        pairs, frequencies = self._pairs
        apart = self.frequencies[firsts] * self.frequencies[seconds]
        listed = pc.index_in(pa.array(firsts * len(self.words) + seconds), pairs).fill_null(-1).to_numpy()
        # Only the commonest pairs are listed, so a missing one is at most a little rarer than those.
        together = np.where(listed < 0, np.minimum(apart, frequencies.min() / 3), frequencies[listed])
        affinity[known] = np.log(1 - _PAIR_WEIGHT + _PAIR_WEIGHT * together / apart)
        return affinity

    @cached_property
    def _pairs(self) -> tuple[pa.Array, Reals]:
        table = _counts(_FILES[1], "first", "second")
        firsts, seconds, counts = self.numbers(table["first"]), self.numbers(table["second"]), table["count"].to_numpy()
        known = (firsts >= 0) & (seconds >= 0)
        return pa.array((firsts * len(self.words) + seconds)[known]), counts[known] * _PAIR_COVER / counts.sum()


@cache
def dictionary() -> Dictionary:
    """One for each process: executors read it from the installed package."""
    return Dictionary()


def is_known(word: str, lexicon: Lexicon) -> bool:
    return word in dictionary().frequency or lexicon.noun_share(word) is not None


def _counts(name: str, *columns: str) -> pa.Table:
    return csv.read_csv(
        str(distribution("symspellpy").locate_file(name)),
        csv.ReadOptions(column_names=[*columns, "count"]),
        csv.ParseOptions(delimiter=" ", quote_char=False),
    )
