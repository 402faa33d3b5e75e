"""A sense's share through time, as a line of bars."""

from collections.abc import Mapping, Sequence
from typing import Any

from wsc_spark.progress import counted
from wsc_spark.workspace.reader import Workspace

Row = Mapping[str, Any]
_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS = 40
_THIN = 3  # documents, below which a period's share means little


class Timeline:
    def __init__(self, workspace: Workspace, votes: Sequence[Row], column: str = "votes") -> None:
        years = list(workspace.manifest.by_year("ingest", "documents"))
        self._first, self._last, self._column = years[0], years[-1], column
        self._width = -(-(self._last - self._first + 1) // _COLUMNS)
        self._totals = self._binned(votes)
        self.legend = (
            f"A bar is the sense's share of the word's documents in {counted(self._width, 'year')}; "
            f"_ is none, and · is under {_THIN} documents to go by."
        )

    def __call__(self, votes: Sequence[Row]) -> str:
        bars = (
            "·" if total < _THIN - 1e-6 else _BARS[min(int(own / total * len(_BARS)), len(_BARS) - 1)] if own else "_"
            for own, total in zip(self._binned(votes), self._totals, strict=True)
        )
        return f"{self._first} {''.join(bars)} {self._last}"

    def _binned(self, votes: Sequence[Row]) -> list[float]:
        bins = [0.0] * ((self._last - self._first) // self._width + 1)
        for row in votes:
            if self._first <= row["year"] <= self._last:
                bins[(row["year"] - self._first) // self._width] += row[self._column]
        return bins
