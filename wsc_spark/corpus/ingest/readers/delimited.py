"""CSV, with commas, semicolons, tabs or bars, and perhaps a title above the header."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wsc_spark.corpus.fields import column_name
from wsc_spark.corpus.ingest.dates.iso import DateError
from wsc_spark.corpus.ingest.dates.written import parse_year
from wsc_spark.corpus.ingest.decoding import lines
from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

_SEPARATORS = ",;\t|"
_NOT_IN_PROSE = "\t|"  # so files with these are often written with no quoting at all
_QUOTED_WORDS = re.compile(r'"[^"]*"(?: "[^"]*")+\s*')  # the header of R's write.table
TITLE_LINES = 30
_LONGEST_HEADER = 5000  # characters


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    csv.field_size_limit(2**31 - 1)
    remaining = lines(stream, settings)
    header_line, separator, header = _header(remaining, columns)
    found, others = columns.find(header), columns.others(header)
    width = max(index for index, name in enumerate(header) if name.strip()) + 1
    last_needed = max(found[name] for group in columns.required for name in group if name in found)
    rows = _Rows(remaining, separator, width, found.get("date", found.get("year")), settings)
    has_row_names = None  # R writes them first, with no heading
    for line, row in rows.numbered_from(header_line + 1):
        place = f"line {line}"
        if has_row_names is None:
            has_row_names = separator in " \t" and len(row) == width + 1 and row[0] == "1" and bool(row[-1])
        if has_row_names and isinstance(row, list):
            row = row[1:]
        if isinstance(row, str):
            yield Problem(place, row)
        elif not "".join(row).strip() or row == header:
            continue
        elif len(row) <= last_needed or "".join(row[width:]).strip():
            yield Problem(
                place,
                f"it has {len(row)} fields and the header has {width}; "
                f"text that holds {separator!r} or a line break needs quotes",
            )
        else:
            yield Record(place, by_name(row, found) | {"fields": by_name(row, others)})


def by_name(row: Sequence[str], places: Mapping[str, int]) -> dict[str, Any]:
    return {name: row[index] for name, index in places.items() if index < len(row)}


def is_table(text: str, columns: Columns) -> bool:
    """Whether a `.txt` file that starts with `text` is a table, as Excel saves one."""
    first_lines = [line for line in text[:100_000].split("\n", TITLE_LINES)[:TITLE_LINES] if line.strip()]
    headings = "\n".join(line for line in first_lines if len(line) < _LONGEST_HEADER).lower()
    text_heading = re.escape(column_name(columns.names.get("text", "text"))).replace("_", ".")
    is_prose = not first_lines or not re.search(
        r"[\t|]|(?:^|[,;])[\w \"]{0,20}(?:date|year)", first_lines[0][:2000], re.I
    )
    if is_prose and not re.search(rf'(?m)(?:^|[{_SEPARATORS}"]) *{text_heading} *(?:[{_SEPARATORS}"]|$)', headings):
        return False  # as nearly all are, and at little cost
    try:
        number, separator, header = _header(iter(first_lines), columns)
        rows = csv.reader(first_lines[number : number + 3], delimiter=separator, skipinitialspace=True)
        # A sentence may name a date and a text too. But its commas have spaces, and no rows of dates follow.
        is_sentence = f"{separator} " in first_lines[number - 1] and not all(any(map(_is_date, row)) for row in rows)
        return (
            len(header) > 1 and not is_sentence and all(len(name.split()) <= 4 and name[-1:] != "." for name in header)
        )
    except (Unreadable, csv.Error):
        return any(_is_grid(first_lines, separator) for separator in _SEPARATORS)


def _is_grid(first_lines: Sequence[str], separator: str) -> bool:
    """Rows of equal width with a column of dates, under a header that lacks our names, or under none."""
    try:
        rows = list(csv.reader(first_lines[:20], delimiter=separator))
    except csv.Error:
        return False
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    if any(re.search("(^|_)(date|year)($|_)", column_name(name)) for name in rows[0]) and len(rows[1]) == len(rows[0]):
        return all(len(name.split()) <= 3 for name in rows[0]) and any(map(_is_date, rows[1]))
    if separator not in _NOT_IN_PROSE or any(len(row) != len(rows[0]) for row in rows):
        return False
    return any(all(map(_is_date, cells[1:])) for cells in zip(*rows, strict=True))


class _Rows:
    """A table's rows. A stray quotation mark costs at most its own line, and never those after it."""

    def __init__(
        self, remaining: Iterator[str], separator: str, width: int, date_index: int | None, settings: IngestSettings
    ) -> None:
        self._remaining, self._separator, self._settings = remaining, separator, settings
        self._width, self._date_index = width, date_index
        self._handed_back: deque[str] = deque()
        self._taken: list[str] = []  # the lines of the row that is being read

    def numbered_from(self, line: int) -> Iterator[tuple[int, list[str] | str]]:
        """Each row's first line, and its cells or the reason why it has none."""
        reader = self._reader()
        while True:
            self._taken.clear()
            row: list[str] | str
            try:
                row = next(reader)
                fault = self._swallowed_rows() if len(self._taken) > 1 else None
            except StopIteration:
                return
            except csv.Error as error:
                fault = f"a quote is unclosed or not doubled ({error}); if no text is quoted, set ingest.quoting=none"
            if fault:
                self._handed_back.extendleft(reversed(self._taken[1:]))
                del self._taken[1:]
                may_be_unquoted = self._separator in _NOT_IN_PROSE and self._settings.quoting == "auto"
                row = self._cells(self._taken[0]) if may_be_unquoted else fault
                reader = self._reader()
            yield line, row
            line += len(self._taken)

    def _reader(self) -> Iterator[list[str]]:
        quoting: Any = csv.QUOTE_NONE if self._settings.quoting == "none" else csv.QUOTE_MINIMAL
        return csv.reader(self._lines(), delimiter=self._separator, skipinitialspace=True, strict=True, quoting=quoting)

    def _lines(self) -> Iterator[str]:
        length = 0
        while line := self._handed_back.popleft() if self._handed_back else next(self._remaining, ""):
            length = len(line) + (length if self._taken else 0)
            self._taken.append(line)
            # An unclosed quote would otherwise swallow a file of any size.
            if len(self._taken) > 1 and length > 2 * self._settings.max_characters + 100_000:
                raise csv.Error(f"or {too_long(self._settings)}")
            yield line

    def _swallowed_rows(self) -> str | None:
        """One row's opening quotation mark and a later row's closing one make valid CSV of all between them."""
        first, *later = self._taken
        if self._settings.quoting != "auto" or not self._is_row(first):
            return None
        enough = any if self._separator in _NOT_IN_PROSE else all
        if not enough(self._is_row(line) for line in later if line.strip()):
            return None
        return "its quoted text holds what look like further rows; say which with ingest.quoting=csv or none"

    def _is_row(self, line: str) -> bool:
        cells = self._cells(line)
        if len(cells) < self._width or "".join(cells[self._width :]).strip():
            return False
        if self._separator not in _NOT_IN_PROSE and (self._date_index is None or f"{self._separator} " in line):
            return False
        return self._date_index is None or _is_date(cells[self._date_index])

    def _cells(self, line: str) -> list[str]:
        return line.rstrip("\n").split(self._separator)


def _is_date(cell: str) -> bool:
    try:
        return len(cell.split()) <= 6 and bool(parse_year(cell))
    except DateError:
        return False


def _header(remaining: Iterator[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The header's line number, its separator and its names."""
    nearest: list[str] = []
    first_row = ""
    for number, line in zip(range(1, TITLE_LINES + 1), remaining, strict=False):
        marks = _SEPARATORS + " " * bool(_QUOTED_WORDS.fullmatch(line))
        splits = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for mark in marks}
        for separator, names in sorted(splits.items(), key=lambda split: -len(split[1])):
            if not columns.lack(names):
                return number, separator, names
            nearest = max(nearest, names, key=lambda names: (len(columns.find(names)), bool(names)))
        if number == 1 and any(_is_date(name) for names in splits.values() if len(names) > 1 for name in names):
            first_row = "; its first line looks like a row, so add a header above it"
    raise NoDocuments(f"{columns.lack(nearest)}{'' if columns.find(nearest) else first_row}")
