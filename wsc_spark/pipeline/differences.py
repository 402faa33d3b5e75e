"""What an update changed for those who cite the workspace: its years, settings, findings and sense ids."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row, group_rows
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import WorkspaceError
from wsc_spark.pipeline.request import changed_settings
from wsc_spark.senses.sources import sources_in

_FINDING = ["word", "sense", "type", "year"]
_DIRECTION = {"new_word": "word", "loss": "fall", "narrowing": "fall"}  # every other type is a rise
_SHARED_TERMS = 2  # that a sense must have in common with the one that it has become


def changes_since(before: Manifest | None, now: Workspace, with_findings: bool = True) -> dict[str, Any]:
    """For a run's summary."""
    if not before:
        return {}
    old_years, years = (set(map(int, manifest.results("ingest"))) for manifest in (before, now.manifest))
    changes = {
        "previous_version": before.number,
        "years": {"added": sorted(years - old_years), "removed": sorted(old_years - years)},
        "settings": changed_settings(before, now.manifest),
    }
    if with_findings and before.has("events") and before.files("events") != now.manifest.files("events"):
        with suppress(WorkspaceError):  # the run may be mending a workspace that has lost files
            changes |= differences(Workspace(now.root, before), now)
    return changes


def differences(before: Workspace, after: Workspace) -> dict[str, Any]:
    senses, moved = 0, dict[str, str | None]()
    for source in sources_in(before.manifest):
        old_senses = source.signatures(before)
        senses += len(old_senses)
        # From one format to another, a source's senses pass to the one that takes its place.
        heirs = [source] if source.is_in(after.manifest) else sources_in(after.manifest)[-1:]
        moved |= moved_senses(old_senses, heirs[0].signatures(after) if heirs else old_senses[:0])
    is_finding = pc.field("type") != "topic_shift"
    old, new = (version.table("events", columns=_FINDING).filter(is_finding).to_pylist() for version in (before, after))
    return {"findings": compared_findings(old, new, moved), "senses": {"kept": senses - len(moved), "moved": moved}}


def moved_senses(before: pa.Table, after: pa.Table) -> dict[str, str | None]:
    """For each id that is no more, that of the word's sense with most of its terms; None if none is like it.

    The tables are one source's signatures.
    """
    gone = before.filter(pc.invert(pc.is_in(before["sense"], after["sense"].combine_chunks())))
    heirs = group_rows(after.filter(pc.is_in(after["word"], gone["word"].combine_chunks())).to_pylist(), "word")
    moved = {}
    for sense in gone.to_pylist():
        terms = set(sense["terms"]) - {sense["word"]}
        shared = {heir["sense"]: len(terms.intersection(heir["terms"])) for heir in heirs[sense["word"]]}
        alike = [id for id, count in shared.items() if count >= max(1, min(_SHARED_TERMS, len(terms)))]
        moved[sense["sense"]] = max(alike, key=shared.__getitem__, default=None)
    return moved


def compared_findings(old: list[Row], new: list[Row], moved: Mapping[str, str | None]) -> dict[str, list[Row]]:
    """A finding has changed if its sense still rises, or still falls, but in another year or as another type."""

    def subject(event: Row, sense: str | None) -> tuple[str, str, str | None]:
        direction = _DIRECTION.get(event["type"], "rise")
        return event["word"], direction, None if direction == "word" else sense

    before = group_rows(
        (event | {"of": subject(event, moved.get(event["sense"], event["sense"]))} for event in old), "of"
    )
    found: dict[str, list[Row]] = {"new": [], "changed": [], "gone": []}
    for of, events in group_rows((event | {"of": subject(event, event["sense"])} for event in new), "of").items():
        pairs = [(event, was) for event in events for was in before[of]]
        for event, was in sorted(pairs, key=lambda pair: (abs(pair[0]["year"] - pair[1]["year"]), _differ(*pair))):
            if event in events and was in before[of]:
                events.remove(event)
                before[of].remove(was)
                found["changed"] += [_plain(event) | {"was": _plain(was)}] * _differ(event, was)
        found["new"] += map(_plain, events)
    found["gone"] = [_plain(event) for events in before.values() for event in events]
    return found


def _differ(event: Row, was: Row) -> bool:
    return (event["type"], event["year"]) != (was["type"], was["year"])


def _plain(event: Row) -> Row:
    return {name: event[name] for name in _FINDING}
