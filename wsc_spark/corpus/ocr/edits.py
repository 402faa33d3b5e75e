"""Edits to a text as it was scanned, and the way back from the edited text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class Edit(NamedTuple):
    start: int  # in the scanned text
    end: int
    text: str


def edit_text(scanned: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, text in edits:
        pieces += [scanned[done:start], text]
        done = end
    return "".join([*pieces, scanned[done:]])


def apply_edits(scanned: str, edits: Iterable[Edit]) -> tuple[str, list[dict[str, Any]]]:
    """The edited text, and for each edit its `start` and `end` there and what was `scanned`."""
    edits, records, grown = list(edits), [], 0
    for start, end, text in edits:
        records.append({"start": start + grown, "end": start + grown + len(text), "scanned": scanned[start:end]})
        grown += len(text) - (end - start)
    return edit_text(scanned, edits), records


def as_scanned(text: str, records: Sequence[Mapping[str, Any]], start: int, end: int) -> str:
    """`text[start:end]` before its edits, widened to whole edits."""
    inside = [record for record in records if record["start"] < end and record["end"] > start]
    pieces, done = [], start
    for record in inside:
        pieces += [text[done : record["start"]], record["scanned"]]
        done = record["end"]
    return "".join([*pieces, text[done:end]])
