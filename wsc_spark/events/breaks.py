"""Breaks in the archive: years in which many unrelated words change at once.

Language does not do that. A new source, editor, scanner or format does.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from scipy.special import pdtrc

_AROUND = 10  # years of the archive on each side, whose rate is the usual one
_LEVEL = 0.01  # the chance of any false break
_LEAST_RATE = 0.5  # events a year; taken for the usual rate in quiet years, so that a handful is no break
_TIMES_USUAL = 3  # in a large archive even a slight rise is significant
_LEADING_TERMS = 3


def breaks(events: Sequence[Mapping[str, Any]], years: Sequence[int], min_words: int) -> list[dict[str, Any]]:
    by_year = defaultdict(list)
    for event in events:
        by_year[event["year"]].append(event)
    unrelated = Counter({year: _count_unrelated(year_events) for year, year_events in by_year.items()})
    found = []
    for position, year in enumerate(years):
        others = [*years[max(1, position - _AROUND) : position], *years[position + 1 : position + 1 + _AROUND]]
        usual = max(_LEAST_RATE, fmean(unrelated[other] for other in others)) if others else _LEAST_RATE
        chance = pdtrc(unrelated[year] - 1, usual)  # Poisson's, of as many events or more
        if unrelated[year] >= max(min_words, _TIMES_USUAL * usual) and chance * len(years) < _LEVEL:
            words = sorted({event["word"] for event in by_year[year]})
            found.append({"year": year, "unrelated": unrelated[year], "usual": round(usual, 2), "words": words})
    return found


def _count_unrelated(events: Sequence[Mapping[str, Any]]) -> int:
    """How many of the events are left when those that share a word or a leading term count as one."""
    count, seen = 0, set[str]()
    for event in events:
        subjects = {event["word"], *event["terms"][:_LEADING_TERMS]}
        count += not subjects & seen
        seen |= subjects
    return count
