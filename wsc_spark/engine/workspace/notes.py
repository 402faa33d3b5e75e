"""Small JSON files beside the tables: the summary of the run that published each version, and calibrations."""

import json
from collections.abc import Mapping
from typing import Any

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest, fingerprint

REPORT_MARK = "wsc-report.txt"  # says that a folder is a report, in a workspace or outside one


def summary_file(root: Location, run_id: str) -> Location:
    return root / "updates" / f"{run_id}.json"


def calibration_file(root: Location, manifest: Manifest) -> Location:
    """A calibration holds for as long as the events do."""
    return root / "calibrations" / f"{fingerprint([result.key for result in manifest.results('events').values()])}.json"


def write_note(file: Location, content: Mapping[str, Any]) -> None:
    with file.create() as stream:
        stream.write(json.dumps(content, indent=1).encode())


def read_note(file: Location) -> dict[str, Any]:
    """Nothing, if it is missing or its writer died."""
    try:
        with file.open() as stream:
            return dict(json.loads(stream.read()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
