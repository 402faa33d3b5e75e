"""What makes a workspace of an earlier format readable as one of today's. Its files are never rewritten."""

from typing import Any

from wsc_spark.settings import RETIRED

# Each table's columns that format 1 lacked, with the value that they have in its files.
ADDED_COLUMNS: dict[str, dict[str, Any]] = {
    "skipped": {"rows": 1},
    "uses": {"offset": None, "vector": None, "left_out": None},
    "events": {"name": None, "sense_chance": None},
    "occurrences": {"uses": None},
    "use_counts": dict.fromkeys(("names", "halves", "garbled", "capitals", "lower_case")),
    "senses": dict.fromkeys(("part_of_speech", "gloss", "uses", "first", "last", "terms", "phrases", "companions"))
    | dict.fromkeys(("related", "unit_ids", "path_ids", "earliest", "typical")),
}


def from_format_1(content: dict[str, Any]) -> None:
    for result in content["stages"].get("sources", {}).values():  # each row of `skipped` was one thing left out
        result["counts"]["left_out"] = result["counts"].get("skipped", 0)
    for name in [name for name in content["trace"] if f"trace.{name}" in RETIRED]:
        # They say how its traced senses were made, and no later run is to take them up.
        content["settings"].setdefault("trace", {})[name] = content["trace"].pop(name)
