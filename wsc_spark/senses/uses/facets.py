"""A sense's facets: its two halves, their halves, and so on. They are mostly its subjects, phrases and shades.

A change may lie in a half or in a sixteenth, so each is tested. The whole sense is facet 1, and the halves of facet
n are 2n and 2n + 1. A use is marked with the smallest facet that it is in.
"""

import numpy as np

from wsc_spark.common.arrays import Flags, Ints

WHOLE_SENSE = 1
HALVINGS = 4


def facets_around(smallest: int) -> list[int]:
    """All that a use is in, but for the whole sense.

    >>> facets_around(11)
    [11, 5, 2]
    """
    return [smallest >> halvings for halvings in range(smallest.bit_length() - 1)]


def is_in_facet(marks: Ints, facet: int) -> Flags:
    """`marks` are some uses' smallest facets.

    >>> is_in_facet(np.array([11, 4, 3, 1]), facet=2).tolist()
    [True, True, False, False]
    """
    is_around: Flags = np.array([facet in facets_around(mark) for mark in range(2 << HALVINGS)])
    return is_around[np.maximum(marks, 0)]
