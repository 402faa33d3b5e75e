"""The events stage for pooled senses: test every word, then control false discoveries over all of them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from wsc_spark.events.archive import Archive
from wsc_spark.events.breaks import breaks
from wsc_spark.events.change_point import q_values
from wsc_spark.events.new_words import new_word
from wsc_spark.events.sense_changes import Event, sense_changes
from wsc_spark.events.word_record import WordRecord
from wsc_spark.settings import EventSettings
from wsc_spark.track.clusters import Cluster


def tested_events(
    records: Iterable[WordRecord], archive: Archive, clusters: Mapping[str, Cluster], settings: EventSettings
) -> dict[str, list[dict[str, Any]]]:
    """The rows of `events` and `breaks`."""
    changes, new_words, tests, words = list[Event](), list[Event](), 0, 0
    for record in records:
        own, own_tests = sense_changes(record, archive, settings)
        arrival = list(filter(None, [new_word(record, archive)]))
        for event in own + arrival:
            event["first_cluster"] = _first_cluster(event, record, clusters)
        changes += own
        new_words += arrival
        tests += own_tests
        words += 1
    # Two families: thousands of plainly new words would lower the bar for changes of sense.
    events = _discoveries(changes, tests, settings) + _discoveries(new_words, words, settings)
    events.sort(key=lambda event: (event["word"], event["year"], event["sense"], event["type"]))
    found = breaks(events, sorted(archive.documents), settings.min_break_words)
    broken = {row["year"] for row in found}
    for event in events:
        event["at_break"] = event["year"] in broken
        event["strength"] = _strength(event)
    return {"events": events, "breaks": found}


def _first_cluster(event: Event, record: WordRecord, clusters: Mapping[str, Cluster]) -> int | None:
    """The first slice in which a cluster of the sense has two of the event's terms."""
    own = (clusters[name] for name in record.units[event["sense"]]["cluster_ids"] if name in clusters)
    return min((cluster.slice for cluster in own if len(cluster.curvatures.keys() & event["terms"]) > 1), default=None)


def _discoveries(candidates: list[Event], tests: int, settings: EventSettings) -> list[Event]:
    q = q_values(np.array([event["p"] for event in candidates]), tests).tolist()
    return [
        event | {"q_value": float(f"{value:.3g}")}
        for event, value in zip(candidates, q, strict=True)
        if value <= settings.false_discovery_rate
    ]


def _strength(event: Event) -> float:
    """For ranking. Terms unlike the word's others suggest a change of sense, and like ones a change of topic."""
    sureness = min(1.0, -math.log10(max(event["q_value"], 1e-300)) / 6)
    purity = abs(event["effect"]) / max(event["share_before"], event["share_after"], 1e-9)
    return round(float(event.get("distinctness", 1.0) ** 2 * math.sqrt(abs(event["effect"])) * purity * sureness), 4)
