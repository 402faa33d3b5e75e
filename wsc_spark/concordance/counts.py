"""Exact counts of a query's matches, from the index alone."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from wsc_spark.common.arrays import Ints, changes, distinct_pairs
from wsc_spark.common.tokens import Forms
from wsc_spark.concordance.search import Hits, Search
from wsc_spark.corpus.shelf import field_of, field_values

NO_VALUE = "(none)"
BY_TIME = {"year": 1, "decade": 10}  # each one's years


@dataclass
class Counts:
    """By a year, a form or a field's value."""

    uses: Counter[str] = field(default_factory=Counter)
    documents: Counter[str] = field(default_factory=Counter)
    all_documents: int = 0  # one that has two forms counts once here


def count(search: Search, by: str) -> Counts:
    """`by` is year, decade, form or a field."""
    whole = Counts()
    for part in search.each(lambda hits: _count(hits, _groups(hits, by))):
        whole.uses += part.uses
        whole.documents += part.documents
        whole.all_documents += part.all_documents
    if by not in (*BY_TIME, "form") and whole.uses.keys() <= {NO_VALUE}:
        field_values(search.workspace, by)  # it refuses a field that no document has
    return whole


def count_uses(search: Search) -> int:
    return sum(search.each(len))


def period_name(year: int, by: str) -> str:
    return str(year // BY_TIME[by] * BY_TIME[by])


def _groups(hits: Hits, by: str) -> Forms:
    if by == "form":
        return Forms(hits.matches.forms, hits.matches.form)
    if by in BY_TIME:
        return Forms([period_name(hits.section.year, by)], np.zeros(len(hits), np.int64))
    values = Forms.of(field_of(hits.section.root, hits.section.documents, by).fill_null(NO_VALUE))
    return Forms(values.forms, values.ids[hits.rows])


def _count(hits: Hits, groups: Forms) -> Counts:
    def tally(ids: Ints) -> Counter[str]:
        counts = Counter[str]()
        for name, size in zip(groups.forms, np.bincount(ids).tolist(), strict=False):
            counts[name] += size
        return counts

    opens_run = changes(hits.rows, groups.ids)  # far fewer than the uses of a common word
    rows, ids = distinct_pairs(hits.rows[opens_run], groups.ids[opens_run], len(groups.forms))
    return Counts(tally(groups.ids), tally(ids), int(changes(rows).sum()))
