"""Changes of sense: tested steps in the share of a word's documents that a sense or a facet has."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from wsc_spark.events.archive import LAST_YEAR, LOOK_BACK, VISIBLE, Archive
from wsc_spark.events.change_point import Step, step_p, strongest_step
from wsc_spark.events.word_record import Group, WordRecord
from wsc_spark.settings import EventSettings

Event = dict[str, Any]
_TERMS = 15
_STRICTER_WITHOUT_FORMULAS = 10  # that second test is not corrected for the number of words, so its level is lower
_MANY_YEARS = 6  # an archive of fewer may well show a lasting change in a single year
_SAME_CHANGE = 5  # years within which two steps of one sense, in one direction, are one change


@dataclass(frozen=True)
class _Change:
    group: Group
    step: Step
    before: float
    after: float

    @property
    def gain(self) -> bool:
        return self.after > self.before

    @property
    def high(self) -> slice:
        """The side of the step on which the group is common."""
        return slice(self.step.at, self.step.end) if self.gain else slice(self.step.start, self.step.at)


def sense_changes(record: WordRecord, archive: Archive, settings: EventSettings) -> tuple[list[Event], int]:
    """The word's candidate events, each with its `p`, and the number of tests that it took to find them."""
    changes, tests = [], 0
    for group in record.groups():
        hits = record.votes(group)
        if hits.sum() < settings.min_documents:
            continue
        spans = [(0, len(hits))]
        while spans:  # a sense may come and then go, so each side of a step is searched again
            if not (step := strongest_step(hits, record.totals, *spans.pop(), settings.min_documents)):
                continue
            tests += 1
            if step.p <= settings.false_discovery_rate:
                sides = slice(step.start, step.at), slice(step.at, step.end)
                spans += [(side.start, side.stop) for side in sides]
                weighted, totals = hits * record.weights, record.totals * record.weights
                change = _Change(group, step, *(weighted[side].sum() / totals[side].sum() for side in sides))
                tested = [hits[side].sum() / record.totals[side].sum() for side in sides]
                if change.gain == (tested[1] > tested[0]) and _is_substantial(change, record, archive, settings):
                    changes.append(change)
    return [_event(change, record, archive, settings) for change in _drop_duplicate_steps(changes, record)], tests


def _is_substantial(change: _Change, record: WordRecord, archive: Archive, settings: EventSettings) -> bool:
    step, hits = change.step, record.votes(change.group)
    low, high = sorted((change.before, change.after))
    if high < settings.min_sense_share or high < (settings.min_rise if change.gain else settings.min_fall) * low:
        return False
    sides = hits[change.high], record.totals[step.start : step.at], record.totals[step.at : step.end]
    one_year = any(side.max() > settings.max_year_share * side.sum() for side in sides)
    if one_year and len(archive.documents) >= _MANY_YEARS:  # one year's news, or the return from it
        return False
    # A share also falls when another sense rises. The group's own rate in the archive must move too.
    first, year = record.years[step.start] if step.start else 0, record.years[step.at]
    last = record.years[step.end] - 1 if step.end < len(hits) else LAST_YEAR
    before = _documents(change, record, slice(step.start, step.at)) / archive.size("evidence", first, year - 1)
    after = _documents(change, record, slice(step.at, step.end)) / archive.size("evidence", year, last)
    if (after < settings.min_rate_rise * before) if change.gain else (before < settings.min_fall * after):
        return False
    formula = record.votes(change.group, "formula_votes")
    varied = (hits - formula)[change.high].sum()
    if formula[change.high].sum() <= settings.max_formula_share * hits[change.high].sum():
        return True
    level = settings.false_discovery_rate / _STRICTER_WITHOUT_FORMULAS
    return bool(varied) and step_p(hits - formula, record.totals - formula, step) <= level


def _documents(change: _Change, record: WordRecord, side: slice) -> float:
    """The group's. Where a sample makes it seem rare, it is granted what the sample could well have missed."""
    weights, totals = record.weights[side], record.totals[side]
    missed = 0 if side == change.high else VISIBLE * (weights @ totals / totals.sum() - 1)
    return float(record.votes(change.group)[side] @ weights + missed)


def _drop_duplicate_steps(changes: list[_Change], record: WordRecord) -> Iterator[_Change]:
    """A whole sense's change speaks for its facets', and a surer one for a less sure."""
    kept: list[_Change] = []
    for change in sorted(changes, key=lambda change: (change.group.facet is not None, change.step.p)):
        year = record.years[change.step.at]
        if not any(
            (other.group.sense, other.gain) == (change.group.sense, change.gain)
            and abs(record.years[other.step.at] - year) <= _SAME_CHANGE
            for other in kept
        ):
            kept.append(change)
            yield change


def _event(change: _Change, record: WordRecord, archive: Archive, settings: EventSettings) -> Event:
    group, step, years = change.group, change.step, record.years
    hits = record.votes(group)
    # A loss shows as silence, so it is dated to the year after the last one before it.
    year = years[step.at] if change.gain else archive.year_after(years[step.at - 1])
    terms, in_group, before = _terms(change, record), record.rows_of(group), record.row_years < year
    event = {
        "word": record.word,
        "sense": group.sense,
        "facet": group.facet,
        "type": _type(change, record, settings),
        "year": year,
        "year_from": min(year, years[step.earliest - 1] + 1),
        "year_to": years[step.latest],
        "terms": terms,
        "support": round(hits[change.high].sum()),
        "first_attested": years[int(np.flatnonzero(hits)[0])],
        "share_before": round(change.before, 4),
        "share_after": round(change.after, 4),
        "effect": round(change.after - change.before, 4),
        "distinctness": record.distinctness(group),
        "p": step.p,
        "quotes_before": record.quotes(before & (in_group != change.gain), year, terms),
        "quotes_after": record.quotes(~before & (in_group == change.gain), year, terms),
    }
    recent = sum(total for when, total in zip(years, record.totals, strict=True) if year - LOOK_BACK <= when < year)
    return event | {"thin_before": bool(change.gain and recent * change.after < VISIBLE)}


def _type(change: _Change, record: WordRecord, settings: EventSettings) -> str:
    """A sense is new, or lost, if it is all but absent from every year on the other side."""
    sense, at = change.group.sense, change.step.at
    other_side = slice(0, at) if change.gain else slice(at, None)
    share = record.votes(Group(sense))[other_side].sum() / record.totals[other_side].sum()
    if share * settings.absence_ratio > max(change.before, change.after):
        return "broadening" if change.gain else "narrowing"
    if not change.gain:
        return "loss"
    kin = {other for path in record.paths if sense in path for other in path}
    older = any(record.votes(Group(other))[:at].sum() >= settings.min_documents for other in kin - {sense})
    return "new_related" if older else "new_unrelated"


def _terms(change: _Change, record: WordRecord) -> list[str]:
    """The terms whose share of the word's documents moved most."""
    step, moved = change.step, dict[str, float]()
    for start, end, sign in ((step.start, step.at, -1), (step.at, step.end, 1)):
        total = record.totals[start:end].sum()
        for term, votes in record.companions(change.group, record.years[start], record.years[end - 1]).items():
            moved[term] = moved.get(term, 0) + (sign if change.gain else -sign) * votes / total
    return sorted((term for term in moved if moved[term] > 0), key=lambda term: (-round(moved[term], 9), term))[:_TERMS]
