"""A sense's share through time, as a line of bars."""

import math

from wsc_spark.common.progress import counted
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.senses.model import ByYear

_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS = 40
_THIN = 3  # documents, below which a period's share means little


class Timeline:
    def __init__(self, manifest: Manifest, word_documents: ByYear) -> None:
        years = list(manifest.by_year("ingest", "documents"))
        self._first, self._last = years[0], years[-1]
        self._width = math.ceil((self._last - self._first + 1) / _COLUMNS)
        self._totals = self._by_period(word_documents)
        self.legend = (
            f"A bar is the sense's share of the word's documents in {counted(self._width, 'year')}; "
            f"_ is none, and · is under {_THIN} documents to go by."
        )

    def __call__(self, sense_documents: ByYear) -> str:
        return f"{self._first} {''.join(map(_bar, self._by_period(sense_documents), self._totals))} {self._last}"

    def _by_period(self, documents: ByYear) -> list[float]:
        periods = [0.0] * ((self._last - self._first) // self._width + 1)
        for year, count in documents.items():
            if self._first <= year <= self._last:
                periods[(year - self._first) // self._width] += count
        return periods


def _bar(documents: float, total: float) -> str:
    if total < _THIN - 1e-6:
        return "·"
    return _BARS[min(int(documents / total * len(_BARS) + 1e-6), len(_BARS) - 1)] if documents else "_"
