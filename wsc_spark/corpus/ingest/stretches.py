"""Read one large table in many tasks, and get what reading it from start to end would give.

A row's id may be its number, and its date may depend on the other dates. So the stretches are first surveyed, side by
side: each counts its rows and lines. A file that does not cut cleanly is read whole.
"""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple

from wsc_spark.corpus.ingest.dates.column import Column, DateSigns
from wsc_spark.corpus.ingest.decoding import open_as_text
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers import parquet, suffix, table_records
from wsc_spark.corpus.ingest.records import Columns, Problem, Record
from wsc_spark.settings import IngestSettings

STRETCH_BYTES = 8 << 20
_SUFFIXES = (".parquet", ".pq", ".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".tab", ".txt")
_WINDOW = 1 << 20  # bytes, in which a cut is sought
_SURE_ROWS = 4  # sound ones together, which no quoted text is likely to imitate
_PLACE = re.compile(r"(?:line|row) (\d+)")
Item = Record | Problem


class Stretch(NamedTuple):
    start: int  # bytes; or rows, in Parquet
    end: int
    header: bytes  # all that stands before the file's first row
    encoding: str | None  # None for Parquet
    lines_before: int = 0  # after the header; or rows, in Parquet
    rows_before: int = 0
    dates: Column | None = None  # of the whole file


class Surveyed(NamedTuple):
    stretch: Stretch
    lines: int
    rows: int
    dates: DateSigns


def count_stretches(name: str, size: int) -> int:
    """1 for a file that is not worth cutting."""
    return -(-size // STRETCH_BYTES) if size > 2 * STRETCH_BYTES and suffix(name) in _SUFFIXES else 1


def stretch_records(file: File, stretch: Stretch, columns: Columns, settings: IngestSettings) -> Iterator[Item]:
    """With the places that they have in the whole file."""
    if not stretch.encoding:
        with file.open() as stream:
            yield from parquet.records(
                stream, columns, settings, range(stretch.start, stretch.end), with_fields=bool(columns.required)
            )
        return
    for item in _of_bytes(file, stretch, _read(file, stretch.start, stretch.end), columns, settings):
        place = _PLACE.match(item.place or "")
        moved = place and f"line {int(place[1]) + stretch.lines_before}{place.string[place.end() :]}"
        yield replace(item, place=moved or item.place)


def survey(
    file: File, size: int, number: int, first: Item, columns: Columns, settings: IngestSettings
) -> Surveyed | None:
    """Of the stretch with this `number`. `first` is what the file gives first. None if it must be read whole."""
    if not isinstance(first, Record) or first.row != 1 or not (place := _PLACE.match(first.place or "")):
        return None
    offsets = [min(STRETCH_BYTES * at, size) for at in (number, number + 1)]
    if file.head.startswith(b"PAR1"):
        with file.open() as stream:
            start, end = parquet.rows_at_bytes(stream, offsets, size)
        stretch = Stretch(start, end, b"", None)
        # The text is most of the file, and is not needed yet.
        lines, columns = end - start, Columns((), ("date", "year"), columns.names)
    else:
        with file.open() as stream:
            encoding = open_as_text(stream, settings).encoding
        header = b"".join(_read(file, 0, _WINDOW).splitlines(keepends=True)[: int(place[1]) - 1])
        if not place[0].startswith("line") or "\n".encode(encoding)[-2:] in (b"\n\0", b"\0\n", b"\0\0"):  # UTF-16 or 32
            return None
        uncut = Stretch(0, size, header, encoding)
        start, end = (_cut(file, uncut, offset, columns, settings) if offset else len(header) for offset in offsets)
        stretch, lines = uncut._replace(start=start, end=end), len(_read(file, start, end).splitlines())

    rows, dates, last = 0, DateSigns(), None
    for last in stretch_records(file, stretch, columns, settings) if start < end else ():
        if not _PLACE.match(last.place or ""):  # the rest cannot be read
            return None
        rows += 1
        if isinstance(last, Record):
            dates.add(last.values.get("date", last.values.get("year")))
    is_cut_in_a_row = isinstance(last, Problem) and end < size
    return None if is_cut_in_a_row or end < start else Surveyed(stretch, lines, rows, dates)


def joined(surveyed: Sequence[Surveyed | None]) -> list[Stretch]:
    """A file's stretches, from all their surveys in order. There are none if it must be read whole."""
    parts = [part for part in surveyed if part]
    if len(parts) < len(surveyed):
        return []
    dates = sum((part.dates for part in parts), DateSigns()).column()
    lines_before, rows_before = (
        accumulate(sizes, initial=0) for sizes in zip(*(part[1:3] for part in parts), strict=True)
    )
    return [
        part.stretch._replace(lines_before=lines, rows_before=rows, dates=dates)
        for part, lines, rows in zip(parts, lines_before, rows_before, strict=False)
        if part.rows
    ]


def _cut(file: File, whole: Stretch, offset: int, columns: Columns, settings: IngestSettings) -> int:
    """The start of a row that follows some sound ones, soon after `offset`; or else the next stretch's start."""
    for start in range(offset, whole.end, STRETCH_BYTES):
        # The window's first and last lines are only parts.
        broken, *lines = _read(file, start, start + _WINDOW).splitlines(keepends=True)
        sound = 0
        for item in _of_bytes(file, whole, b"".join(lines[:-1]), columns, settings):
            sound = sound + 1 if _is_sound(item) else 0
            if sound >= _SURE_ROWS and (place := _PLACE.match(item.place or "")):
                before = islice(lines, int(place[1]) - 1 - len(whole.header.splitlines()))
                return start + len(broken) + sum(map(len, before))
    return whole.end


def _is_sound(item: Item) -> bool:
    if not isinstance(item, Record):
        return False
    dates = [str(item.values[name]) for name in ("date", "year") if name in item.values]
    return not dates or any(len(date) < 50 and re.search(r"\d{4}", date) for date in dates)


def _of_bytes(
    file: File, stretch: Stretch, content: bytes, columns: Columns, settings: IngestSettings
) -> Iterator[Item]:
    part = File(file.name, file.path, partial(io.BytesIO, stretch.header + content), file.most)
    return table_records(part, columns, settings.model_copy(update={"encoding": stretch.encoding}))


def _read(file: File, start: int, end: int) -> bytes:
    with file.open() as stream:
        stream.seek(start)
        return bytes(stream.read(max(0, end - start)))
