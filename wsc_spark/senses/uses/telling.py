"""The words and phrases that tell a group of uses from the word's others."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from wsc_spark.common.arrays import Flags, Reals
from wsc_spark.language import FUNCTION_WORDS, Lexicon, dictionary, words_of
from wsc_spark.senses.uses.company import Sides
from wsc_spark.senses.uses.passages import Passage

_WORD_OR_MARK = re.compile(r"[^\W_]+|[^\w\s]")
_REACH, _REACH_IN_TOKENS = 5, 10  # terms on each side, and about the room that they take
_PRIOR = 30  # uses' worth of English at large, which stands in for the other senses where they are few
_LEAST_PHRASE = 2, 0.05  # votes, and their share of the group's


def lemmas_around(word: str, passage: Passage, lexicon: Lexicon) -> Sides:
    """The nouns, verbs and adjectives on each side of a use, but for the word itself."""
    parts = word.split()
    before, after = (
        [words[0] for form in side if (words := words_of(form, lexicon)) and words[0] not in parts]
        for side in _sides(passage)
    )
    return before, after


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


def telling_terms(around: Sequence[frozenset[str]], votes: Reals, inside: Flags, most: int) -> list[str]:
    """Those that are around the uses `inside` more than around the others, by how surprising that is."""
    within, outside = tally(around, votes, inside), tally(around, votes, ~inside)
    size, others, frequency = float(votes[inside].sum()), float(votes[~inside].sum()), dictionary().frequency
    scores = {}
    for term, count in within.items():
        usual = min(1.0, 2 * _REACH_IN_TOKENS * frequency.get(term, 1e-6))
        expected = size * (outside[term] + _PRIOR * usual + 0.5) / (others + _PRIOR)
        if count > expected and (count > 1 or size < 10):
            scores[term] = round(count * math.log(count / expected) - count + expected, 9)
    return sorted(scores, key=lambda term: (-scores[term], term))[:most]


def usual_phrases(phrases: Sequence[frozenset[str]], votes: Reals, inside: Flags) -> dict[str, float]:
    """The commonest first, each with its share of the uses `inside`."""
    counts, size = tally(phrases, votes, inside), float(votes[inside].sum())
    least = max(_LEAST_PHRASE[0], _LEAST_PHRASE[1] * size)
    usual = sorted((phrase for phrase in counts if counts[phrase] >= least), key=lambda name: (-counts[name], name))
    return {phrase: round(counts[phrase] / size, 3) for phrase in usual}


def tally(terms: Sequence[frozenset[str]], votes: Reals, chosen: Flags) -> dict[str, float]:
    counts: dict[str, float] = Counter()  # type: ignore[assignment]
    for use_terms, vote, is_chosen in zip(terms, votes.tolist(), chosen.tolist(), strict=True):
        for term in use_terms if is_chosen else ():
            counts[term] += vote
    return counts


def _sides(passage: Passage) -> tuple[list[str], list[str]]:
    return _WORD_OR_MARK.findall(passage.before.lower()), _WORD_OR_MARK.findall(passage.after.lower())
