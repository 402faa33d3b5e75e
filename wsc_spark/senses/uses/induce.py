"""Group a word's encoded uses into senses, and each sense into facets. Dates play no part, so they can test the result.

Groups are cut by meaning and company together, which parts them more cleanly than either does. Whether two groups are
one sense is then decided by meaning alone, so that a topic makes a facet, and no sense.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.linalg import eigh

from wsc_spark.common.arrays import Flags, Ints, Reals
from wsc_spark.language.encoder import Vectors, unit

UNASSIGNED = -1
_GROUPS, _GROUP_USES = 10, 10  # that a word is first cut into, and the uses that it takes for each
_FACETS, _FACET_USES = 3, 15  # the same for a sense
_AXES = 5  # only the directions in which the uses differ most are cut along; the rest are mostly noise
_COMPANY_WEIGHTS = 0.8, 1.2  # of the near and the wide company, where the meaning weighs 1
_ROUNDS = 5  # in which each use moves to the nearest group's centre
_LEAST_USES, _LEAST_SHARE, _ALWAYS_ENOUGH = 3, 0.04, 15  # a smaller group is the encoder's doubt, and no sense
_LEAST_FIT = 0.5  # the cosine with the centre of its sense, below which a use is of none


class Grouping(NamedTuple):
    """Each is (uses,). Senses and facets are numbered through the word, in the order of their first uses."""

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
    facets = senses * _FACETS
    for inside in members(senses):
        facets[inside] += _cut([view[inside] for view in views], min(_FACETS, inside.sum() // _FACET_USES))
    fits = np.round((vectors * centres(vectors, senses)[senses]).sum(axis=1).astype(float), 4)
    is_stray = fits < min(_LEAST_FIT, np.median(fits))
    return Grouping(_renumber(senses, is_stray), _renumber(facets, is_stray), fits)


def members(groups: Ints) -> Flags:
    """(uses,) to (groups, uses)."""
    inside: Flags = groups == np.arange(groups.max() + 1)[:, None]
    return inside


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
    """Ward's method, and then k-means. Each view is first scaled to the same spread."""
    if count < 2:
        return np.zeros(len(views[0]), np.int64)
    centred = [view - view.mean(axis=0) for view in views]
    weights = zip(centred, (1, *_COMPANY_WEIGHTS), strict=False)
    joint = np.hstack([view * weight / max(np.linalg.norm(view), 1e-6) for view, weight in weights]).astype(float)
    spreads, axes = eigh(joint @ joint.T, subset_by_index=(max(0, len(joint) - _AXES), len(joint) - 1))
    points = axes * np.sqrt(spreads.clip(0))
    groups = _close_up(fcluster(linkage(points, "ward"), count, "maxclust"))
    for _ in range(_ROUNDS):
        means = np.array([points[inside].mean(axis=0) for inside in members(groups)])
        groups = _close_up(((points[:, None] - means) ** 2).sum(axis=2).argmin(axis=1))
    return groups


def _merge(vectors: Vectors, groups: Ints, min_distance: float) -> Ints:
    """The nearest two, as long as they are too near. Then each that is too small joins its nearest."""
    least = max(_LEAST_USES, min(_LEAST_SHARE * len(vectors), _ALWAYS_ENOUGH))
    while groups.max():
        apart, sizes = distances(mean_products(vectors, groups)), np.bincount(groups)
        np.fill_diagonal(apart, np.inf)
        if apart.min() < min_distance:
            first, second = np.unravel_index(apart.argmin(), apart.shape)
        elif sizes.min() < least:
            first, second = apart[sizes.argmin()].argmin(), sizes.argmin()
        else:
            break
        groups = _close_up(np.where(groups == second, first, groups))
    return groups


def _close_up(groups: Ints) -> Ints:
    return np.unique(groups, return_inverse=True)[1]


def _renumber(groups: Ints, is_stray: Flags) -> Ints:
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups[~is_stray].tolist()))}
    return np.array([UNASSIGNED if stray else numbers[group] for group, stray in zip(groups, is_stray, strict=True)])
