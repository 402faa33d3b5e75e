"""An Excel workbook. Each sheet that has our columns is a table, perhaps under a title."""

import datetime
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from wsc_spark.corpus.ingest.files import READ_ERRORS, open_package
from wsc_spark.corpus.ingest.readers.delimited import TITLE_LINES, by_name
from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable, cell_text
from wsc_spark.settings import IngestSettings

Rows = Iterator[tuple[int, list[str]]]  # each with its number

_FULL_CELL = 32_767  # characters
_ERRORS = ("#NAME?", "#VALUE!", "#REF!")
_OLDER_FORMAT = b"\xd0\xcf\x11\xe0"  # that of .xls, and of any workbook that has a password


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    other_sheets: list[Problem] = []
    has_a_table = False
    for sheet in _sheets(stream, settings):
        rows = _filled_rows(sheet)
        top = list(islice(rows, TITLE_LINES))
        header_at = next((index for index, (_, cells) in enumerate(top) if not columns.lack(cells)), None)
        if header_at is not None:
            has_a_table = True
            yield from _table(sheet.title, top[header_at][1], chain(top[header_at + 1 :], rows), columns)
        elif top:
            nearest = max((cells for _, cells in top), key=lambda cells: len(columns.find(cells)))
            count = len(top) + sum(1 for _ in rows)
            other_sheets.append(Problem(f"sheet {sheet.title}", str(columns.lack(nearest)), bad=False, rows=count))
    if other_sheets and not has_a_table:
        raise NoDocuments(other_sheets[0].reason)
    yield from other_sheets


def _table(
    sheet: str, header: list[str], rows: Iterable[tuple[int, list[str]]], columns: Columns
) -> Iterator[Record | Problem]:
    found, others = columns.find(header), columns.others(header)
    for number, cells in rows:
        place = f"sheet {sheet}, row {number}"
        if cells != header:
            values = dict.fromkeys(found, "") | by_name(cells, found)
            if values.get("text") in _ERRORS:
                yield Problem(place, f"its text is Excel's error {values['text']}; it was taken for a formula")
                continue
            yield Record(place, values | {"fields": by_name(cells, others)})
            if len(values.get("text", "")) == _FULL_CELL:
                yield Problem(place, "its text fills the cell, so Excel may have cut it short", bad=False, rows=0)


def _sheets(stream: Any, settings: IngestSettings) -> list[Any]:
    import openpyxl  # slow to load

    if stream.read(4) == _OLDER_FORMAT:
        raise Unreadable("it has a password, or is an older .xls; save it as a plain .xlsx or as CSV")
    open_package(stream, settings)
    with _as_unreadable(), warnings.catch_warnings(action="ignore"):  # of styles and extensions, which we do not read
        return list(openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets)


def _filled_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
    with _as_unreadable():
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if any(cells := list(map(_as_text, row))):
                yield number, cells


def _as_text(cell: object) -> str:
    """As a CSV file would have it."""
    from openpyxl.utils.escape import unescape

    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(unescape(cell)) if isinstance(cell, str) else cell_text(cell)


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except READ_ERRORS:
        raise
    except Exception as error:  # openpyxl has no class of its own for a damaged part
        raise Unreadable(f"it is no Excel workbook, or is damaged ({str(error)[:200]})") from error
