"""Cut uses into groups by their meaning and their company together, which parts them more cleanly than either does."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import eigh

from wsc_spark.common.arrays import Flags, Ints, Reals
from wsc_spark.language.encoder import Vectors

_WEIGHTS = 1.0, 0.8, 1.2  # of the meaning, and of the near and the wide company
_MOST_ROUNDS = 30


def main_axes(views: Sequence[Vectors], count: int) -> Reals:
    """(uses, count): where the uses lie in the directions in which they differ most. The rest is mostly noise.

    Each view is first scaled to the same spread. The greatest axis is the last.
    """
    centred = (view - view.mean(axis=0, dtype=float) for view in views)
    scaled = [view * weight / max(np.linalg.norm(view), 1e-6) for view, weight in zip(centred, _WEIGHTS, strict=False)]
    joint = np.hstack(scaled)
    is_tall = len(joint) > joint.shape[1]  # either product gives the axes, and the smaller is quicker
    products = joint.T @ joint if is_tall else joint @ joint.T
    spreads, axes = eigh(products, subset_by_index=(max(0, len(products) - count), len(products) - 1))
    points: Reals = joint @ axes if is_tall else axes * np.sqrt(spreads.clip(0))
    return points


def settle(points: Reals, first_groups: Ints | Flags) -> Ints:
    """K-means: each use moves to the nearest group's centre, until none moves."""
    groups = close_up(first_groups)
    for _ in range(_MOST_ROUNDS):
        inside = members(groups)
        means = inside @ points / inside.sum(axis=1, keepdims=True)
        before, groups = groups, close_up(((means**2).sum(axis=1) - 2 * points @ means.T).argmin(axis=1))
        if np.array_equal(before, groups):
            break
    return groups


def members(groups: Ints) -> Flags:
    """(uses,) to (groups, uses)."""
    inside: Flags = groups == np.arange(groups.max() + 1)[:, None]
    return inside


def close_up(groups: Ints | Flags) -> Ints:
    """Numbered from 0, with no gaps."""
    return np.unique(groups, return_inverse=True)[1]
