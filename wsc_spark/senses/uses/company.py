"""A use's company: the nouns, verbs and adjectives around it, as numbers in the dictionary, and as a vector."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wsc_spark.common.arrays import Ints
from wsc_spark.language import ENDING_CLASSES, NEIGHBOUR_CLASSES, dictionary
from wsc_spark.language.encoder import Vectors, unit

EACH_SIDE = 4  # words of the near company
NO_WORD = -1
_NEAR = np.array([0.5, 0.6, 0.8, 1.3, 1.3, 0.8, 0.6, 0.5], np.float32)  # weights by place; the nearest say most
_MARK = 0.29  # three of them are half as long as a company
_WIDE_SIDE = 16
_FADING = np.arange(1, _WIDE_SIDE + 1, dtype=np.float32) ** -0.4
_WIDE = np.append(_FADING[::-1], _FADING)
Sides = tuple[list[str], list[str]]  # the lemmas before a use, and those after it


def company_vectors(company: Ints, word_vectors: NDArray[np.float32]) -> Vectors:
    """(uses, 2 * EACH_SIDE) to (uses, dimensions)."""
    return unit(_weighted_sums(company, _NEAR, word_vectors))


def _weighted_sums(company: Ints, weights: NDArray[Any], word_vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """As a sparse product, which copies no word's vector."""
    words = company.ravel() % len(word_vectors)  # NO_WORD is the last
    rows = np.tile(weights, len(company)), words, len(weights) * np.arange(len(company) + 1)
    sums: NDArray[np.float32] = sparse.csr_array(rows, (len(company), len(word_vectors))) @ word_vectors
    return sums


def screening_vectors(company: Ints, constructions: Ints, word_vectors: NDArray[np.float32]) -> Vectors:
    """The company's vector, and a mark for each of the (uses, 3) classes: of the two neighbours, and of the ending."""
    marks = np.zeros((len(company), 2 * NEIGHBOUR_CLASSES + ENDING_CLASSES), np.float32)
    np.put_along_axis(marks, constructions + NEIGHBOUR_CLASSES * np.arange(3), _MARK, axis=1)
    return np.hstack([company_vectors(company, word_vectors), marks])


def near_and_wide(uses: Sequence[Sides], word_vectors: NDArray[np.float32]) -> tuple[Vectors, Vectors]:
    """The near company tells a use's phrase, and the wide one its subject."""
    numbers, company = dictionary().number, np.full((len(uses), 2 * _WIDE_SIDE), NO_WORD)
    for row, (before, after) in zip(company, uses, strict=True):
        before, after = before[-_WIDE_SIDE:], after[:_WIDE_SIDE]
        row[_WIDE_SIDE - len(before) : _WIDE_SIDE + len(after)] = [
            numbers.get(word, NO_WORD) for word in before + after
        ]
    near = company[:, _WIDE_SIDE - EACH_SIDE : _WIDE_SIDE + EACH_SIDE]
    return company_vectors(near, word_vectors), unit(_weighted_sums(company, _WIDE, word_vectors))
