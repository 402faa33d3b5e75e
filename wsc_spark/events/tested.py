"""Test every examined word, then control false discoveries over all of them, and rank what is left."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row, group_rows
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.events.archive import Archive
from wsc_spark.events.breaks import breaks
from wsc_spark.events.new_words import arrivals, unmentioned
from wsc_spark.events.ranking import clean_share, strength_of
from wsc_spark.events.sense_changes import Event, sense_changes
from wsc_spark.events.word_record import WordRecord
from wsc_spark.senses.change_point import q_values
from wsc_spark.settings import EventSettings, Settings

TABLES = ("senses", "use_groups", "uses", "vectors", "screen")
_TESTED_COLUMNS = ["word", "sense", "doc_id", "year", "quote", "doc_key", "weight", "facet", "vector", "fields"]
_SAME_CHANGE = 5  # years within which two steps of one sense, in one direction, are one change


@dataclass
class Candidates:
    """What the tests found in some words, before it is known how many were tested in all."""

    changes: list[Event] = field(default_factory=list)
    tests: int = 0
    by_word: list[Row] = field(default_factory=list)  # rows of `tests`, from which one word can be tested again


def read_tables(workspace: Workspace, words: Sequence[str]) -> dict[str, list[Row]]:
    """TABLES from the first of some words to the last, with the uses and vectors of only those that are tested."""
    tables = {name: workspace.between(name, words[0], words[-1]) for name in TABLES}
    tables["uses"] = tables["uses"].select(_TESTED_COLUMNS)
    for name in ("uses", "vectors"):
        tables[name] = tables[name].filter(pc.is_in(tables[name]["word"], tables["use_groups"]["word"].unique()))
    return {name: table.to_pylist() for name, table in tables.items()}


def find_candidates(
    tables: Mapping[str, Sequence[Row]], archive: Archive, settings: Settings, vouched: Container[str] = ()
) -> Candidates:
    """`tables` has some words' rows of TABLES."""
    found = Candidates()
    senses, groups, uses, vectors, screened = (group_rows(tables[name], "word") for name in TABLES)
    for word in senses:
        changes, tests = list[Event](), 0
        if groups[word]:
            by_key = {row["key"]: row["vector"] for row in vectors[word]}
            record = WordRecord(senses[word], groups[word], uses[word], by_key, vouched)
            changes, tests = sense_changes(record, archive, settings)
        found.changes += [event | {"clean": clean_share(screened[word][0])} for event in changes]
        found.tests += max(tests, 1)  # the screen looked at dates too, so a word that it let go counts as tested
        found.by_word.append({"word": word, "tests": max(tests, 1), "p_values": [event["p"] for event in changes]})
    return found


def candidate_rows(
    workspace: Workspace, settings: Settings, tables: Mapping[str, Sequence[Row]]
) -> dict[str, list[Row]]:
    """One word's rows of `candidates` and `tests`, from its rows of the others."""
    archive = Archive.of(workspace.manifest)
    found, new_words = find_candidates(tables, archive, settings), list(arrivals(tables, archive))
    return {"candidates": [*found.changes, *unmentioned(workspace, new_words)], "tests": found.by_word}


def select_events(
    parts: Iterable[Candidates], new_words: Candidates, archive: Archive, settings: EventSettings
) -> dict[str, list[Row]]:
    """The rows of `events` and `breaks`."""
    whole = Candidates()
    for part in parts:
        whole.changes += part.changes
        whole.tests += part.tests
    # Two families: thousands of plainly new words would lower the bar for changes of sense.
    events = [*_drop_duplicate_steps(_discoveries(whole, settings)), *_discoveries(new_words, settings)]
    events.sort(key=event_order)
    found = breaks(events, sorted(archive.documents), settings.min_break_words)
    return {"events": _ranked(events, found), "breaks": found}


def select_again(
    word: Candidates, others: Sequence[Row], known_breaks: Sequence[Row], settings: EventSettings
) -> list[Event]:
    """One word's events, at the false discovery rate of the whole archive. `others` are the rest's rows of `tests`."""
    whole = Candidates([*word.changes, *({"p": p} for row in others for p in row["p_values"])])
    whole.tests = word.tests + sum(row["tests"] for row in others)
    found = [event for event in _discoveries(whole, settings) if "word" in event]
    return _ranked(sorted(_drop_duplicate_steps(found), key=event_order), known_breaks)


def event_order(event: Event) -> tuple[str, int, str, str, int]:
    return event["word"], event["year"], event["sense"], event["type"], event["facet"] or 0


def _ranked(events: list[Event], known_breaks: Sequence[Row]) -> list[Event]:
    for event in events:
        event["at_break"] = any(event["year_from"] <= row["year"] <= event["year_to"] for row in known_breaks)
        event["evidence"], event["strength"] = "uses", strength_of(event)
    return events


def _discoveries(candidates: Candidates, settings: EventSettings) -> list[Event]:
    q = q_values(np.array([event["p"] for event in candidates.changes]), candidates.tests).tolist()
    return [
        event | {"q_value": float(f"{value:.3g}")}
        for event, value in zip(candidates.changes, q, strict=True)
        if value <= settings.false_discovery_rate
    ]


def _drop_duplicate_steps(events: Sequence[Event]) -> Iterator[Event]:
    for of_sense in group_rows(events, "sense").values():
        kept: list[Event] = []
        for event in sorted(of_sense, key=_precedence):
            if not any(_is_same_change(event, other) for other in kept):
                kept.append(event)
        yield from kept


def _precedence(event: Event) -> tuple[bool, bool, float, float]:
    """A change of sense speaks for a shift of topic, and a new or lost sense for its facets. Else the stronger does."""
    return event["type"] == "topic_shift", event["type"] in ("broadening", "narrowing"), -strength_of(event), event["p"]


def _is_same_change(event: Event, other: Event) -> bool:
    gap = max(event["year_from"], other["year_from"]) - min(event["year_to"], other["year_to"])
    return (event["effect"] > 0) == (other["effect"] > 0) and bool(gap <= _SAME_CHANGE)
