"""Unit similarity: the similarity of two representatives. A common word has millions of pairs, so many go at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.arrays import Ints, Reals, bounds_of
from wsc_spark.language import Lin
from wsc_spark.senses.published.matches import Matches
from wsc_spark.settings import TrackSettings

Representatives = Sequence[frozenset[str]]
Similarity = Callable[[Representatives, Representatives], Reals]  # (the first ones, the second ones)
Scores = NDArray[np.float32]
_CACHE_BYTES = 256 << 20


class Side(NamedTuple):
    """One representative's side of each pair."""

    size: Ints
    matched: Reals  # the sum of each of its terms' best score in the other


def equation_1(a: Side, b: Side) -> Reals:
    """The mean, over the smaller representative, of each term's best score in the other.

    >>> equation_1(Side(size=np.array([2]), matched=np.array([1.5])), Side(np.array([3]), np.array([1.75]))).tolist()
    [0.75]
    """
    of_a, of_b = a.matched / np.maximum(a.size, 1), b.matched / np.maximum(b.size, 1)
    return np.where(a.size < b.size, of_a, np.where(b.size < a.size, of_b, (of_a + of_b) / 2))


def modified_jaccard(a: Side, b: Side) -> Reals:
    """Jaccard's index, where a partial match is as good as a full one.

    >>> modified_jaccard(Side(np.array([2]), np.array([1.0])), Side(np.array([3]), np.array([1.0]))).tolist()
    [0.25]
    """
    shared = np.minimum(a.matched, b.matched)
    index: Reals = shared / np.maximum(a.size + b.size - shared, 1)
    return index


class TermScores:
    """Scores between a vocabulary's terms: 1 for a match, else Lin's similarity or, for Jaccard, 0."""

    def __init__(self, terms: Iterable[str], settings: TrackSettings, taxonomy: dict[str, Any] | None) -> None:
        ordered = sorted(terms)
        matches = Matches(ordered, settings.min_partial_length)
        lin = Lin(taxonomy, ordered) if settings.similarity == "lin" and taxonomy else None

        # A cached method would hold `self` in a cycle, and so keep its rows long after their batch of words.
        @lru_cache(_CACHE_BYTES // (4 * len(ordered) + 200))
        def row(index: int) -> Scores:
            scores = lin.row(ordered[index]) if lin else np.zeros(len(ordered), np.float32)
            scores[matches.of(index)] = 1
            return scores

        self._row, self._index = row, {term: index for index, term in enumerate(ordered)}
        self._measure = equation_1 if settings.similarity == "lin" else modified_jaccard

    def similarity(self, word: str, terms: Iterable[str]) -> Similarity:
        """Similarity between sets of `terms`. All of them hold `word`, so it is left out."""
        local = {term: position for position, term in enumerate({word, *terms})}
        columns = np.array([self._index[term] for term in local])
        scores = np.stack([self._row(index)[columns] for index in columns.tolist()])
        # It stays with no score, since NumPy cannot add up an empty run.
        scores[local[word], :] = scores[:, local[word]] = 0

        @cache
        def positions(representative: frozenset[str]) -> Ints:
            return np.array([local[term] for term in sorted(representative | {word})])

        def in_a_row(representatives: Representatives) -> tuple[Ints, Ints, Ints]:
            """All their terms, where each one's start, and their sizes."""
            each = list(map(positions, representatives))
            lengths = np.fromiter(map(len, each), np.int64)
            return np.concatenate(each), bounds_of(lengths)[:-1], lengths - 1

        def between(first: Representatives, second: Representatives) -> Reals:
            if not (first and second):
                return np.zeros((len(first), len(second)))
            (a_terms, a_starts, a_sizes), (b_terms, b_starts, b_sizes) = in_a_row(first), in_a_row(second)
            of_terms = scores[a_terms[:, None], b_terms]
            a = Side(a_sizes[:, None], _matched(of_terms, a_starts, b_starts))
            b = Side(b_sizes, _matched(of_terms.T, b_starts, a_starts).T)
            return self._measure(a, b).round(6)  # so that equal scores tie, on any processor

        return between


def _matched(scores: Scores, row_starts: Ints, column_starts: Ints) -> Reals:
    """For each run of rows and each run of columns, the sum of the rows' best scores.

    >>> _matched(np.array([[1.0, 0.0, 0.0], [0.0, 0.5, 0.25]]), np.array([0]), np.array([0, 2])).tolist()
    [[1.5, 0.25]]
    """
    sums: Reals = np.add.reduceat(np.maximum.reduceat(scores, column_starts, axis=1), row_starts, dtype=float)
    return sums
