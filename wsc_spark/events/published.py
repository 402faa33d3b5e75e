"""Events as the 2017 paper's section 5.1 reads them off units and paths, untested."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

from wsc_spark.senses.published.clusters import Cluster
from wsc_spark.senses.published.units import Unit
from wsc_spark.settings import EventSettings, TrackSettings

Event = dict[str, Any]


def word_events(
    word: str,
    units: Mapping[str, Sequence[Cluster]],
    paths: Sequence[Sequence[str]],
    there_at_start: bool,
    tracking: TrackSettings,
    settings: EventSettings,
) -> list[Event]:
    """`units` maps a unit's id to its clusters. If the word was `there_at_start`, so was its first sense."""
    first = {unit_id: clusters[0].slice for unit_id, clusters in units.items()}
    in_old_path = {unit_id for path in paths for unit_id in path if first[path[0]] < first[unit_id]}
    earliest = min(first.values())
    events = []
    for unit_id, clusters in units.items():
        unit, changes = _replay(word, clusters, tracking, settings)
        if unit.first > earliest or not there_at_start:
            kind = "new_related" if unit_id in in_old_path else "new_unrelated"
            # The first cluster's terms: the final representative would date later ones too early.
            changes.insert(0, (kind, unit.first, clusters[0].curvatures.keys() - {word}))
        for kind, year, terms in changes:
            needed = min(len(terms), settings.min_terms)
            support = sum(len(cluster.curvatures.keys() & terms) >= needed for cluster in clusters)
            event = {"word": word, "sense": unit_id, "type": kind, "year": year, "evidence": "clusters"}
            events.append(event | {"terms": unit.ranked(terms), "support": support})
    return sorted(events, key=lambda event: event["year"])


def _replay(
    word: str, clusters: Sequence[Cluster], tracking: TrackSettings, settings: EventSettings
) -> tuple[Unit, list[tuple[str, int, Set[str]]]]:
    """Build the unit again, comparing each cluster with the representative that it joined."""
    first_seen = {term: cluster.slice for cluster in reversed(clusters) for term in cluster.curvatures}
    last_seen = {term: cluster.slice for cluster in clusters for term in cluster.curvatures}
    unit = Unit(clusters[0])
    changes: list[tuple[str, int, Set[str]]] = []
    for cluster in clusters[1:]:
        # A curved term stays in the representative for good, but it is lost only once.
        before = {term for term in unit.representative if last_seen[term] >= unit.last} - {word}
        now = cluster.curvatures.keys() - {word}
        gained = {term for term in now if first_seen[term] == cluster.slice}
        lost = {term for term in before if last_seen[term] < cluster.slice}
        if len(now) >= len(before) and _enough(gained, now, settings):
            changes.append(("broadening", cluster.slice, gained))
        if len(now) <= len(before) and _enough(lost, before, settings):
            changes.append(("narrowing", cluster.slice, lost))
        unit.add(cluster, tracking)
    return unit, changes


def _enough(changed: Set[str], among: Set[str], settings: EventSettings) -> bool:
    return len(changed) >= max(settings.min_terms, settings.min_share * len(among))
