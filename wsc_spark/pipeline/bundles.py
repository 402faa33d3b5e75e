"""Share work out by its size, so that neither many small years nor one huge one holds a stage up."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from wsc_spark.arrays import Ints, bounds_of, changes

Item = TypeVar("Item")


def bundles(sizes: Mapping[Item, int], most: float, at_least: int = 1) -> list[list[Item]]:
    """Neighbouring items, in bundles of about the same size: `at_least` of them, and of about `most` at most."""
    items = list(sizes)
    bounds = bundle_bounds(list(sizes.values()), most, at_least).tolist()
    return [items[start:end] for start, end in pairwise(bounds)]


def bundle_bounds(sizes: Sequence[int] | Ints, most: float, at_least: int = 1) -> Ints:
    before = bounds_of(np.asarray(sizes, np.int64))
    count = at_least * max(1, -(-before[-1] // (most * at_least)))
    middles = (before[:-1] + before[1:]) / 2
    return np.append(np.flatnonzero(changes(middles * count // (before[-1] + 1))), len(sizes))
