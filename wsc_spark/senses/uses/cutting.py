"""Compare and cut uses by their meaning and their company together, which parts them more cleanly than either does."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import eigh

from wsc_spark.common.arrays import Flags, Ints, Reals
from wsc_spark.language.encoder import Vectors, unit
from wsc_spark.senses.uses.facets import HALVINGS, WHOLE_SENSE

# Of the meaning, and of the near and the wide company. Neighbours are there to say what a use's own vector does not.
_HALVING_WEIGHTS, _NEIGHBOUR_WEIGHTS = (1.0, 0.8, 1.2), (1.0, 1.5, 2.0)
_NEIGHBOURS, _USES_FOR_A_NEIGHBOUR = 25, 10
_AXES, _MOST_ROUNDS = 3, 30
_AT_ONCE = 1000  # uses whose likeness to all others is held


def neighbours_meaning(views: Sequence[Vectors]) -> Vectors:
    """For each use, the mean meaning of the others that are most like it. The encoder's slips average out in it.

    The first view is the meaning. A neighbour's weight fades to nothing, so that one more use changes little.
    """
    points, meanings = unit(_side_by_side(views, _NEIGHBOUR_WEIGHTS)), views[0]
    count = min(_NEIGHBOURS, len(points) // _USES_FOR_A_NEIGHBOUR)
    means = []
    for start in range(0, len(points), _AT_ONCE):
        likeness = points[start : start + _AT_ONCE] @ points.T
        np.fill_diagonal(likeness[:, start:], -1)
        too_far = np.partition(likeness, -count - 1, axis=1)[:, -count - 1, None]
        means.append(np.maximum(likeness - too_far, 0) @ meanings)
    return unit(np.vstack(means) + 1e-6 * meanings)  # a use with no neighbour speaks for itself


def cut_into_facets(views: Sequence[Vectors], least: float, facet: int = WHOLE_SENSE) -> Ints:
    """Each use's smallest facet. One with fewer than `least` uses is not halved."""
    facets = np.full(len(views[0]), facet)
    if len(facets) >= least and facet < 2**HALVINGS and (is_second := second_half(views)).any():
        for half, inside in enumerate((~is_second, is_second), 2 * facet):
            facets[inside] = cut_into_facets([view[inside] for view in views], least, half)
    return facets


def second_half(views: Sequence[Vectors]) -> Flags:
    """Cut across the direction in which the uses differ most, and mend the cut by k-means. The first use stays."""
    points = _main_axes(_side_by_side(views, _HALVING_WEIGHTS))
    halves = _settle(points, close_up(points[:, -1] > 0))
    is_second: Flags = halves != halves[0]
    return is_second


def members(groups: Ints) -> Flags:
    """(uses,) to (groups, uses)."""
    inside: Flags = groups == np.arange(groups.max() + 1)[:, None]
    return inside


def close_up(groups: Ints | Flags) -> Ints:
    """Numbered from 0, with no gaps."""
    return np.unique(groups, return_inverse=True)[1]


def _side_by_side(views: Sequence[Vectors], weights: Sequence[float]) -> Reals:
    """Each view is first scaled to the same spread."""
    centred = (view - view.mean(axis=0, dtype=float) for view in views)
    scaled = [view * weight / max(np.linalg.norm(view), 1e-6) for view, weight in zip(centred, weights, strict=False)]
    return np.hstack(scaled)


def _main_axes(uses: Reals) -> Reals:
    """Where the uses lie in the few directions in which they differ most, the greatest last. The rest is noise."""
    is_tall = len(uses) > uses.shape[1]  # either product gives the axes, and the smaller is quicker
    products = uses.T @ uses if is_tall else uses @ uses.T
    spreads, axes = eigh(products, subset_by_index=(max(0, len(products) - _AXES), len(products) - 1))
    points: Reals = uses @ axes if is_tall else axes * np.sqrt(spreads.clip(0))
    return points


def _settle(points: Reals, groups: Ints) -> Ints:
    """K-means: each use moves to the nearest group's centre, until none moves."""
    for _ in range(_MOST_ROUNDS):
        inside = members(groups)
        means = inside @ points / inside.sum(axis=1, keepdims=True)
        before, groups = groups, close_up(((means**2).sum(axis=1) - 2 * points @ means.T).argmin(axis=1))
        if np.array_equal(before, groups):
            break
    return groups
