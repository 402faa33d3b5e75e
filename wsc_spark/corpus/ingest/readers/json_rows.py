"""JSON: an object on each line, an array of objects, or an object that holds such an array."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from wsc_spark.corpus.ingest.decoding import lines_of, longest_row, open_as_text
from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

Items = Iterator[Record | Problem]

_CHUNK = 1 << 20  # characters
_DEEPEST_ARRAY = 3  # as in {"response": {"docs": [...]}}
_PROSE = 200  # characters
_TOO_DEEP = "its JSON is nested too deeply"
_SPANS_LINES = re.compile(r"\s*(?:\[|\{(?:[^\n]*[,{\[])?[^\S\n]*\n)")
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Items:
    text = open_as_text(stream, settings)
    start = text.read(_CHUNK).removeprefix("\ufeff")
    if _SPANS_LINES.match(start):
        return _of_items(_Values(start, text, settings), columns, settings)
    first_lines = io.StringIO(start + text.readline(longest_row(settings)))
    return _of_lines(chain(lines_of(first_lines, settings), lines_of(text, settings)), columns, settings)


def _of_lines(lines: Iterator[str], columns: Columns, settings: IngestSettings) -> Items:
    for number, line in enumerate(lines, 1):
        place = f"line {number}"
        try:
            if line := line.strip():
                yield from _of_value(_DECODER.decode(line), place, columns, settings)
        except json.JSONDecodeError as error:
            yield Problem(place, f"it is not JSON ({error.msg}, column {error.colno})")
        except RecursionError:
            yield Problem(place, _TOO_DEEP)
        except ValueError as error:
            yield Problem(place, str(error))


def _of_items(values: "_Values", columns: Columns, settings: IngestSettings) -> Items:
    for number, value in enumerate(values, 1):
        yield from _of_value(value, f"item {number}", columns, settings)


def _of_value(value: object, place: str, columns: Columns, settings: IngestSettings) -> Items:
    """One row, or those that it holds."""
    try:
        rows = _rows_within(value, columns, _DEEPEST_ARRAY)
        if rows is None:
            yield Record(place, _values(value, columns))
            return
    except Unreadable as error:
        yield Problem.of(error, place, settings)
        return
    for number, row in enumerate(rows, 1):
        try:
            yield Record(f"{place}, row {number}", _values(row, columns))
        except Unreadable as error:
            yield Problem.of(error, f"{place}, row {number}", settings)


def _rows_within(value: object, columns: Columns, depth: int) -> list[Any] | None:
    """Those of an answer from a search service, or of a data frame that was saved column by column."""
    if isinstance(value, list):
        return value if any(isinstance(row, dict) and _is_a_row(row, columns) for row in value[:20]) else None
    if not isinstance(value, dict) or not depth or not any(isinstance(inner, dict | list) for inner in value.values()):
        return None
    if not columns.lack(value):
        return _by_columns(value)
    # An article whose keys have other names must be refused, and not replaced by the comments that it holds.
    has_prose = any(isinstance(cell, str) and len(cell) > _PROSE for cell in value.values())
    if has_prose or columns.find(value).keys() & {"text", "date", "year"}:
        return None
    if isinstance(names := value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        return [dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row for row in rows]
    if all(isinstance(row, dict) and _is_a_row(row, columns) for row in value.values()):  # each under its id
        return list(value.values())
    found = [rows for inner in value.values() if (rows := _rows_within(inner, columns, depth - 1))]
    return list(chain(*found)) or None


def _is_a_row(value: dict[str, Any], columns: Columns) -> bool:
    """It has a text, though it may lack a date; or all that is wanted of a table with no text."""
    return "text" in columns.find(value) or not columns.lack(value)


def _by_columns(frame: dict[str, Any]) -> list[Any] | None:
    cells = list(frame.values())
    if all(isinstance(column, dict) and column.keys() == cells[0].keys() for column in cells):
        return [{name: column[row] for name, column in frame.items()} for row in cells[0]]
    if all(isinstance(column, list) and len(column) == len(cells[0]) for column in cells):
        return [dict(zip(frame, row, strict=True)) for row in zip(*cells, strict=True)]
    return None


def _values(record: object, columns: Columns) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise NoDocuments("it is not a JSON object")
    if lack := columns.lack(record, "key"):
        raise NoDocuments(lack)
    values = list(record.values())
    others = {name: values[index] for name, index in columns.others(record).items()}
    return {name: values[index] for name, index in columns.find(record).items()} | {"fields": others}


class _Values:
    """The items of an array, or values that follow each other, with only one in memory at a time.

    Python's own decoder reads them, since streaming ones refuse the NaN that data frames write.
    """

    def __init__(self, start: str, rest: io.TextIOWrapper, settings: IngestSettings) -> None:
        self._held, self._at, self._rest, self._settings = start, 0, rest, settings
        self._lines_passed = 0

    def __iter__(self) -> Iterator[object]:
        is_in_array = False
        while mark := self._next_mark():
            if mark == ("]" if is_in_array else "["):
                is_in_array, self._at = not is_in_array, self._at + 1
            else:
                yield self._value()
        if is_in_array:
            raise Unreadable("its array is not closed, so the file may have been cut short")

    def _next_mark(self) -> str:
        while True:
            between = _BETWEEN_VALUES.match(self._held, self._at)
            self._at = between.end() if between else self._at
            if self._at < len(self._held) or not self._read_on():
                return self._held[self._at : self._at + 1]

    def _value(self) -> object:
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._held, self._at)
                return value
            except json.JSONDecodeError as error:
                may_go_on = error.msg.startswith("Unterminated") or error.pos > len(self._held) - 20
                line = self._lines_passed + error.lineno
                if not may_go_on or not self._read_on():
                    raise Unreadable(f"it is not JSON ({error.msg}, line {line})") from None
            except RecursionError:
                raise Unreadable(_TOO_DEEP) from None
            except ValueError as error:
                raise Unreadable(str(error)) from None

    def _read_on(self) -> bool:
        """Whether there was more. What is held doubles, so that a long value is not parsed too often."""
        self._lines_passed += self._held.count("\n", 0, self._at)
        kept = self._held[self._at :]
        if len(kept) > longest_row(self._settings):
            raise Unreadable(f"one value in it is too long: {too_long(self._settings)}. Write a row on each line")
        more = self._rest.read(max(_CHUNK, len(kept)))
        self._held, self._at = kept + more, 0
        return bool(more)
