"""Group a word's encoded uses into senses, and each sense into facets. Dates play no part, so they can test the result.

Whether two groups are one sense is decided by meaning alone, so that a topic makes a facet, and no sense.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from wsc_spark.common.arrays import Flags, Ints, Reals
from wsc_spark.language.encoder import Vectors, unit
from wsc_spark.senses.uses.cutting import close_up, main_axes, members, settle
from wsc_spark.senses.uses.facets import cut_into_facets

UNASSIGNED = -1
_GROUPS, _GROUP_USES, _AXES = 10, 10, 5  # that a word is first cut into, the uses that it takes for each, and along
_HALVED_USES, _HALVED_SHARE = 24, 0.08  # a facet is halved again if it has so many of the word's uses
_LEAST_USES, _LEAST_SHARE = 3, 0.015  # a smaller group is the encoder's doubt, and no sense
_LEAST_FIT = 0.5  # the cosine with the centre of its sense, below which a use is of none
_COMMONER = 0.02  # of a cosine, for each e-fold of a sense's uses: a doubtful use goes to the commoner sense


class Grouping(NamedTuple):
    """Each is (uses,). Senses are numbered in the order of their first uses."""

    senses: Ints
    facets: Ints
    fits: Reals  # the cosine with the sense's centre


def induce(vectors: Vectors, company: Sequence[Vectors], min_distance: float) -> Grouping:
    """Groups whose centres are closer than `min_distance` are one sense.

    >>> vectors = unit(np.array([[1, 0.01 * n, 0] for n in range(10)] + [[0, 0.01 * n, 1] for n in range(10)]))
    >>> induce(vectors, [], min_distance=0.1).senses.tolist() == [0] * 10 + [1] * 10
    True
    """
    if not len(vectors):
        return Grouping(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
    views = [vectors, *company]
    senses = _merge(vectors, _cut(views, min(_GROUPS, len(vectors) // _GROUP_USES + 1)), min_distance)
    nearest = (vectors @ centres(vectors, senses).T + _COMMONER * np.log(np.bincount(senses))).argmax(axis=1)
    senses = _merge(vectors, close_up(nearest), min_distance)  # company helped to find them, and meaning fills them
    fits = np.round((vectors * centres(vectors, senses)[senses]).sum(axis=1).astype(float), 4)
    is_stray = fits < min(_LEAST_FIT, np.median(fits))
    senses, facets = _renumber(senses, is_stray), np.full(len(senses), UNASSIGNED)
    for inside in members(senses):
        least = max(_HALVED_USES, _HALVED_SHARE * len(vectors))
        facets[inside] = cut_into_facets([view[inside] for view in views], least)
    return Grouping(senses, facets, fits)


def centres(vectors: Vectors, groups: Ints) -> Vectors:
    return unit(members(groups).astype(np.float32) @ vectors)


def mean_products(vectors: Vectors, groups: Ints) -> Reals:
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


def _cut(views: Sequence[Vectors], count: int) -> Ints:
    """Ward's method, and then k-means."""
    if count < 2:
        return np.zeros(len(views[0]), np.int64)
    points = main_axes(views, _AXES)
    return settle(points, fcluster(linkage(points, "ward"), count, "maxclust"))


def _merge(vectors: Vectors, groups: Ints, min_distance: float) -> Ints:
    """The nearest two, as long as they are too near. Then each that is too small joins its nearest."""
    least = max(_LEAST_USES, _LEAST_SHARE * len(vectors))
    while groups.max():
        apart, sizes = distances(mean_products(vectors, groups)), np.bincount(groups)
        np.fill_diagonal(apart, np.inf)
        if apart.min() < min_distance:
            first, second = np.unravel_index(apart.argmin(), apart.shape)
        elif sizes.min() < least:
            first, second = apart[sizes.argmin()].argmin(), sizes.argmin()
        else:
            break
        groups = close_up(np.where(groups == second, first, groups))
    return groups


def _renumber(groups: Ints, is_stray: Flags) -> Ints:
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups[~is_stray].tolist()))}
    return np.array([UNASSIGNED if stray else numbers[group] for group, stray in zip(groups, is_stray, strict=True)])
