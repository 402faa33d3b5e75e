"""The summary of the run that published each version."""

import json
from collections.abc import Mapping
from typing import Any

from wsc_spark.workspace.location import Location


def summary_file(root: Location, run_id: str) -> Location:
    return root / "updates" / f"{run_id}.json"


def write_summary(root: Location, summary: Mapping[str, Any]) -> None:
    with summary_file(root, summary["run"]).create() as file:
        file.write(json.dumps(summary, indent=1).encode())


def read_summary(root: Location, run_id: str) -> dict[str, Any]:
    if not summary_file(root, run_id).entry():
        return {}
    with summary_file(root, run_id).open() as file:
        return dict(json.loads(file.read()))
