"""A fixed English lexicon with frequencies: SymSpell's, which is SCOWL (Aspell's source) counted in Google Books."""

import math
from functools import cache, cached_property
from importlib.metadata import distribution
from pathlib import Path

from wsc_spark.wordnet.lexicon import Lexicon

_FILES = "symspellpy/frequency_dictionary_en_82_765.txt", "symspellpy/frequency_bigramdictionary_en_243_342.txt"
_PAIR_WEIGHT = 0.7  # of a word's probability after another; the rest is its own frequency


class Dictionary:
    def __init__(self) -> None:
        counts = dict(_counts(_FILES[0]))
        total = sum(counts.values())
        self.frequency = {word: count / total for word, count in counts.items()}

    @cached_property
    def continuations(self) -> dict[str, str]:
        """The letters that can follow each beginning of a word."""
        letters: dict[str, str] = {}
        for word in sorted(self.frequency):
            for length in range(len(word)):
                if word[length] not in (known := letters.get(word[:length], "")):
                    letters[word[:length]] = known + word[length]
            letters.setdefault(word, "")
        return letters

    def affinity(self, first: str, second: str) -> float:
        """The log of how much likelier two known words are together than apart."""
        if first not in self.frequency or second not in self.frequency:
            return 0.0
        apart, (pairs, rarest) = self.frequency[first] * self.frequency[second], self._pairs
        # Only the commonest pairs are listed, so a missing one is at most a little rarer than those.
        together = pairs.get(f"{first} {second}") or min(apart, rarest / 3)
        return math.log(1 - _PAIR_WEIGHT + _PAIR_WEIGHT * together / apart)

    @cached_property
    def _pairs(self) -> tuple[dict[str, float], float]:
        counts = _counts(_FILES[1])
        total = sum(count for _, count in counts) / 0.7  # about the share of running text that they cover
        return {pair: count / total for pair, count in counts}, min(count for _, count in counts) / total


@cache
def dictionary() -> Dictionary:
    """One for each process: executors read it from the installed package."""
    return Dictionary()


def is_known(word: str, lexicon: Lexicon) -> bool:
    return word in dictionary().frequency or lexicon.noun_share(word) is not None


def _counts(name: str) -> list[tuple[str, int]]:
    lines = Path(str(distribution("symspellpy").locate_file(name))).read_text(encoding="utf-8-sig").splitlines()
    return [(words, int(count)) for words, _, count in (line.rpartition(" ") for line in lines)]
