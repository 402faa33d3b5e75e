"""What makes a workspace of an earlier format readable as one of today's. Its files are never rewritten."""

from typing import Any

# Columns that format 1 lacked, with the value that they have in its files.
ADDED_COLUMNS = {"rows": 1}


def from_format_1(content: dict[str, Any]) -> None:
    """In format 1, each row of `skipped` counted as one thing left out."""
    for result in content["stages"].get("sources", {}).values():
        result["counts"]["left_out"] = result["counts"].get("skipped", 0)
