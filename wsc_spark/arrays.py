"""Small NumPy idioms for rows that come in runs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]


def bounds_of(sizes: NDArray[Any]) -> Ints:
    """Where runs of these sizes start, and the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(starts: NDArray[Any], sizes: NDArray[Any]) -> tuple[Ints, Ints]:
    """Every position in every span, as the span's number and the position."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    places = (starts - bounds_of(sizes)[:-1])[owners]
    places += np.arange(len(owners))
    return owners, places


def changes(*columns: NDArray[Any]) -> Flags:
    """Whether each row differs from the one before, and so starts a run."""
    differs = np.zeros(len(columns[0]), bool)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return differs


def distinct(values: NDArray[Any]) -> Ints:
    """In order. NumPy's own `unique` hashes, which is several times slower here."""
    ordered: Ints = np.sort(values)
    return ordered[changes(ordered)]


def best_of_runs(runs: NDArray[Any], scores: NDArray[Any]) -> Ints:
    """The row with the highest score in each run of equal `runs`; the first, where several have it."""
    opens = changes(runs)
    highest = np.maximum.reduceat(scores, np.flatnonzero(opens))
    rows = np.flatnonzero(scores == highest[np.cumsum(opens) - 1])
    return rows[changes(runs[rows])]


def places_in_runs(runs: NDArray[Any]) -> Ints:
    """Each row's number within its run of equal `runs`."""
    opens = changes(runs)
    places: Ints = np.arange(len(runs)) - np.flatnonzero(opens)[np.cumsum(opens) - 1]
    return places


def shifted(values: NDArray[Any], by: int, fill: Any = 0) -> NDArray[Any]:
    """At each position, the value that is `by` further on."""
    moved = np.roll(values, -by)
    moved[slice(-by, None) if by > 0 else slice(-by)] = fill
    return moved
