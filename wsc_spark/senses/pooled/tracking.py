"""The track stage for pooled senses: each word's units come from its neighbourhood over all years."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wsc_spark.senses.pooled.senses import Sense, induce
from wsc_spark.senses.pooled.vectors import TermVectors, calibrate
from wsc_spark.senses.published.clusters import Members
from wsc_spark.senses.published.paths import build_paths, path_rows
from wsc_spark.settings import TrackSettings

Rows = list[dict[str, Any]]
_REPRESENTATIVE = 15  # terms


@dataclass(frozen=True, eq=False)
class PooledUnit:
    name: str
    representative: frozenset[str]
    sense: Sense


class PooledTracker:
    """It holds arrays and little else, so that other processes can have it cheaply."""

    def __init__(self, neighbours: pa.Table, settings: TrackSettings) -> None:
        """`neighbours` is that table, in its order."""
        self._settings = settings
        self._terms = pc.unique(pa.chunked_array([*neighbours["word"].chunks, *neighbours["term"].chunks], pa.string()))
        self._terms = self._terms.sort()
        words, self._neighbour = (pc.index_in(neighbours[name], self._terms).to_numpy() for name in ("word", "term"))
        self._documents = neighbours["documents"].to_numpy().astype(float)
        self._first, self._last = neighbours["first"].to_numpy(), neighbours["last"].to_numpy()
        self._bounds = np.searchsorted(words, np.arange(len(self._terms) + 1))
        counts = sparse.csr_matrix((self._documents, (words, self._neighbour)), (len(self._terms),) * 2)
        self._vectors = TermVectors(counts, settings.dimensions)
        self._frequent = np.unique(words[neighbours["word_documents"].to_numpy() >= settings.min_word_documents])
        quantiles = settings.facet_quantile, settings.sense_quantile, settings.path_quantile
        self.calibration = calibrate(self._vectors.of(self._frequent), *quantiles)

    def words(self) -> list[str]:
        """Those to be tracked, in the order of the alphabet."""
        frequent = self._terms.take(self._frequent).to_pylist()
        return [word for word in frequent if not self._settings.words or word in self._settings.words]

    def track(self, words: Sequence[str], clusters: pa.Table) -> Iterator[dict[str, Rows]]:
        """Each word's rows of `units`, `paths` and `facets`. `clusters` has rows of that table."""
        members = Members(clusters, self._terms)
        for index in pc.index_in(pa.array(words, pa.string()), self._terms).to_pylist():
            yield self._word(index, members)

    def _word(self, index: int, members: Members) -> dict[str, Rows]:
        word, own = self._terms[index].as_py(), slice(self._bounds[index], self._bounds[index + 1])
        terms = self._terms.take(self._neighbour[own]).to_pylist()
        first, last = self._first[own].tolist(), self._last[own].tolist()
        vectors = self._vectors.of(self._neighbour[own], without=index)
        senses = induce(vectors, self._documents[own], self.calibration, self._settings)
        units, rows = [], []
        for sense in senses:
            # The earliest of the commonest terms: a later year seldom displaces it.
            year, anchor = min((first[term], terms[term]) for term in sense.core[:3])
            representative = [terms[term] for term in sense.core[:_REPRESENTATIVE]]
            cues = [term for facet in sense.facets for term in facet.cues.tolist()]
            units.append(PooledUnit(f"{word}@{year}-{anchor}", frozenset(representative), sense))
            rows.append(
                {
                    "word": word,
                    "unit_id": units[-1].name,
                    "first": min((first[term] for term in cues), default=year),
                    "last": max((last[term] for term in cues), default=year),
                    "representative": representative,
                    "distinctness": sense.distinctness,
                }
            )
        order = sorted(range(len(rows)), key=lambda number: (rows[number]["first"], rows[number]["unit_id"]))
        units, rows = [units[number] for number in order], [rows[number] for number in order]
        cued = [self._neighbour[own][np.concatenate([facet.cues for facet in unit.sense.facets])] for unit in units]
        for row, cluster_ids in zip(rows, members.assign_to_units(index, cued), strict=True):
            row["cluster_ids"] = cluster_ids
        centres = {unit.representative: vectors[unit.sense.core[:_REPRESENTATIVE]].mean(axis=0) for unit in units}
        # The product of two centres is the mean cosine between the representatives' terms.
        paths = build_paths(units, lambda a, b: round(float(centres[a] @ centres[b]), 6), self.calibration.related)
        facets = [
            {
                "word": word,
                "sense": unit.name,
                "facet": number,
                "cues": [terms[term] for term in facet.cues.tolist()],
                "weights": facet.weights.tolist(),
                "distinctness": facet.distinctness,
            }
            for unit in units
            for number, facet in enumerate(unit.sense.facets)
        ]
        return {
            "units": rows,
            "paths": path_rows(word, [[unit.name for unit in path] for path in paths]),
            "facets": facets,
        }
