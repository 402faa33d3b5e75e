"""A sense's facets: its two halves, their halves, and so on. They are mostly its subjects, phrases and shades.

A change may lie in a half or in a sixteenth, so each is tested. The whole sense is facet 1, and the halves of facet
n are 2n and 2n + 1. A use is marked with the smallest facet that it is in.
"""

from collections.abc import Sequence

import numpy as np

from wsc_spark.common.arrays import Flags, Ints
from wsc_spark.language.encoder import Vectors
from wsc_spark.senses.uses.cutting import second_half

WHOLE_SENSE = 1
_HALVINGS = 4


def cut_into_facets(views: Sequence[Vectors], least: float, facet: int = WHOLE_SENSE) -> Ints:
    """Each use's smallest facet. One with fewer than `least` uses is not halved."""
    facets = np.full(len(views[0]), facet)
    if len(facets) >= least and facet < 2**_HALVINGS and (is_second := second_half(views)).any():
        for half, inside in enumerate((~is_second, is_second), 2 * facet):
            facets[inside] = cut_into_facets([view[inside] for view in views], least, half)
    return facets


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
    is_around: Flags = np.array([facet in facets_around(mark) for mark in range(2 << _HALVINGS)])
    return is_around[np.maximum(marks, 0)]
