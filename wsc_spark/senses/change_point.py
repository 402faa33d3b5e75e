"""Find and test a step in a share over the years."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc, gammaln, xlogy

Series = NDArray[np.float64]
_INTERVAL = 3.68  # the fall in log likelihood that bounds a change point with 95% confidence (Siegmund 1988)
SIDE_YEARS = 2  # on each side of a step; one year has no variation to test against
_ROUNDING = 1e-6  # a sum of fractions of documents may miss a whole number by this much


@dataclass(frozen=True)
class Step:
    """Positions in a series: the share is one thing in [start, at), and another in [at, end)."""

    start: int
    at: int
    end: int
    earliest: int  # the interval of `at`
    latest: int
    p: float


def strongest_step(
    hits: Series, totals: Series, start: int, end: int, min_side: int, ratios: tuple[float, float] = (1, 1)
) -> Step | None:
    """The likeliest step in `hits` out of `totals` documents, with `min_side` documents on each side.

    The share must rise by the first of the `ratios`, or fall by the second. So a slow rise is cut near its foot.
    The p-value is Fisher's exact one, two-sided, times the number of places tried. So it holds whenever the
    documents' dates could as well have been shuffled, however few or uneven the years are. Both series are (years,).

    >>> step = strongest_step(np.array([0.0, 1, 9, 8]), np.array([10.0, 10, 10, 10]), start=0, end=4, min_side=5)
    >>> step.at, step.p < 0.001
    (2, True)
    """
    k, n = np.cumsum(hits[start:end]), np.cumsum(totals[start:end])
    if len(n) < 2:
        return None
    all_k, all_n = k[-1], n[-1]
    k, n = k[:-1], n[:-1]  # the hits and the documents before each place where a step could be
    allowed = (n >= min_side - _ROUNDING) & (all_n - n >= min_side - _ROUNDING)
    allowed[: SIDE_YEARS - 1] = allowed[len(allowed) + 1 - SIDE_YEARS :] = False
    before, after = k / np.maximum(n, _ROUNDING), (all_k - k) / np.maximum(all_n - n, _ROUNDING)
    is_large = allowed & ((after >= ratios[0] * before - _ROUNDING) | (before >= ratios[1] * after - _ROUNDING))
    if not is_large.any():
        return None
    fit = np.round(_log_likelihood(k, n) + _log_likelihood(all_k - k, all_n - n), 9)
    best = int(np.argmax(np.where(is_large, fit, -np.inf)))
    near = np.flatnonzero(fit >= fit[best] - _INTERVAL) + start + 1
    p = 2 * int(allowed.sum()) * fisher_tail(k[best], n[best], all_k, all_n)
    return Step(start, start + best + 1, end, int(near[0]), int(near[-1]), min(1.0, p))


def between_years_p(hits: Series, totals: Series, step: Step) -> float:
    """The step's p-value against the variation between years, times the number of places tried.

    A year's documents share its news, so its share strays further than chance would take it. This is the
    quasi-binomial test, with the greater of the two sides' dispersions.

    >>> step, totals = Step(0, 4, 8, 4, 4, 0.0), np.full(8, 40.0)
    >>> lasting, one_year = np.array([0.0, 0, 0, 0, 10, 10, 10, 10]), np.array([0.0, 0, 0, 0, 0, 40, 0, 0])
    >>> between_years_p(lasting, totals, step) < 0.01, between_years_p(one_year, totals, step) > 0.5
    (True, True)
    """
    sides = slice(step.start, step.at), slice(step.at, step.end)
    places = step.end - step.start + 1 - 2 * SIDE_YEARS
    return min(1.0, places * dispersed_p([hits[side] for side in sides], [totals[side] for side in sides]))


def dispersed_p(hits: Sequence[Series], totals: Sequence[Series]) -> float:
    """The quasi-binomial test of two sides, each of which is (its years,), with two years or more."""
    k, n = (np.array([side.sum() for side in series]) for series in (hits, totals))
    deviance = 2 * (_log_likelihood(k, n).sum() - _log_likelihood(k.sum(), n.sum()))
    dispersion = max(1.0, *map(_dispersion, hits, totals))
    return float(fdtrc(1, sum(map(len, hits)) - 2, max(deviance, 0) / dispersion))


def _dispersion(hits: Series, totals: Series) -> float:
    """Pearson's: 1 if the years differ only by chance."""
    share = hits.sum() / totals.sum()
    variances = np.maximum(totals * share * (1 - share), _ROUNDING)
    return float(((hits - totals * share) ** 2 / variances).sum() / (len(hits) - 1))


def q_values(p_values: Series, tests: int) -> Series:
    """Benjamini and Hochberg's, where `p_values` are the smallest of `tests`.

    >>> q_values(np.array([0.01, 0.001]), tests=10).round(3).tolist()
    [0.05, 0.01]
    """
    # The other tests' p-values can only be taken for 1. SciPy's function takes a second to load.
    order, q = np.argsort(p_values), np.empty(len(p_values))
    scaled = p_values[order] * max(tests, len(p_values)) / np.arange(1, len(p_values) + 1)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1].clip(max=1)
    return q


def _log_likelihood(k: Series, n: Series) -> Series:
    share = np.clip(k / np.maximum(n, 1e-9), 0, 1)
    result: Series = xlogy(n * share, share) + xlogy(n * (1 - share), 1 - share)
    return result


def fisher_tail(k: float, n: float, all_k: float, all_n: float) -> float:
    """One-sided, for `k` hits in `n` documents of all. A split document's fractions are rounded against the finding."""
    low, high = (k, n), (all_k - k, all_n - n)
    if k / n > all_k / all_n:
        low, high = high, low
    few, many = np.ceil(low[0] - _ROUNDING), np.floor(high[0] + _ROUNDING)
    chances = hypergeometric_chances(round(all_n), min(int(few + many), round(all_n)), round(low[1]))
    return min(1.0, float(chances[: int(few) + 1].sum()))


def hypergeometric_chances(total: int, hits: int, drawn: int) -> Series:
    """Of drawing no hit, one, two and so on. SciPy's gives the same, and takes longer than all the rest of a test."""
    fewest = max(0, drawn + hits - total)
    seen = np.arange(fewest, min(hits, drawn) + 1)
    margins = gammaln(np.array([hits, total - hits, drawn, total - drawn]) + 1).sum() - gammaln(total + 1)
    cells = gammaln(np.array([seen, hits - seen, drawn - seen, total - hits - drawn + seen]) + 1).sum(axis=0)
    return np.append(np.zeros(fewest), np.exp(margins - cells))
