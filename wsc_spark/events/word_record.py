"""One word's counts, as arrays over the years in which it is listed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wsc_spark.events.change_point import Series

Row = Mapping[str, Any]
TABLES = ("units", "paths", "facets", "votes", "companions", "occurrences")
_QUOTES = 3


@dataclass(frozen=True)
class Group:
    """A sense, or with a `facet` number one facet of it."""

    sense: str
    facet: int | None = None

    def holds(self, row: Row) -> bool:
        return row["sense"] == self.sense and self.facet in (None, row["facet"])


class WordRecord:
    """`tables` has the word's rows of each of TABLES."""

    def __init__(self, word: str, tables: Mapping[str, Sequence[Row]]) -> None:
        self.word = word
        self.tables = tables
        self.units = {unit["unit_id"]: unit for unit in tables["units"]}
        self.years: list[int] = sorted({row["year"] for row in tables["votes"]})
        self._position = {year: position for position, year in enumerate(self.years)}
        self._votes: dict[Group, list[Row]] = {}
        for row in tables["votes"]:
            if row["sense"]:
                for group in (Group(row["sense"]), Group(row["sense"], row["facet"])):
                    self._votes.setdefault(group, []).append(row)
        self.totals = self._series(tables["votes"], "votes")

    def groups(self) -> list[Group]:
        """Each attested sense, and its facets if it has several."""
        facets = Counter(group.sense for group in self._votes if group.facet is not None)
        return [group for group in self._votes if group.facet is None or facets[group.sense] > 1]

    def votes(self, group: Group, column: str = "votes") -> Series:
        return self._series(self._votes.get(group, ()), column)

    def distinctness(self, group: Group) -> float:
        rows = [self.units[group.sense]] if group.facet is None else filter(group.holds, self.tables["facets"])
        return float(next(iter(rows))["distinctness"])

    def companions(self, group: Group, first: int, last: int, column: str = "votes") -> dict[str, float]:
        """The votes that each term shares in, in the years from `first` to `last`."""
        found: dict[str, float] = {}
        for row in self.tables["companions"]:
            if first <= row["year"] <= last and group.holds(row) and row[column]:
                found[row["term"]] = found.get(row["term"], 0) + row[column]
        return found

    def quotes(self, wanted: Callable[[Row], bool], near: int, terms: Sequence[str] = ()) -> list[dict[str, Any]]:
        """The clearest of the dozen quotations nearest to a year: those with the leading `terms` come first."""

        def clarity(row: Row) -> tuple[float, float]:
            text = row["quote"].lower()
            return sum(1 / rank for rank, term in enumerate(terms, 1) if term in text), row["fit"]

        rows = [row for row in self.tables["votes"] if row["sense"] and wanted(row)]
        rows.sort(key=lambda row: abs(row["year"] - near))
        by_document = {row["doc_id"]: row for row in sorted(rows[:12], key=clarity)}
        chosen = sorted(by_document.values(), key=clarity, reverse=True)[:_QUOTES]
        return [{name: row[name] for name in ("year", "doc_id", "quote")} for row in chosen]

    def _series(self, rows: Sequence[Row], column: str) -> Series:
        series = np.zeros(len(self.years))
        for row in rows:
            series[self._position[row["year"]]] += row[column]
        return series
