"""Tracking as published: clusters to units and paths, word by word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from wsc_spark.senses.published.clusters import Cluster
from wsc_spark.senses.published.paths import build_paths, path_rows, restrict_paths
from wsc_spark.senses.published.similarity import TermScores
from wsc_spark.senses.published.units import Unit, build_units
from wsc_spark.settings import TrackSettings

Rows = list[dict[str, Any]]


def track(
    words: Sequence[str], clusters: Sequence[Cluster], settings: TrackSettings, taxonomy: dict[str, Any] | None
) -> Iterator[dict[str, Rows]]:
    """Each word's rows of `units` and `paths`. `clusters` has all those of the words. Lin needs the `taxonomy`."""
    by_word: dict[str, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        for member in cluster.curvatures:
            by_word[member].append(cluster)
    scores = TermScores(by_word, settings, taxonomy)
    for word in words:
        word_clusters = by_word[word]
        if len({cluster.slice for cluster in word_clusters}) < settings.min_clusters:
            continue
        similarity = scores.similarity(word, (term for cluster in word_clusters for term in cluster.curvatures))
        units = build_units(word_clusters, similarity, settings)
        kept = [unit for unit in units if len(unit.clusters) >= settings.min_clusters]
        paths = restrict_paths(build_paths(units, similarity, settings.alpha), kept)
        unit_ids = [[unit.id(word) for unit in path] for path in paths]
        yield {"units": [_unit_row(word, unit) for unit in kept], "paths": path_rows(word, unit_ids)}


def _unit_row(word: str, unit: Unit) -> dict[str, Any]:
    return {
        "word": word,
        "unit_id": unit.id(word),
        "cluster_ids": [cluster.id for cluster in unit.clusters],
        "first": unit.first,
        "last": unit.last,
        "representative": unit.ranked(unit.representative),
    }
