"""Screen a word without the encoder: how many of its uses keep company that it hardly has at other times?

A new sense brings new company. So does a new topic, so the screen only says where the encoder should look.
A use's construction counts as company here.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.arrays import Flags, Ints, Reals, is_first_of_its_value
from wsc_spark.language.encoder import Vectors, unit

_SIDE_YEARS = 2  # a side has at least this many
_YEAR_USES = 50  # a year weighs the root of its uses, up to so many
_FAINT = 0.06  # added to the squared lengths, so that two faint directions are not far apart
_SURE_CUT, _SURE_SHARE = 50, 15  # the weight on a cut's two sides at which its move, and its share, count half
_TESTABLE_USES = 300  # a word with so many counts half, since a close look could prove less of it
_USUAL = 0.9  # the share of a side's uses that mark out its usual company
_FALL = 0.6  # of a rise: an archive drops subjects more often than a word loses senses
_HEAD_SHARE, _HEAD_USES = 0.25, 120  # of a side, the most that probes are chosen from
_LOWNESS = 0.2  # the last of those loses as much as by this cosine with a chosen one
_SENSES = 2, 8  # a word with more senses in the dictionary is likelier to swing among them, within these bounds


class Screened(NamedTuple):
    score: float
    early: Ints  # the uses before the cut, those first whose company is most of their time
    late: Ints


def screen(years: Ints, documents: Ints, company: Vectors, listed_senses: int) -> Screened:
    """`years` and `documents` are (uses,). `company` has had its year's mean, the drift of all words, taken off.

    Only uses of different years are compared, so one year's news and chance add nothing on average.

    >>> years, steady = np.repeat(np.arange(6), 20), np.tile([1.0, 0.0], (120, 1))
    >>> moving = np.where(years[:, None] < 3, steady, steady[:, ::-1])
    >>> [screen(years, np.arange(120), company, 1).score > 0 for company in (steady, moving)]
    [False, True]
    """
    _, of_document, in_document = np.unique(documents, return_inverse=True, return_counts=True)
    distinct, of_year = np.unique(years, return_inverse=True)
    if len(distinct) < 2 * _SIDE_YEARS:
        return Screened(0.0, years[:0], years[:0])
    votes = in_document[of_document] ** -0.5
    year_votes = np.bincount(of_year, votes)
    year_weights = np.sqrt(np.minimum(year_votes, _YEAR_USES))
    weights = votes * (year_weights / year_votes)[of_year]
    in_year = np.zeros((len(distinct), len(years)), np.float32)  # (years, uses)
    in_year[of_year, np.arange(len(years))] = weights
    sums = in_year @ company

    cut, seen = _best_cut(sums, year_weights)
    lateness, is_late = _lateness(company, of_year, sums, year_weights, cut), of_year >= cut
    moved = max(_unusual_share(lateness, is_late, weights), _FALL * _unusual_share(-lateness, ~is_late, weights))
    sureness = seen / (seen + _SURE_SHARE) * len(years) / (len(years) + _TESTABLE_USES)
    score = round(float(moved * sureness * np.clip(listed_senses, *_SENSES) ** 0.25), 4)
    early, late = _best_in_documents(-lateness, ~is_late, documents), _best_in_documents(lateness, is_late, documents)
    return Screened(score, early, late)


def varied_uses(side: Ints, company: Vectors, count: int) -> Ints:
    """From the head of one side of `Screened`, each next use that is least like those chosen.

    The very first uses are mostly on one topic, behind which a new sense would hide.
    """
    head = side[: max(count, min(int(_HEAD_SHARE * len(side)), _HEAD_USES))]
    points, chosen = unit(company[head] - company.mean(axis=0)), list[int]()
    likeness, lowness = np.zeros(len(head)), _LOWNESS * np.arange(len(head)) / max(len(head), 1)
    while len(chosen) < min(count, len(head)):
        chosen.append(int(np.round(likeness + lowness, 5).argmin()))
        likeness = np.maximum(likeness, points @ points[chosen[-1]])
        likeness[chosen[-1]] = np.inf
    return head[chosen]


def _best_cut(sums: NDArray[Any], weights: Reals) -> tuple[int, float]:
    """The number of years before the mean company's greatest move, and the weight that the move is seen in."""
    products, pairs = _by_cut(sums @ sums.T), _by_cut(np.outer(weights, weights))
    early, across, late = products / pairs  # mean inner products, each (cuts,)
    moved = (early + late - 2 * across) / (np.maximum(early, 0) + np.maximum(late, 0) + _FAINT)
    seen = 1 / (pairs[0] ** -0.5 + pairs[2] ** -0.5)
    best = int(np.round(moved * seen / (seen + _SURE_CUT), 5).argmax())
    return _SIDE_YEARS + best, float(seen[best])


def _lateness(company: Vectors, of_year: Ints, sums: NDArray[Any], weights: Reals, cut: int) -> Reals:
    """How far each use lies along the move, as the other years show it."""
    signs = np.where(np.arange(len(sums)) < cut, -1 / weights[:cut].sum(), 1 / weights[cut:].sum())
    parts = signs[:, None] * (sums - np.outer(weights, sums.sum(axis=0) / weights.sum()))  # each year's, of the move
    without_year = parts.sum(axis=0) - parts
    lateness: Reals = np.round(np.einsum("ud,ud->u", company - company.mean(axis=0), without_year[of_year]), 5)
    return lateness


def _unusual_share(values: Reals, on_side: Flags, weights: Reals) -> float:
    """Of one side's uses, the share above the other side's usual values, less what chance would put there."""
    is_above = values[on_side] > np.quantile(values[~on_side], _USUAL)
    return max(0.0, float(np.average(is_above, weights=weights[on_side])) - (1 - _USUAL))


def _best_in_documents(merits: Reals, allowed: Flags, documents: Ints) -> Ints:
    """The best of each document's allowed uses, in order of merit."""
    places = np.flatnonzero(allowed)
    places = places[np.argsort(-merits[places], kind="stable")]
    best: Ints = places[is_first_of_its_value(documents[places])]
    return best


def _by_cut(between_years: NDArray[Any]) -> Reals:
    """(years, years) to (3, cuts): the sums among the early years, across the cut, and among the late ones."""
    sums = np.where(np.eye(len(between_years), dtype=bool), 0.0, between_years).cumsum(0, float).cumsum(1)
    last_early = np.arange(_SIDE_YEARS - 1, len(sums) - _SIDE_YEARS)
    early, with_early = sums[last_early, last_early], sums[last_early, -1]
    return np.array([early, with_early - early, sums[-1, -1] - 2 * with_early + early])
