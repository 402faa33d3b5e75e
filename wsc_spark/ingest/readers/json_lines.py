"""JSON Lines: one object on each line."""

import json
from collections.abc import Iterator
from typing import Any

from wsc_spark.ingest.records import Columns, Problem, Record, Unreadable, lines
from wsc_spark.settings import IngestSettings


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    started = False
    for number, line in enumerate(lines(stream, settings), 1):
        line = line.strip().removeprefix("\ufeff")  # joined files bring their byte-order marks along
        if not line:
            continue
        if not started and (line.startswith("[") or line == "{"):
            raise Unreadable("it is one JSON value, not JSON Lines; write one object on each line")
        started = True
        place = f"line {number}"
        try:
            yield Record(place, _values(json.loads(line, strict=False), columns))
        except json.JSONDecodeError as error:
            yield Problem(place, f"it is not JSON ({error.msg}, column {error.colno})")
        except RecursionError:
            yield Problem(place, "its JSON is nested too deeply")
        except (Unreadable, ValueError) as error:
            yield Problem(place, str(error))


def _values(record: object, columns: Columns) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise Unreadable("it is not a JSON object")
    if lack := columns.lack(record, "key"):
        raise Unreadable(lack)
    values = list(record.values())
    return {name: values[index] for name, index in columns.find(record).items()}
