"""Screen a word without the encoder: how far does its company move, at the year where it moves most?

A new sense brings new company. So does a new topic, so the screen only says where the encoder should look.
"""

import numpy as np

from wsc_spark.common.arrays import Ints, Reals
from wsc_spark.language.encoder import Vectors

_SIDE_YEARS = 2  # a side has at least this many
_YEAR_USES = 50  # a year weighs the root of its uses, up to so many
_SURE_USES = 50  # a move that is seen in this much weight counts half
_FAINT = 0.06  # added to the squared lengths, so that two faint directions are not far apart
_SENSES = 2, 8  # a word with more senses in the dictionary is likelier to swing among them, within these bounds


def screen_score(years: Ints, documents: Ints, company: Vectors, listed_senses: int) -> float:
    """`years` and `documents` are (uses,). `company` has had its year's mean, the drift of all words, taken off.

    Only uses of different years are compared, so one year's news and chance add nothing on average.

    >>> years, steady = np.repeat(np.arange(6), 20), np.tile([1.0, 0.0], (120, 1))
    >>> moving = np.where(years[:, None] < 3, steady, steady[:, ::-1])
    >>> [screen_score(years, np.arange(120), company, 1) > 0.1 for company in (steady, moving)]
    [False, True]
    """
    _, of_document, in_document = np.unique(documents, return_inverse=True, return_counts=True)
    distinct, of_year = np.unique(years, return_inverse=True)
    if len(distinct) < 2 * _SIDE_YEARS:
        return 0.0
    in_year = np.zeros((len(distinct), len(years)), np.float32)  # (years, uses)
    in_year[of_year, np.arange(len(years))] = in_document[of_document] ** -0.5
    sizes = in_year.sum(axis=1)
    weights = np.sqrt(np.minimum(sizes, _YEAR_USES))
    sums = (in_year @ company) * (weights / sizes)[:, None]

    products, pairs = _by_cut(sums @ sums.T), _by_cut(np.outer(weights, weights))
    early, across, late = products / pairs  # mean inner products, each (cuts,)
    moved = (early + late - 2 * across) / (np.maximum(early, 0) + np.maximum(late, 0) + _FAINT)
    seen = 1 / (pairs[0] ** -0.5 + pairs[2] ** -0.5)
    return round(float(np.max(moved * seen / (seen + _SURE_USES)) * np.clip(listed_senses, *_SENSES) ** 0.5), 4)


def _by_cut(between_years: Reals) -> Reals:
    """(years, years) to (3, cuts): the sums among the early years, across the cut, and among the late ones."""
    sums = np.where(np.eye(len(between_years), dtype=bool), 0.0, between_years).cumsum(0, float).cumsum(1)
    last_early = np.arange(_SIDE_YEARS - 1, len(sums) - _SIDE_YEARS)
    early, with_early = sums[last_early, last_early], sums[last_early, -1]
    return np.array([early, with_early - early, sums[-1, -1] - 2 * with_early + early])
