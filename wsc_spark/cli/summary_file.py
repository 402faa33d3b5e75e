"""A run's summary in the file that --summary names, for a scheduler to read."""

import json
from collections.abc import Mapping
from typing import Any

from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import UsageError, WscError

_LARGEST = 100 << 20


def begin(address: str | None) -> None:
    """So that a run that is killed does not leave the summary of the one before."""
    if not address:
        return
    if (entry := (file := Location.of(address)).entry()) and entry.size != 0:
        is_file = not entry.is_folder and entry.size is not None
        if not is_file or not _is_a_summary(file):
            raise UsageError(f"--summary {address}: it exists and is no run's summary, so it is not written over.")
    write(address, {"status": "running"})


def write(address: str | None, summary: Mapping[str, Any]) -> None:
    if address:
        Location.of(address).replace_content(as_json(summary).encode())


def of_failure(error: WscError) -> dict[str, Any]:
    return {"status": "failed", "exit_code": error.exit_code, "error": str(error)}


def as_json(summary: Mapping[str, Any]) -> str:
    return json.dumps(summary, indent=1) + "\n"


def _is_a_summary(file: Location) -> bool:
    with file.open() as stream:
        return b'{\n "status": ' in stream.read(_LARGEST)
