"""How a job ended, as its driver hands that to `bin/submit`.

spark-submit merges the driver's two streams, and in cluster mode passes on neither them nor its exit code.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.notes import read_note
from wsc_spark.errors import WscError

VARIABLE = "WSC_OUTCOME"  # the address of the file


@dataclass
class Outcome:
    exit_code: int
    results: str = ""  # standard output
    messages: str = ""  # standard error
    summary: dict[str, Any] = field(default_factory=dict)


def leave(address: str, outcome: Outcome) -> bool:
    """Whether it could be written."""
    with suppress(OSError, WscError):
        with Location(address).create() as file:
            file.write(json.dumps(asdict(outcome)).encode())
        return True
    return False


def take(file: Location) -> Outcome | None:
    with suppress(OSError, WscError):
        if left := read_note(file):
            file.remove()
            return Outcome(**left)
    return None
