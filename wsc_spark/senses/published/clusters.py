"""Clusters as tracking sees them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Ints, bounds_of, distinct, spans


@dataclass(frozen=True, eq=False)
class Cluster:
    slice: int
    id: str
    curvatures: dict[str, float]  # by member; 0 where the tool that made the cluster gave none


def from_rows(rows: Iterable[Mapping[str, Any]]) -> list[Cluster]:
    """The rows of the `clusters` table, in time order."""
    clusters = []
    for row in rows:
        curvatures = row["curvatures"] or [0.0] * len(row["members"])
        clusters.append(Cluster(row["slice"], row["cluster_id"], dict(zip(row["members"], curvatures, strict=True))))
    return sorted(clusters, key=lambda cluster: (cluster.slice, cluster.id))


def clusters_with_words(clusters: pa.Table, words: Sequence[str]) -> pa.Table:
    """The clusters that have any of these words."""
    members = clusters["members"].combine_chunks()
    held = pc.is_in(members.flatten(), pa.array(words, pa.string())).to_numpy(False)
    return clusters.take(distinct(pc.list_parent_indices(members).to_numpy()[np.flatnonzero(held)]))


class Members:
    """Clusters' members, by their numbers among some `terms`."""

    def __init__(self, clusters: pa.Table, terms: pa.Array) -> None:
        members, self._ids = clusters["members"].combine_chunks(), clusters["cluster_id"].combine_chunks()
        self._terms = pc.index_in(members.flatten(), terms).fill_null(len(terms)).to_numpy()
        self._bounds = bounds_of(pc.list_value_length(members).to_numpy())
        self._by_term = pc.list_parent_indices(members).to_numpy()[np.argsort(self._terms, kind="stable")]
        self._term_bounds = bounds_of(np.bincount(self._terms, minlength=len(terms)))

    def assign_to_units(self, word: int, unit_terms: Sequence[Ints]) -> list[list[str]]:
        """Each of the word's clusters goes to the unit whose terms have most of its members, if two or more.

        >>> terms = pa.array(["bank", "loan", "money", "river", "shore"])
        >>> clusters = pa.table({"cluster_id": ["a"], "members": [["bank", "river", "shore"]]})
        >>> Members(clusters, terms).assign_to_units(0, [np.array([1, 2]), np.array([3, 4])])
        [[], ['a']]
        """
        clusters = self._by_term[self._term_bounds[word] : self._term_bounds[word + 1]]
        if not len(clusters) or not unit_terms:
            return [[] for _ in unit_terms]
        owners, places = spans(self._bounds[clusters], self._bounds[clusters + 1] - self._bounds[clusters])
        members = self._terms[places]
        # (units, clusters): how many members each unit has of each cluster
        overlaps = np.array([np.bincount(owners, np.isin(members, terms, kind="table")) for terms in unit_terms])
        nearest = np.where(overlaps.max(axis=0) > 1, overlaps.argmax(axis=0), -1)
        return [self._ids.take(clusters[nearest == unit]).to_pylist() for unit in range(len(unit_terms))]
