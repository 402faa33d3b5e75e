"""Term vectors from the archive's own lists, and what counts as similar among them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

Vectors = NDArray[np.float64]
_SAMPLE = 2_000  # terms whose pairs show how similar terms are by chance
_SMOOTHING = 0.75  # the power of a context's count, or rare terms would seem the most telling (Levy et al. 2015)
# The least and the greatest cosine for one facet, one sense, and related senses.
_LEAST_COSINES, _GREATEST_COSINES = (0.3, 0.1, 0.03), (0.7, 0.3, 0.15)


@dataclass(frozen=True)
class Calibration:
    """Mean cosines at which groups of terms are one facet, one sense, or related."""

    facet: float
    sense: float
    related: float


class TermVectors:
    """The SVD of positive pointwise mutual information between terms, weighted by the log of each count."""

    def __init__(self, documents: sparse.csr_matrix, dimensions: int) -> None:
        pairs, size = documents.tocoo(), documents.shape[0]
        totals = np.asarray(documents.sum(axis=1)).ravel()
        smoothed = np.asarray(documents.sum(axis=0)).ravel() ** _SMOOTHING
        information = np.log(pairs.data * smoothed.sum() / (totals[pairs.row] * smoothed[pairs.col]))
        weights = np.maximum(information, 0) * np.log1p(pairs.data)
        lengths = np.sqrt(np.bincount(pairs.row, weights**2, size))
        weights /= np.sqrt(lengths[pairs.row] + 1e-12)
        self._matrix = sparse.csc_matrix((weights, (pairs.row, pairs.col)), pairs.shape)
        self._contexts = svds(self._matrix, dimensions, random_state=0)[2].T if size > 2 * dimensions else np.eye(size)
        self._vectors = self._matrix @ self._contexts
        # What all terms share would make the commonest ones seem alike.
        self._centre = totals @ unit(self._vectors) / max(totals.sum(), 1)

    def of(self, terms: NDArray[np.intp], without: int | None = None) -> Vectors:
        """Unit vectors. Every neighbour of a word is listed with it, so that word can be left out."""
        vectors = self._vectors[terms]
        if without is not None:
            column = slice(*self._matrix.indptr[without : without + 2])
            _, own, listed = np.intersect1d(terms, self._matrix.indices[column], True, return_indices=True)
            vectors[own] -= self._matrix.data[column][listed, None] * self._contexts[without]
        known = np.linalg.norm(vectors, axis=1, keepdims=True) > 1e-9
        return unit((unit(vectors) - self._centre) * known)


def calibrate(vectors: Vectors, facet: float, sense: float, related: float) -> Calibration:
    """Turn quantiles into cosines: those that so many of all pairs of these terms fall below.

    A small vocabulary on a few subjects has no typical pair, so each cosine is also kept within bounds.
    """
    sample = vectors[:: max(1, len(vectors) // _SAMPLE)]
    cosines = (sample @ sample.T)[np.triu_indices(len(sample), 1)] if len(sample) > 1 else np.zeros(1)
    found = np.quantile(cosines, [facet, sense, related])
    return Calibration(*np.clip(found, _LEAST_COSINES, _GREATEST_COSINES).round(4).tolist())


def unit(vectors: Vectors) -> Vectors:
    result: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return result
