"""Whether a use has nearly the same words around it as another: a reprint, an advertisement or a formula."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from wsc_spark.common.arrays import Flags, Ints, Reals, changes, distinct
from wsc_spark.common.words import plain_letters
from wsc_spark.corpus.passage import Passage

_COMPARED, _RUN = 64, 5  # letters on each side, and in each run of them. A misread letter spoils five runs.
_ONE_SIDE, _BOTH_SIDES = 0.5, 0.35  # the share of runs that two printings of one passage have in common
_COMMON = 24  # sides that have a run, from which a dense product is the quicker


def repeats(passages: Sequence[Passage]) -> Flags:
    """Whether each is much like an earlier one in the list. One side is enough, since an advertisement ends somewhere.

    >>> advert = "delivered hot to your door in thirty minutes, or it is free"
    >>> repeats([Passage("Sport. ", "Pizza", advert), Passage("", "Pizza", advert.replace("hot", "bot"))]).tolist()
    [False, True]
    """
    left = _overlaps([plain_letters(passage.before.casefold())[-_COMPARED:] for passage in passages])
    right = _overlaps([plain_letters(passage.after.casefold())[:_COMPARED] for passage in passages])
    alike = (np.maximum(left, right) >= _ONE_SIDE) | (np.minimum(left, right) >= _BOTH_SIDES)
    return np.asarray(np.tril(alike, -1).any(axis=1))


def _overlaps(sides: Sequence[bytes]) -> Reals:
    """(sides, sides): the runs that two share, of as many as the longer has. Short sides are never much alike."""
    runs, rows = _distinct_runs(sides)
    numbers = np.cumsum(changes(runs)) - 1
    holders = np.bincount(numbers).take(numbers)

    def having(chosen: Flags) -> sparse.csr_array:
        columns = np.cumsum(changes(runs[chosen])) - 1
        shape = len(sides), columns.max(initial=0) + 1
        return sparse.csr_array((np.ones(len(columns), np.float32), (rows[chosen], columns)), shape)

    rare, common = having((holders > 1) & (holders < _COMMON)), having(holders >= _COMMON).toarray()
    shared = (rare @ rare.T).toarray() + common @ common.T
    sizes = np.maximum(np.bincount(rows, minlength=len(sides)), _COMPARED / 2).astype(np.float32)
    overlaps: Reals = shared / np.maximum.outer(sizes, sizes)
    return overlaps


def _distinct_runs(sides: Sequence[bytes]) -> tuple[Ints, Ints]:
    """Each side's runs as numbers, in the order of the numbers; and each one's side."""
    padded = b"".join(side.ljust(_COMPARED) for side in sides)
    letters = np.frombuffer(padded, np.uint8).reshape(len(sides), _COMPARED).astype(np.int64)
    runs = sum(letters[:, at : _COMPARED - _RUN + 1 + at] << 7 * at for at in range(_RUN))
    with_sides = runs * len(sides) + np.arange(len(sides))[:, None]
    return np.divmod(distinct(with_sides[letters[:, _RUN - 1 :] != ord(" ")]), len(sides))
