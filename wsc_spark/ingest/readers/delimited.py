"""CSV, with commas, semicolons, tabs or bars, and perhaps a title above the header."""

import csv
from collections.abc import Iterator
from typing import Any

from wsc_spark.ingest.records import Columns, Problem, Record, Unreadable, lines, too_long
from wsc_spark.settings import IngestSettings

_SEPARATORS = ",;\t|"
_TITLE_LINES = 30


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    csv.field_size_limit(2**31 - 1)
    remaining = lines(stream, settings)
    above, separator, header = _header(remaining, columns)
    found = columns.find(header)
    width = max(index for index, name in enumerate(header) if name.strip()) + 1
    last_needed = max(found[name] for group in columns.required for name in group if name in found)
    length = 0

    def bounded() -> Iterator[str]:  # an unclosed quote would otherwise swallow a file of any size
        nonlocal length
        for line in remaining:
            length += len(line)
            if length > 2 * settings.max_characters + 100_000:
                raise Unreadable(f"the next row has an unclosed quote, or {too_long(settings)}")
            yield line

    reader = csv.reader(bounded(), delimiter=separator, skipinitialspace=True, strict=True)
    first_line = above + 1
    try:
        for row in reader:
            place, first_line, length = f"line {first_line}", above + reader.line_num + 1, 0
            if not "".join(row).strip() or row == header:
                continue
            if len(row) <= last_needed or "".join(row[width:]).strip():
                yield Problem(
                    place,
                    f"it has {len(row)} fields and the header has {width}; "
                    f"text that holds {separator!r} or a line break needs quotes",
                )
            else:
                yield Record(place, {name: row[index] for name, index in found.items() if index < len(row)})
    except csv.Error as error:  # past a broken quote, no row's limits can be trusted
        yield Problem(f"line {first_line} to the end", f"a quote is unclosed or not doubled ({error})")


def _header(remaining: Iterator[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The header's line number, its separator and its names."""
    nearest: list[str] = []
    for number, line in zip(range(1, _TITLE_LINES + 1), remaining, strict=False):
        for separator in _SEPARATORS:
            names = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if not columns.lack(names):
                return number, separator, names
            nearest = max(nearest, names, key=lambda names: (len(columns.find(names)), bool(names)))
    raise Unreadable(columns.lack(nearest))
