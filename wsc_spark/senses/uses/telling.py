"""The words and phrases that tell a group of uses from the word's others."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from wsc_spark.common.arrays import Flags, Reals
from wsc_spark.common.memo import Memo
from wsc_spark.corpus.passage import Passage
from wsc_spark.language import FUNCTION_WORDS, Lexicon, dictionary, words_of
from wsc_spark.senses.uses.company import Sides

_WORD = re.compile(r"[^\W_]{3,}")  # none that is shorter has a lemma
_WORD_OR_MARK = re.compile(r"[^\W_]+|[^\w\s]")
_REACH, _REACH_IN_TOKENS = 5, 10  # terms on each side, and about the room that they take
_PRIOR = 30  # uses' worth of English at large, which stands in for the other senses where they are few
_LEAST_PHRASE = 2, 0.05  # votes, and their share of the group's


def lemmas_around(word: str, passage: Passage, lexicon: Lexicon) -> Sides:
    """The nouns, verbs and adjectives on each side of a use, but for the word itself."""
    parts, lemma_of = word.split(), _first_lemmas(lexicon).__getitem__
    before, after = (
        [lemma for lemma in filter(None, map(lemma_of, _WORD.findall(side.lower()))) if lemma not in parts]
        for side in (passage.before, passage.after)
    )
    return before, after


@cache
def _first_lemmas(lexicon: Lexicon) -> Memo[str | None]:
    return Memo(lambda form: next(iter(words_of(form, lexicon)), None))


def nearest_terms(sides: Sides) -> frozenset[str]:
    return frozenset(sides[0][-_REACH:] + sides[1][:_REACH])


def phrases_around(passage: Passage) -> frozenset[str]:
    """The use with the nearest word of substance on a side, and at most one small word between: *window of hope*."""
    (before, after), form, phrases = _sides(passage), passage.form.lower(), []
    for side, direction in ((before[::-1], -1), (after, 1)):
        words = side[: 2 if side[:1] and side[0] in FUNCTION_WORDS else 1]
        if words and all(map(str.isalpha, words)) and words[-1] not in FUNCTION_WORDS and len(words[-1]) > 2:
            phrases.append(" ".join([form, *words][::direction]))
    return frozenset(phrases)


class Tally:
    """Which of a word's uses have which terms, or which phrases."""

    def __init__(self, of_uses: Sequence[frozenset[str]], votes: Reals) -> None:
        self._names, self._votes = sorted(frozenset().union(*of_uses)), votes
        numbers = {name: number for number, name in enumerate(self._names)}
        self._uses = np.repeat(np.arange(len(of_uses)), list(map(len, of_uses)))
        self._numbers = np.array([numbers[name] for names in of_uses for name in names], np.int64)

    def telling(self, inside: Flags, most: int) -> list[str]:
        """The terms that are around the uses `inside` more than around the others, by how surprising that is."""
        counts, size, others = self._counts(inside), self._votes[inside].sum(), self._votes[~inside].sum()
        expected = size * (self._counts(~inside) + _PRIOR * self._usual + 0.5) / (others + _PRIOR)
        telling = np.flatnonzero((counts > expected) & ((counts > 1) | (size < 10)))
        counts, expected = counts[telling], expected[telling]
        surprise = np.round(counts * np.log(counts / expected) - counts + expected, 9)
        return [self._names[number] for number in telling[np.argsort(-surprise, kind="stable")[:most]]]

    def commonest(self, inside: Flags) -> dict[str, float]:
        """In order, each with its share of the uses `inside`."""
        counts, size = self._counts(inside), float(self._votes[inside].sum())
        usual = np.flatnonzero(counts >= max(_LEAST_PHRASE[0], _LEAST_PHRASE[1] * size))
        usual = usual[np.argsort(-counts[usual], kind="stable")]
        return {self._names[number]: round(float(counts[number]) / size, 3) for number in usual}

    def _counts(self, chosen: Flags) -> Reals:
        return np.bincount(self._numbers, (self._votes * chosen)[self._uses], len(self._names)).astype(float)

    @cached_property
    def _usual(self) -> Reals:
        """The chance of each term around any word."""
        frequency = dictionary().frequency
        return np.array([min(1.0, 2 * _REACH_IN_TOKENS * frequency.get(name, 1e-6)) for name in self._names])


def _sides(passage: Passage) -> tuple[list[str], list[str]]:
    """The nearest two tokens of each, and perhaps a few more."""
    before, after = " ".join(passage.before.rsplit(None, 2)[-2:]), " ".join(passage.after.split(None, 2)[:2])
    return _WORD_OR_MARK.findall(before.lower()), _WORD_OR_MARK.findall(after.lower())
