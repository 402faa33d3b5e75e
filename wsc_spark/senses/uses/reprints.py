"""Whether a use has nearly the same words around it as another: a reprint, an advertisement or a formula."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from wsc_spark.common.arrays import Flags, Ints, Reals, changes, distinct
from wsc_spark.common.words import plain_letters
from wsc_spark.corpus.passage import Passage

_COMPARED, _RUN = 64, 5  # letters on each side, and in each run of them. A misread letter spoils five runs.
_ONE_SIDE, _BOTH_SIDES = 0.5, 0.35  # the share of runs that two printings of one passage have in common
_COMMON, _FEW = 24, 150  # a dense product is the quicker for a run that so many sides have, and among so few sides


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

    def cells(chosen: Flags) -> tuple[tuple[Ints, Ints], tuple[int, int]]:
        """Where a matrix of sides and of the chosen runs has ones; and its shape."""
        columns = np.cumsum(changes(runs[chosen])) - 1
        return (rows[chosen], columns), (len(sides), columns.max(initial=0) + 1)

    is_common = holders >= (_COMMON if len(sides) > _FEW else 2)
    ones, shape = cells(is_common)
    common = np.zeros(shape, np.float32)
    common[ones] = 1
    shared = common @ common.T
    if (is_rare := (holders > 1) & ~is_common).any():
        ones, shape = cells(is_rare)
        rare = sparse.csr_array((np.ones(is_rare.sum(), np.float32), ones), shape)
        shared += (rare @ rare.T).toarray()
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
