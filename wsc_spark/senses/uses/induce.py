"""Group a word's encoded uses into senses, and each sense into facets. Dates play no part, so they can test the result.

Whether two groups are one sense is decided by meaning alone, so that a topic makes a facet, and no sense.
The first groups form around the dictionary's glosses. Those never move, so a new year seldom regroups the old ones.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, Reals
from wsc_spark.language.encoder import Vectors, unit
from wsc_spark.senses.uses.cutting import close_up, cut_into_facets, members, neighbours_meaning, second_half

UNASSIGNED = -1
_HALVED_USES = 24  # a smaller group is not halved
_HALVED_GROUP, _HALVED_FACET = 0.16, 0.08  # nor is one with a smaller share of the word's uses
_LEAST_USES, _LEAST_SHARE = 3, 0.015  # a smaller group is the encoder's doubt, and no sense
_ENOUGH_USES = 11  # in however large a sample: a word that was once rare has few uses of its old sense
_APART = 0.7  # uses whose neighbours have a lower cosine with their group are a group of their own
_OUTVOTED = 0.25  # a use leaves its neighbours' sense for one whose cosine with it is so much greater
LEAST_FIT = 0.4  # the cosine with the centre of its sense, below which a use is of none


class Grouping(NamedTuple):
    """Each is (uses,). Senses are numbered in the order of their first uses."""

    senses: Ints
    facets: Ints
    fits: Reals  # the cosine with the sense's centre


def induce(vectors: Vectors, company: Sequence[Vectors], glosses: Vectors, min_distance: float) -> Grouping:
    """Groups whose centres are closer than `min_distance` are one sense.

    >>> vectors = unit(np.array([[1, 0.01 * n, 0] for n in range(15)] + [[0, 0.01 * n, 1] for n in range(15)]))
    >>> induce(vectors, [], glosses=vectors[:0], min_distance=0.1).senses.tolist() == [0] * 15 + [1] * 15
    True
    """
    if not len(vectors):
        return Grouping(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
    senses = _merge(vectors, _first_groups(vectors, company, glosses), min_distance)
    nearest = (vectors @ centres(vectors, senses).T + _OUTVOTED * members(senses).T).argmax(axis=1)
    senses = _merge(vectors, close_up(nearest), min_distance)
    fits = np.round((vectors * centres(vectors, senses)[senses]).sum(axis=1).astype(float), 4)
    is_stray = fits < min(LEAST_FIT, np.median(fits))
    senses, facets = _renumber(senses, is_stray), np.full(len(senses), UNASSIGNED)
    least = max(_HALVED_USES, _HALVED_FACET * len(vectors))
    for inside in members(senses):
        facets[inside] = cut_into_facets([view[inside] for view in (vectors, *company)], least)
    return Grouping(senses, facets, fits)


def centres(vectors: Vectors, groups: Ints) -> Vectors:
    return unit(members(groups).astype(np.float32) @ vectors)


def mean_products(vectors: Vectors | Reals, groups: Ints) -> Reals:
    """(groups, groups): the mean cosine between their uses.

    No use is compared with itself. So a group of a few uses, whose centre is off by chance, seems no farther away.
    """
    inside = members(groups)
    sums, sizes = inside.astype(float) @ vectors, inside.sum(axis=1)
    products: Reals = sums @ sums.T / np.outer(sizes, sizes)
    np.fill_diagonal(products, np.where(sizes > 1, (sizes * products.diagonal() - 1) / np.maximum(sizes - 1, 1), 1))
    return products


def distances(products: Reals) -> Reals:
    """One less the cosine between each two groups' centres, from their `mean_products`."""
    lengths = products.diagonal().clip(0.1) ** 0.5
    apart: Reals = np.round(1 - products / np.outer(lengths, lengths), 4).clip(0)
    return apart


def _first_groups(vectors: Vectors, company: Sequence[Vectors], glosses: Vectors) -> Ints:
    """By the gloss that a use's neighbours are nearest. A large group is halved: it may hide a sense that has none."""
    groups = np.zeros(len(vectors), np.int64)
    if len(vectors) <= 2 * _LEAST_USES:
        return groups
    meanings = neighbours_meaning([vectors, *company])
    if len(glosses):
        groups = close_up((meanings @ glosses.T).argmax(axis=1))
    for inside in members(groups):
        if inside.sum() >= max(_HALVED_USES, _HALVED_GROUP * len(vectors)):
            is_second = second_half([view[inside] for view in (meanings, *company)])
            groups[np.flatnonzero(inside)[is_second]] = groups.max() + 1
    is_apart = (meanings * centres(meanings, groups)[groups]).sum(axis=1) < _APART  # a rare sense that has no gloss
    return _without_small_groups(meanings, np.where(is_apart, groups.max() + 1, groups))


def _without_small_groups(meanings: Vectors, groups: Ints) -> Ints:
    """Their uses go to the nearest of the others."""
    parts = members(groups)
    large = parts[parts.sum(axis=1) >= min(_least_sense(len(groups)), parts.sum(axis=1).max())]
    nearest = (meanings @ unit(large @ meanings).T).argmax(axis=1)
    placed: Ints = np.where(large.any(axis=0), large.argmax(axis=0), nearest)
    return placed


def _least_sense(uses: int) -> float:
    return min(max(_LEAST_USES, _LEAST_SHARE * uses), _ENOUGH_USES)


def _merge(vectors: Vectors, groups: Ints, min_distance: float) -> Ints:
    """The nearest two, as long as they are too near. Then each that is too small joins its nearest."""
    while groups.max():
        apart, sizes = distances(mean_products(vectors, groups)), np.bincount(groups)
        np.fill_diagonal(apart, np.inf)
        if apart.min() < min_distance:
            first, second = np.unravel_index(apart.argmin(), apart.shape)
        elif sizes.min() < _least_sense(len(vectors)):
            first, second = apart[sizes.argmin()].argmin(), sizes.argmin()
        else:
            break
        groups = close_up(np.where(groups == second, first, groups))
    return groups


def _renumber(groups: Ints, is_stray: Flags) -> Ints:
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups[~is_stray].tolist()))}
    return np.array([UNASSIGNED if stray else numbers[group] for group, stray in zip(groups, is_stray, strict=True)])
