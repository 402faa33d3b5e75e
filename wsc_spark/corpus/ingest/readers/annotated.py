"""What CoNLL-U and VRT share: documents that are built up piece by piece, and described by named values."""

from collections.abc import Mapping
from typing import Any

from wsc_spark.corpus.fields import column_name
from wsc_spark.corpus.ingest.records import Columns, Problem, Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

_OTHER_DATES = ("datecreated", "date_created", "publication_date", "pub_date", "pubdate", "publication_year", "pubyear")


class Document:
    def __init__(self, line: int, described: dict[str, str], settings: IngestSettings) -> None:
        """`line` is where it starts."""
        self.line, self.described, self.pieces = line, described, list[str]()
        self._settings, self._length = settings, 0

    def add(self, piece: str) -> None:
        """Past the limit it only counts, so that the documents after it can still be read."""
        self._length += len(piece)
        if self._length <= self._settings.max_characters:
            self.pieces.append(piece)

    def record(self, text: str, columns: Columns, is_whole_file: bool) -> Record | Problem:
        place = None if is_whole_file else f"line {self.line}"
        if self._length > self._settings.max_characters:
            return Problem(place, too_long(self._settings))
        try:
            return Record(place, named_values(self.described, columns) | {"text": text})
        except Unreadable as error:
            return Problem.of(error, place, self._settings)


def named_values(described: Mapping[str, str], columns: Columns) -> dict[str, Any]:
    """As a table's row would have them."""
    given = {column_name(name): value for name, value in described.items() if value.strip()}
    cells = list(given.values())
    values: dict[str, Any] = {name: cells[index] for name, index in columns.find(given).items()}
    if "datefrom" in given:  # Korp's, whose `date` is in whatever form the source had
        values["date"] = " - ".join(dict.fromkeys((given["datefrom"], given.get("dateto", given["datefrom"]))))
    elif not values.keys() & {"date", "year"} and (other := next(filter(None, map(given.get, _OTHER_DATES)), None)):
        values["date"] = other
    return values | {"fields": {name: cells[index] for name, index in columns.others(given).items()}}


def stated_date(described: Mapping[str, str], columns: Columns) -> str | None:
    values = named_values(described, columns)
    return values.get("date") or values.get("year")


def inherited(outer: Mapping[str, str], own: Mapping[str, str], columns: Columns) -> dict[str, str]:
    """What holds for a part of what `outer` describes: not its id, nor its date if the part has its `own`."""
    kept = {name: value for name, value in outer.items() if name.lower() != "id"}
    if stated_date(own, columns):
        return {name: value for name, value in kept.items() if not stated_date({name: value}, columns)}
    return kept
