"""Clusters as tracking sees them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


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
