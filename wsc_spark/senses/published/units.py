"""Units: a word's clusters that stand for one sense over time (2017, section 4.2)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, groupby

import numpy as np

from wsc_spark.senses.published.clusters import Cluster
from wsc_spark.senses.published.similarity import Similarity
from wsc_spark.settings import TrackSettings

_FEW_UNITS = 40


class Unit:
    def __init__(self, cluster: Cluster) -> None:
        self.clusters = [cluster]
        self.representative = frozenset(cluster.curvatures)
        self._participation = Counter(self.representative)
        self._curvature = dict(cluster.curvatures)

    @property
    def first(self) -> int:
        return self.clusters[0].slice

    @property
    def last(self) -> int:
        return self.clusters[-1].slice

    def id(self, word: str) -> str:
        """Made of the word and the earliest cluster, so later years leave it alone."""
        return f"{word}@{self.clusters[0].id}"

    def add(self, cluster: Cluster, settings: TrackSettings) -> None:
        self.clusters.append(cluster)
        self._participation.update(cluster.curvatures.keys())
        for term, curvature in cluster.curvatures.items():
            self._curvature[term] = max(curvature, self._curvature.get(term, 0.0))
        self.representative = frozenset(
            term
            for term, count in self._participation.items()
            if _represents(self._curvature[term], count / len(self.clusters), settings)
        )

    def ranked(self, terms: Iterable[str]) -> list[str]:
        """Those in most of the unit's clusters first, then the most curved."""
        return sorted(terms, key=lambda term: (-self._participation[term], -self._curvature[term], term))


def _represents(curvature: float, participation: float, settings: TrackSettings) -> bool:
    """The three rules of section 5.2."""
    return (
        curvature >= settings.high_curvature
        or participation >= settings.high_participation
        or (curvature >= settings.joint_curvature and participation >= settings.joint_participation)
    )


def build_units(clusters: Sequence[Cluster], similarity: Similarity, settings: TrackSettings) -> list[Unit]:
    """Merge each slice's clusters, one to one, into the units so far. `clusters` are in time order."""
    units: list[Unit] = []
    for _, of_slice in groupby(clusters, key=lambda cluster: cluster.slice):
        singles = [Unit(cluster) for cluster in of_slice]
        merged: set[Unit] = set()
        for unit, single in _ranked_pairs(units, singles, similarity, settings):
            if unit not in merged and single not in merged:
                unit.add(single.clusters[0], settings)
                merged |= {unit, single}
        units += [single for single in singles if single not in merged]
    return units


def _ranked_pairs(
    units: list[Unit], singles: list[Unit], similarity: Similarity, settings: TrackSettings
) -> list[tuple[Unit, Unit]]:
    """The pairs whose normalised similarity passes alpha, best first."""
    singles = _not_like_too_many(units, singles, similarity, settings.alpha)
    scores = similarity(_representatives(singles), _representatives(units))
    totals = scores.sum(axis=1, keepdims=True)
    normalised = (scores / np.where(totals > 0, totals, 1)).round(9)
    passing = np.argwhere((scores > settings.min_similarity) & (normalised > settings.alpha)).tolist()
    passing.sort(key=lambda pair: (normalised[*pair], scores[*pair], units[pair[1]].last), reverse=True)
    return [(units[unit], singles[single]) for single, unit in passing]


def _not_like_too_many(units: list[Unit], singles: list[Unit], similarity: Similarity, alpha: float) -> list[Unit]:
    """No score is above 1, so one whose scores with a few units add up to over 1 / alpha can pass with none.

    That is most of a common word's, which would else be compared with thousands of units each.
    """
    few = _FEW_UNITS
    while singles and few < len(units):
        totals = similarity(_representatives(singles), _representatives(units[:few])).sum(axis=1)
        singles = list(compress(singles, totals * alpha <= 1))
        few *= 4
    return singles


def _representatives(units: list[Unit]) -> list[frozenset[str]]:
    return [unit.representative for unit in units]
