"""Unit similarity: the similarity of two representatives."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsc_spark.language import Lin
from wsc_spark.senses.published.matches import Matches
from wsc_spark.settings import TrackSettings

Similarity = Callable[[frozenset[str], frozenset[str]], float]
Scores = NDArray[np.float32]
_CACHE_BYTES = 256 << 20


def equation_1(scores: Scores) -> float:
    """The mean, over the smaller representative, of each term's best score in the other.

    `scores` is (terms of one, terms of the other).

    >>> equation_1(np.array([[1.0, 0.0, 0.0], [0.0, 0.5, 0.25]]))
    0.75
    """
    rows, columns = scores.shape
    by_row, by_column = scores.max(axis=1).mean(dtype=float), scores.max(axis=0).mean(dtype=float)
    return float(by_row if rows < columns else by_column if columns < rows else (by_row + by_column) / 2)


def modified_jaccard(scores: Scores) -> float:
    """Jaccard's index, where a partial match is as good as a full one.

    >>> modified_jaccard(np.array([[1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]))
    0.25
    """
    shared = min(int(scores.any(axis=1).sum()), int(scores.any(axis=0).sum()))
    return shared / (sum(scores.shape) - shared)


class TermScores:
    """Scores between a vocabulary's terms: 1 for a match, else Lin's similarity or, for Jaccard, 0."""

    def __init__(self, terms: Iterable[str], settings: TrackSettings, taxonomy: dict[str, Any] | None) -> None:
        self._terms = sorted(terms)
        self._index = {term: index for index, term in enumerate(self._terms)}
        self._matches = Matches(self._terms, settings.min_partial_length)
        self._lin = Lin(taxonomy, self._terms) if settings.similarity == "lin" and taxonomy else None
        self._measure = equation_1 if settings.similarity == "lin" else modified_jaccard
        self._row = lru_cache(_CACHE_BYTES // (4 * len(self._terms) + 200))(self._compute_row)

    def similarity(self, word: str, terms: Iterable[str]) -> Similarity:
        """Similarity between sets of `terms`. All of them hold `word`, so it is left out."""
        local = {term: position for position, term in enumerate(set(terms))}
        columns = np.array([self._index[term] for term in local])
        scores = np.stack([self._row(index)[columns] for index in columns.tolist()])

        @cache
        def positions(representative: frozenset[str]) -> NDArray[np.intp]:
            return np.array([local[term] for term in sorted(representative - {word})], np.intp)

        def between(a: frozenset[str], b: frozenset[str]) -> float:
            rows, columns = positions(a), positions(b)
            # Rounding lets equal scores tie, on any processor.
            return round(self._measure(scores[rows[:, None], columns]), 6) if len(rows) and len(columns) else 0.0

        return between

    def _compute_row(self, index: int) -> Scores:
        row = self._lin.row(self._terms[index]) if self._lin else np.zeros(len(self._terms), np.float32)
        row[self._matches.of(index)] = 1
        return row
