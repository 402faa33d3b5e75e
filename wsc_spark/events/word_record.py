"""One word's counts, as arrays over the years in which it is listed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsc_spark.common.arrays import Flags, changes
from wsc_spark.common.tokens import Forms
from wsc_spark.events.change_point import Series

Columns = dict[str, Any]  # NumPy's arrays, and Arrow's for prose
# The columns that the tests read, by table.
TABLES = {
    "units": ["word", "unit_id", "cluster_ids", "representative", "distinctness"],
    "paths": ["word", "unit_ids"],
    "facets": ["word", "sense", "facet", "distinctness"],
    "votes": ["word", "sense", "facet", "year", "votes", "formula_votes", "fit", "doc_id", "quote"],
    "companions": ["word", "sense", "facet", "year", "term", "votes", "hypernym_votes"],
    "occurrences": ["word", "year", "documents"],
}
_QUOTES, _NEAREST = 3, 12  # an event's quotations on each side, and how many they are chosen from


@dataclass(frozen=True)
class Group:
    """A sense, or with a `facet` number one facet of it."""

    sense: str
    facet: int | None = None


class WordRecord:
    def __init__(self, word: str, tables: Mapping[str, Columns]) -> None:
        self.word = word
        self.units = {unit["unit_id"]: unit for unit in _rows(tables["units"])}
        self.paths: list[list[str]] = [path["unit_ids"] for path in _rows(tables["paths"])]
        self.occurrences: dict[int, int] = {row["year"]: row["documents"] for row in _rows(tables["occurrences"])}
        self._distinctness = {Group(row["sense"], row["facet"]): row["distinctness"] for row in _rows(tables["facets"])}
        self._distinctness |= {Group(sense): unit["distinctness"] for sense, unit in self.units.items()}
        self._votes, self._companions = tables["votes"], tables["companions"]
        self._vote_spans, self._companion_spans = _spans(self._votes), _spans(self._companions)
        self.row_years = self._votes["year"]
        years, self._positions = np.unique(self.row_years, return_inverse=True)
        self.years: list[int] = years.tolist()
        self.totals: Series = np.bincount(self._positions, self._votes["votes"]).astype(float)
        # How many documents a vote stands for in each year: more than one where uses were sampled.
        self.weights: Series = (
            np.bincount(self._positions, self._votes.get("weight", self._votes["votes"])) / self.totals
        )

    def groups(self) -> list[Group]:
        """Each attested sense, and its facets if it has several."""
        facets = Counter(group.sense for group in self._vote_spans if group.facet is not None)
        return [group for group in self._vote_spans if group.facet is None or facets[group.sense] > 1]

    def votes(self, group: Group, column: str = "votes") -> Series:
        rows = self._vote_spans.get(group, slice(0))
        return np.bincount(self._positions[rows], self._votes[column][rows], len(self.years)).astype(float)

    def rows_of(self, group: Group) -> Flags:
        """Which rows of the word's votes are the group's."""
        in_group = np.zeros(len(self.row_years), bool)
        in_group[self._vote_spans[group]] = True
        return in_group

    def distinctness(self, group: Group) -> float:
        return float(self._distinctness[group])

    def companions(self, group: Group, first: int, last: int, column: str = "votes") -> dict[str, float]:
        """The votes that each term shares in, in the years from `first` to `last`."""
        rows = self._companion_spans.get(group, slice(0))
        terms, years, votes = (self._companions[name][rows] for name in ("term", "year", column))
        wanted, found = (first <= years) & (years <= last) & (votes > 0), dict[str, float]()
        for term, count in zip(terms[wanted].tolist(), votes[wanted].tolist(), strict=True):
            found[term] = found.get(term, 0) + count
        return found

    def quotes(self, wanted: Flags, near: int, terms: Sequence[str] = ()) -> list[dict[str, Any]]:
        """The clearest of the dozen quotations nearest to a year: those with the leading `terms` come first."""

        def clarity(row: Mapping[str, Any]) -> tuple[float, float]:
            text = row["quote"].lower()
            return sum(1 / rank for rank, term in enumerate(terms, 1) if term in text), row["fit"]

        rows = np.flatnonzero(wanted & (self._votes["sense"] != ""))
        rows = rows[np.argsort(np.abs(self.row_years[rows] - near), kind="stable")[:_NEAREST]]
        nearest = _rows({name: self._votes[name].take(rows) for name in ("year", "doc_id", "quote", "fit")})
        by_document = {row["doc_id"]: row for row in sorted(nearest, key=clarity)}
        chosen = sorted(by_document.values(), key=clarity, reverse=True)[:_QUOTES]
        return [{name: row[name] for name in ("year", "doc_id", "quote")} for row in chosen]


def word_records(tables: Mapping[str, pa.Table]) -> Iterator[WordRecord]:
    """A record for each word that has votes. The TABLES are in the order of `word`, then of `sense` and `facet`."""
    columns = {
        name: {field: _column(field, tables[name][field]) for field in _fields(name, tables[name])} for name in TABLES
    }
    spans = {name: dict(_runs(table.pop("word"))) for name, table in columns.items()}
    for word in spans["votes"]:
        rows = {name: spans[name].get(word, slice(0, 0)) for name in TABLES}
        cut = {name: {field: column[rows[name]] for field, column in columns[name].items()} for name in TABLES}
        yield WordRecord(word, cut)


def _fields(name: str, table: pa.Table) -> list[str]:
    return TABLES[name] + ["weight"] * ("weight" in table.schema.names)


def _column(name: str, values: pa.ChunkedArray) -> Any:
    if name in ("doc_id", "quote") or pa.types.is_list(values.type):
        return values.combine_chunks()
    if pa.types.is_string(values.type):
        forms = Forms.of(values.combine_chunks().fill_null(""))
        return np.array(forms.forms, object)[forms.ids]
    return values.fill_null(0).to_numpy()


def _runs(*columns: NDArray[Any]) -> Iterator[tuple[Any, slice]]:
    bounds = [*np.flatnonzero(changes(*columns)).tolist(), len(columns[0])]
    return ((columns[0][start], slice(start, end)) for start, end in pairwise(bounds))


def _spans(columns: Columns) -> dict[Group, slice]:
    senses, facets = columns["sense"], columns["facet"]
    spans = {Group(sense): rows for sense, rows in _runs(senses) if sense}
    return spans | {Group(sense, int(facets[rows.start])): rows for sense, rows in _runs(senses, facets) if sense}


def _rows(columns: Columns) -> Iterator[dict[str, Any]]:
    return (
        dict(zip(columns, row, strict=True))
        for row in zip(*(column.tolist() for column in columns.values()), strict=True)
    )
