"""Small NumPy idioms for rows that come in runs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]


def bounds_of(sizes: NDArray[Any]) -> Ints:
    """Where runs of these sizes start, and the last one ends: (runs,) to (runs + 1,).

    >>> bounds_of(np.array([2, 0, 3])).tolist()
    [0, 2, 2, 5]
    """
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(starts: NDArray[Any], sizes: NDArray[Any]) -> tuple[Ints, Ints]:
    """Every position in every span, as the span's number and the position: (spans,) to two of (sum of sizes,).

    >>> owners, places = spans(starts=np.array([10, 50]), sizes=np.array([2, 3]))
    >>> owners.tolist(), places.tolist()
    ([0, 0, 1, 1, 1], [10, 11, 50, 51, 52])
    """
    owners = np.repeat(np.arange(len(sizes)), sizes)
    places = (starts - bounds_of(sizes)[:-1])[owners]
    places += np.arange(len(owners))
    return owners, places


def rows_by_key(keys: Ints, wanted: Ints, size: int) -> tuple[Ints, Ints]:
    """A join: for each of `wanted`, every row that has it. `keys` are in order, and all are below `size`.

    >>> asked, rows = rows_by_key(keys=np.array([0, 2, 2]), wanted=np.array([2, 1, 0]), size=3)
    >>> asked.tolist(), rows.tolist()
    ([0, 0, 2], [1, 2, 0])
    """
    counts = np.bincount(keys, minlength=size)
    return spans(bounds_of(counts)[wanted], counts[wanted])


def distinct_pairs(left: Ints, right: Ints, right_size: int) -> tuple[Ints, Ints]:
    """Each pair once, in order. `right` is below `right_size`, so a pair sorts as one number.

    >>> [side.tolist() for side in distinct_pairs(np.array([1, 0, 1]), np.array([4, 2, 4]), right_size=5)]
    [[0, 1], [2, 4]]
    """
    base = max(right_size, 1)
    return np.divmod(distinct(left * base + right), base)


def changes(*columns: NDArray[Any]) -> Flags:
    """Whether each row differs from the one before, and so starts a run. All are (rows,).

    >>> changes(np.array([1901, 1901, 1902])).tolist()
    [True, False, True]
    """
    differs = np.zeros(len(columns[0]), bool)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return differs


def distinct(values: NDArray[Any]) -> Ints:
    """In order. NumPy's own `unique` hashes, which is several times slower here.

    >>> distinct(np.array([7, 3, 7])).tolist()
    [3, 7]
    """
    ordered: Ints = np.sort(values)
    return ordered[changes(ordered)]


def best_of_runs(runs: NDArray[Any], scores: NDArray[Any]) -> Ints:
    """The row with the highest score in each run of equal `runs`; the first, where several have it.

    Two of (rows,) to (runs,).

    >>> best_of_runs(runs=np.array([4, 4, 9, 9]), scores=np.array([0.1, 0.5, 0.3, 0.3])).tolist()
    [1, 2]
    """
    opens = changes(runs)
    highest = np.maximum.reduceat(scores, np.flatnonzero(opens))
    rows = np.flatnonzero(scores == highest[np.cumsum(opens) - 1])
    return rows[changes(runs[rows])]


def is_first_of_its_value(values: Ints) -> Flags:
    """Whether no earlier one is equal to it.

    >>> is_first_of_its_value(np.array([7, 3, 7])).tolist()
    [True, True, False]
    """
    is_first = np.zeros(len(values), bool)
    order = np.argsort(values)  # a stable sort, as in `np.unique`, takes three times as long
    is_first[np.minimum.reduceat(order, np.flatnonzero(changes(values[order])))] = True
    return is_first


def places_in_runs(runs: NDArray[Any]) -> Ints:
    """Each row's number within its run of equal `runs`. Both are (rows,).

    >>> places_in_runs(np.array([4, 4, 4, 9])).tolist()
    [0, 1, 2, 0]
    """
    opens = changes(runs)
    places: Ints = np.arange(len(runs)) - np.flatnonzero(opens)[np.cumsum(opens) - 1]
    return places


def shifted(values: NDArray[Any], by: int, fill: Any = 0) -> NDArray[Any]:
    """At each position, the value that is `by` further on.

    >>> shifted(np.array([1, 2, 3]), by=1).tolist(), shifted(np.array([1, 2, 3]), by=-1, fill=-1).tolist()
    ([2, 3, 0], [-1, 1, 2])
    """
    moved = np.empty_like(values)
    if by > 0:
        moved[:-by], moved[-by:] = values[by:], fill
    else:
        moved[-by:], moved[:-by] = values[:by], fill
    return moved


def scramble(*columns: NDArray[Any]) -> NDArray[np.uint64]:
    """A hash of each row of whole numbers, as good as a random number, and the same in every run (SplitMix64).

    >>> hashes = scramble(np.array([1, 1, 2]), np.array([5, 5, 5]))
    >>> bool(hashes[0] == hashes[1] != hashes[2])
    True
    """
    mixed = np.zeros(np.broadcast(*columns).shape, np.uint64)
    for column in columns:
        mixed += np.asarray(column).astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(30)
        mixed *= np.uint64(0xBF58476D1CE4E5B9)
        mixed ^= mixed >> np.uint64(27)
        mixed *= np.uint64(0x94D049BB133111EB)
        mixed ^= mixed >> np.uint64(31)
    return mixed


def counts_around(runs: NDArray[Any], reach: int, *all_flags: Flags) -> Iterator[NDArray[np.int32]]:
    """For each of the flags: at each position, how many are set up to `reach` away in its run. `runs` are in order.

    >>> next(counts_around(np.array([0, 0, 0, 1]), 1, np.array([True, True, True, True]))).tolist()
    [2, 3, 2, 1]
    """
    sizes, places = np.bincount(runs), np.arange(len(runs))
    starts = np.maximum(places - reach, np.repeat(bounds_of(sizes)[:-1], sizes))
    ends = np.minimum(places + reach + 1, np.repeat(bounds_of(sizes)[1:], sizes))
    before = np.zeros(len(runs) + 1, np.int32)
    for flags in all_flags:
        np.cumsum(flags, dtype=np.int32, out=before[1:])
        yield before.take(ends) - before.take(starts)
