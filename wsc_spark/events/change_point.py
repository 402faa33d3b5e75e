"""Find and test a step in a share over the years."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, xlogy

Series = NDArray[np.float64]
_INTERVAL = 3.68  # the fall in log likelihood that bounds a change point with 95% confidence (Siegmund 1988)


@dataclass(frozen=True)
class Step:
    """Positions in a series: the share is one thing in [start, at), and another in [at, end)."""

    start: int
    at: int
    end: int
    earliest: int  # the interval of `at`
    latest: int
    p: float


def strongest_step(hits: Series, totals: Series, start: int, end: int, min_side: int) -> Step | None:
    """The likeliest step in `hits` out of `totals` documents, with `min_side` documents on each side.

    The p-value is Fisher's exact one, two-sided, times the number of places tried. So it holds whenever the
    documents' dates could as well have been dealt at random, however few or uneven the years are.
    """
    k, n = np.cumsum(hits[start:end]), np.cumsum(totals[start:end])
    if len(n) < 2:
        return None
    all_k, all_n, k, n = k[-1], n[-1], k[:-1], n[:-1]
    allowed = (n >= min_side - 1e-6) & (all_n - n >= min_side - 1e-6)
    if not allowed.any():
        return None
    fit = np.round(_log_likelihood(k, n) + _log_likelihood(all_k - k, all_n - n), 9)
    best = int(np.argmax(np.where(allowed, fit, -np.inf)))
    near = np.flatnonzero(fit >= fit[best] - _INTERVAL) + start + 1
    p = 2 * int(allowed.sum()) * _tail(k[best], n[best], all_k, all_n)
    return Step(start, start + best + 1, end, int(near[0]), int(near[-1]), min(1.0, p))


def step_p(hits: Series, totals: Series, step: Step) -> float:
    """Fisher's one-sided p-value for a step whose place is given."""
    before, whole = slice(step.start, step.at), slice(step.start, step.end)
    if not 0 < totals[before].sum() < totals[whole].sum():
        return 1.0
    return _tail(hits[before].sum(), totals[before].sum(), hits[whole].sum(), totals[whole].sum())


def q_values(p_values: Series, tests: int) -> Series:
    """Benjamini and Hochberg's, where `p_values` are the smallest of `tests`."""
    order = np.argsort(p_values, kind="stable")
    scaled = p_values[order] * tests / np.arange(1, len(order) + 1)
    q = np.empty(len(order))
    q[order] = np.minimum(1, np.minimum.accumulate(scaled[::-1])[::-1])
    return q


def _log_likelihood(k: Series, n: Series) -> Series:
    share = np.clip(k / np.maximum(n, 1e-9), 0, 1)
    result: Series = xlogy(n * share, share) + xlogy(n * (1 - share), 1 - share)
    return result


def _tail(k: float, n: float, all_k: float, all_n: float) -> float:
    # A document split between senses counts in fractions. They are rounded against the finding.
    low, high = (k, n), (all_k - k, all_n - n)
    if k / n > all_k / all_n:
        low, high = high, low
    few, many = np.ceil(low[0] - 1e-6), np.floor(high[0] + 1e-6)
    return _hypergeometric_cdf(int(few), round(all_n), int(few + many), round(low[1]))


def _hypergeometric_cdf(k: int, total: int, hits: int, drawn: int) -> float:
    """SciPy's gives the same, and takes longer than all the rest of a test."""
    hits = min(hits, total)
    seen = np.arange(max(0, drawn + hits - total), min(k, hits, drawn) + 1)
    margins = gammaln(np.array([hits, total - hits, drawn, total - drawn]) + 1).sum() - gammaln(total + 1)
    cells = gammaln(np.array([seen, hits - seen, drawn - seen, total - hits - drawn + seen]) + 1).sum(axis=0)
    return min(1.0, float(np.exp(margins - cells).sum()))
