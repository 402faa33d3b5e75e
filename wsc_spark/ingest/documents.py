"""Turn one file's records into dated documents, or into the reasons why not."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from wsc_spark.ingest.dates import DateError, Order, parse_date, shown_order
from wsc_spark.ingest.path_dates import path_date
from wsc_spark.ingest.readers import plain_text, suffix, table_records
from wsc_spark.ingest.readers.base import Columns, Problem, Record, too_long
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location

_PARTITION = re.compile(r"(?:^|/)(?:date|year)=([^/]+)(?=/)", re.IGNORECASE)  # as Spark and Hive write


@dataclass(frozen=True)
class Document:
    place: str | None
    id: str
    date: str
    text: str

    @property
    def key(self) -> str:
        """Tells documents apart where an input's ids repeat."""
        return hashlib.sha256("\0".join((self.id, self.date, self.text)).encode()).hexdigest()[:20]


def read_documents(location: Location, name: str, settings: IngestSettings) -> Iterator[Document | Problem]:
    if suffix(name) in plain_text.SUFFIXES:
        record = plain_text.record(location, settings)
        if isinstance(record, Record):
            yield _document(record, name, lambda _: path_date(name, settings.date_from), settings)
        else:
            yield record
        return

    partition = max(_PARTITION.findall(name), key=len, default=None)
    dated = ("date", "year")
    columns = Columns((("text",),), ("id", *dated)) if partition else Columns((("text",), dated), ("id",))

    @cache
    def order() -> Order | None:
        if settings.date_order != "auto":
            return settings.date_order
        again = table_records(location, name, columns, settings)
        return shown_order(record.values.get("date") for record in again if isinstance(record, Record))

    def date(values: dict[str, Any]) -> str:
        dates = [parse_date(values[column], order) for column in dated if _text(values.get(column))]
        if len({date[:4] for date in dates}) > 1:
            raise DateError(f"its date {dates[0]} and its year {dates[1]} disagree")
        return dates[0] if dates else parse_date(partition)

    number = 0
    for number, record in enumerate(table_records(location, name, columns, settings), 1):
        yield _document(record, f"{name}#{number}", date, settings) if isinstance(record, Record) else record
    if not number:
        yield Problem(None, "the table has no rows", bad=False)


def clean(text: str) -> str:
    """Remove what depends only on how a file was saved: line ends, spaces before them, Unicode form."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ").replace("\0", " ")
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def _document(
    record: Record, default_id: str, date: Callable[[dict[str, Any]], str], settings: IngestSettings
) -> Document | Problem:
    text = record.values["text"]
    if text is not None and not isinstance(text, str):
        return Problem(record.place, f"its text is not a string, but {type(text).__name__}")
    if len(text or "") > settings.max_characters:
        return Problem(record.place, too_long(settings))
    if not (text := clean(text or "")):
        return Problem(record.place, "it has no text", bad=False)
    try:
        document = Document(record.place, _text(record.values.get("id")) or default_id, date(record.values), text)
        (document.id + document.text).encode()
    except DateError as error:
        return Problem(record.place, str(error))
    except UnicodeEncodeError:
        return Problem(record.place, "it holds half of a surrogate pair, which is no character")
    return document


def _text(value: object) -> str:
    """A cell as text. Data frames write a missing number as NaN, and then the whole column as floats."""
    if value is None or value != value:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
