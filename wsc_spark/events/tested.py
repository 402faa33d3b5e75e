"""The events stage for pooled senses: test every word, then control false discoveries over all of them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.events.archive import Archive
from wsc_spark.events.breaks import breaks
from wsc_spark.events.change_point import q_values
from wsc_spark.events.naming import NameChoices, name_choices, name_senses
from wsc_spark.events.new_words import new_word
from wsc_spark.events.sense_changes import Event, sense_changes
from wsc_spark.events.word_record import word_records
from wsc_spark.settings import EventSettings

_SURE_DIGITS = 6  # a q-value below one in a million adds no more to an event's rank


@dataclass
class Candidates:
    """What the tests found in some words, before it is known how many were tested in all."""

    changes: list[Event] = field(default_factory=list)
    new_words: list[Event] = field(default_factory=list)
    senses: list[NameChoices] = field(default_factory=list)
    tests: int = 0
    words: int = 0


def find_candidates(tables: Mapping[str, pa.Table], archive: Archive, settings: EventSettings) -> Candidates:
    found = Candidates()
    for record in word_records(tables):
        changes, tests = sense_changes(record, archive, settings)
        arrival = list(filter(None, [new_word(record, archive)]))
        for event in changes + arrival:
            event["cluster_ids"] = record.units[event["sense"]]["cluster_ids"]
        found.changes += changes
        found.new_words += arrival
        found.senses += name_choices(record)
        found.tests += tests
        found.words += 1
    return found


def select_events(
    parts: Iterable[Candidates], archive: Archive, clusters: pa.Table, settings: EventSettings
) -> dict[str, list[dict[str, Any]]]:
    """The rows of `events`, `breaks` and `senses`."""
    whole = Candidates()
    for part in parts:
        for name, found in vars(part).items():
            vars(whole)[name] += found
    # Two families: thousands of plainly new words would lower the bar for changes of sense.
    events = _discoveries(whole.changes, whole.tests, settings) + _discoveries(whole.new_words, whole.words, settings)
    events.sort(key=lambda event: (event["word"], event["year"], event["sense"], event["type"]))
    found = breaks(events, sorted(archive.documents), settings.min_break_words)
    broken = {row["year"] for row in found}
    wanted = pa.array({name for event in events for name in event["cluster_ids"]}, pa.string())
    clusters = clusters.select(["cluster_id", "slice", "members"]).filter(pc.is_in(clusters["cluster_id"], wanted))
    rows = {name: number for number, name in enumerate(clusters["cluster_id"].to_pylist())}
    for event in events:
        event["first_cluster"] = _first_cluster(event, clusters, rows)
        event["at_break"], event["evidence"] = event["year"] in broken, "lists"
        event["strength"] = _strength(event)
    return {"events": events, "breaks": found, "senses": name_senses(whole.senses)}


def _first_cluster(event: Event, clusters: pa.Table, rows: Mapping[str, int]) -> int | None:
    """The first slice in which a cluster of the sense has two of the event's terms."""
    terms, members = set(event["terms"]), clusters["members"]
    sense_rows = (rows[name] for name in event["cluster_ids"] if name in rows)
    return next(
        (clusters["slice"][row].as_py() for row in sense_rows if len(terms.intersection(members[row].as_py())) > 1),
        None,
    )


def _discoveries(candidates: list[Event], tests: int, settings: EventSettings) -> list[Event]:
    q = q_values(np.array([event["p"] for event in candidates]), tests).tolist()
    return [
        event | {"q_value": float(f"{value:.3g}")}
        for event, value in zip(candidates, q, strict=True)
        if value <= settings.false_discovery_rate
    ]


def _strength(event: Event) -> float:
    """For ranking. Terms unlike the word's others suggest a change of sense, and like ones a change of topic."""
    sureness = min(1.0, -math.log10(max(event["q_value"], 1e-300)) / _SURE_DIGITS)
    purity = abs(event["effect"]) / max(event["share_before"], event["share_after"], 1e-9)
    return round(float(event.get("distinctness", 1.0) ** 2 * math.sqrt(abs(event["effect"])) * purity * sureness), 4)
