"""The track stage for pooled senses: each word's units come from its neighbourhood over all years."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wsc_spark.settings import TrackSettings
from wsc_spark.track.clusters import Cluster
from wsc_spark.track.paths import build_paths, path_rows
from wsc_spark.track.senses import Sense, induce
from wsc_spark.track.vectors import TermVectors, calibrate

Rows = list[dict[str, Any]]
_REPRESENTATIVE = 15  # terms


@dataclass(frozen=True, eq=False)
class PooledUnit:
    name: str
    representative: frozenset[str]
    sense: Sense


class PooledTracker:
    def __init__(self, neighbours: pa.Table, clusters: Sequence[Cluster], settings: TrackSettings) -> None:
        """`neighbours` is that table, in its order."""
        self._settings = settings
        self._terms: list[str] = sorted(
            {*pc.unique(neighbours["word"]).to_pylist(), *pc.unique(neighbours["term"]).to_pylist()}
        )
        self._index = {term: index for index, term in enumerate(self._terms)}
        known = pa.array(self._terms, pa.string())
        words, self._neighbour = (pc.index_in(neighbours[name], known).to_numpy() for name in ("word", "term"))
        self._documents = neighbours["documents"].to_numpy().astype(float)
        self._first, self._last = neighbours["first"].to_numpy(), neighbours["last"].to_numpy()
        self._bounds = np.searchsorted(words, np.arange(len(known) + 1))
        counts = sparse.csr_matrix((self._documents, (words, self._neighbour)), (len(known), len(known)))
        self._vectors = TermVectors(counts, settings.dimensions)
        self._frequent = np.unique(words[neighbours["word_documents"].to_numpy() >= settings.min_word_documents])
        quantiles = settings.facet_quantile, settings.sense_quantile, settings.path_quantile
        self.calibration = calibrate(self._vectors.of(self._frequent), *quantiles)
        self._clusters: dict[str, list[Cluster]] = defaultdict(list)
        for cluster in clusters:
            for member in cluster.curvatures:
                self._clusters[member].append(cluster)

    def track(self) -> Iterator[dict[str, Rows]]:
        """Each word's rows of `units`, `paths` and `facets`, in the order of the alphabet."""
        for index in self._frequent.tolist():
            if not self._settings.words or self._terms[index] in self._settings.words:
                yield self._word(index)

    def _word(self, index: int) -> dict[str, Rows]:
        word, own = self._terms[index], slice(self._bounds[index], self._bounds[index + 1])
        terms = [self._terms[term] for term in self._neighbour[own].tolist()]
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
        for row, cluster_ids in zip(rows, self._shared_out(word, terms, units), strict=True):
            row["cluster_ids"] = cluster_ids
        centres = {unit.representative: vectors[unit.sense.core[:_REPRESENTATIVE]].mean(axis=0) for unit in units}
        # The product of two centres is the mean cosine between the representatives' terms.
        paths = build_paths(units, lambda a, b: round(float(centres[a] @ centres[b]), 6), self.calibration.related)
        facets = [
            {
                "word": word,
                "sense": unit.name,
                "facet": number,
                "cues": [terms[term] for term in facet.cues],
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

    def _shared_out(self, word: str, terms: list[str], units: list[PooledUnit]) -> list[list[str]]:
        """Each of the word's clusters goes to the unit that has most of its members as cues, if two or more."""
        cues = [{terms[term] for facet in unit.sense.facets for term in facet.cues} for unit in units]
        shares: list[list[str]] = [[] for _ in units]
        for cluster in self._clusters.get(word, ()):
            overlaps = [len(own & cluster.curvatures.keys()) for own in cues]
            if max(overlaps, default=0) > 1:
                shares[overlaps.index(max(overlaps))].append(cluster.id)
        return shares
