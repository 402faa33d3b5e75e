"""Whose word gives a document its date: its own, then a metadata sheet's, then its path's."""

import re
from collections.abc import Sequence

from wsc_spark.corpus.ingest.clues import Clues
from wsc_spark.corpus.ingest.dates.iso import DateError
from wsc_spark.corpus.ingest.dates.paths import path_date
from wsc_spark.corpus.ingest.dates.written import parse_date
from wsc_spark.corpus.ingest.records import Record, cell_text
from wsc_spark.corpus.ingest.sheets import Row
from wsc_spark.settings import IngestSettings

_TIME_ZERO = ("1970-01-01", "1969-12-31")  # what a program writes for no date
_FIRST_E_TEXT = 1971  # no earlier date can be that of an electronic edition


def document_date(record: Record, name: str, rows: Sequence[Row], clues: Clues, settings: IngestSettings) -> str:
    """`rows` are those that a sheet has for the document's file."""
    rows = [row for row in rows if row.values["date"]]
    if rows and settings.date_from == "sheet":
        return _listed_date(rows, settings)
    try:
        stated = _own_date(record, settings)
    except DateError as error:
        if not rows:
            remedy = ". A CSV sheet beside it with filename and date would date it" * (record.place is None)
            raise DateError(f"{error}{remedy}") from None
        stated = None  # a sheet is how a user mends a date that cannot be read
    if stated and rows and settings.date_from != "document":
        return _reconcile_dates(stated, rows, settings)
    if stated:
        return stated
    if rows and settings.date_from not in ("folder", "name"):
        return _unless_folder_differs(_listed_date(rows, settings), name, rows[0].sheet)
    if not record.may_use_path:
        return parse_date(record.last_resort, settings)
    return _date_in_path(record, name, clues, settings)


def _own_date(record: Record, settings: IngestSettings) -> str | None:
    stated = (record.values[name] for name in ("date", "year") if cell_text(record.values.get(name)))
    is_day = "year" in record.values and re.fullmatch(r"\d\d?", cell_text(record.values.get("date")))  # of the month
    dates = [parse_date(value, settings, record.date_column) for value in list(stated)[bool(is_day) :]]
    if not dates and (edition := _edition_date(record, settings)):
        return edition if int(edition[:4]) < _FIRST_E_TEXT or settings.date_from == "document" else None
    if len({date[:4] for date in dates}) > 1:
        raise DateError(f"its date {dates[0]} and its year {dates[1]} disagree")
    return dates[0] if dates else None


def _edition_date(record: Record, settings: IngestSettings) -> str | None:
    try:
        date = parse_date(record.edition_date, settings) if record.edition_date else None
    except DateError:  # such as Calibre's 0101-01-01, for none
        return None
    return None if date in _TIME_ZERO else date


def _listed_date(rows: Sequence[Row], settings: IngestSettings) -> str:
    try:
        dates = sorted({parse_date(row.values["date"], settings, lambda: rows[0].date_column) for row in rows})
    except DateError as error:
        raise DateError(f"in {rows[0].sheet}, {error}") from None
    if len(dates) > 1:
        raise DateError(f"{rows[0].sheet} gives it several dates ({', '.join(dates[:5])}); give its folder too")
    return dates[0]


def _unless_folder_differs(listed: str, name: str, sheet: str) -> str:
    """A table of speakers or of downloads has ids and years too. A folder that is named for a year shows it up."""
    folders = [folder for folder in name.split("/")[1:-1] if re.fullmatch(r"1[4-9]\d\d|20\d\d", folder)]
    if folders and listed[:4] not in folders:
        raise DateError(
            f"its folder is {folders[-1]}, but {sheet} dates it {listed}; choose with ingest.date_from=folder or sheet"
        )
    return listed


def _reconcile_dates(stated: str, rows: Sequence[Row], settings: IngestSettings) -> str:
    try:
        listed = _listed_date(rows, settings)
    except DateError:
        return stated
    if stated[:4] != listed[:4]:
        raise DateError(
            f"it is dated {stated}, but {listed} in {rows[0].sheet}; choose with ingest.date_from=document or sheet"
        )
    return listed if listed.startswith(stated) else stated


def _date_in_path(record: Record, name: str, clues: Clues, settings: IngestSettings) -> str:
    without_serials = clues.without_serials(name)
    if record.catalogue_number:
        without_serials = re.sub(rf"(?<!\d){record.catalogue_number}(?!\d)", "#", without_serials)
    try:
        return path_date(name, settings.date_from, without_serials)
    except DateError as error:
        if edition := _edition_date(record, settings):
            raise DateError(
                f"{error}. It says {edition}, which may be only when the file was made; "
                "ingest.date_from=document takes that date"
            ) from None
        if not record.last_resort:
            raise
        return parse_date(record.last_resort, settings)
