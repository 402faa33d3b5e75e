"""Turn one file's records into dated documents, or into the reasons why not."""

import hashlib
import posixpath
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wsc_spark.ingest.dates import DateError, parse_date
from wsc_spark.ingest.files import File
from wsc_spark.ingest.formats import read_file
from wsc_spark.ingest.path_dates import path_date
from wsc_spark.ingest.records import FIELDS, Problem, Record, too_long
from wsc_spark.ingest.surroundings import Folder
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location


@dataclass(frozen=True)
class Document:
    place: str | None
    id: str
    date: str
    text: str
    key: str  # tells documents apart where an input's ids repeat
    original: str  # the same for a copy of the document in another folder
    title: str | None
    newspaper: str | None
    category: str | None


def read_documents(
    location: Location, name: str, settings: IngestSettings, folder: Folder | None = None
) -> Iterator[Document | Problem]:
    """A packed file's places start with its path in the archive."""
    for inner, item in read_file(File.at(location, name, settings), folder or Folder(settings), settings):
        found = _document(item, inner, settings) if isinstance(item, Record) else item
        member = "/".join(inner.split("/")[name.count("/") + 1 :])
        yield replace(found, place=", ".join(filter(None, (member, found.place)))) if member else found


def clean(text: str) -> str:
    """Remove what depends only on how a file was saved: line ends, spaces before them, Unicode form."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ").replace("\0", " ")
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def _document(record: Record, name: str, settings: IngestSettings) -> Document | Problem:
    text = record.values["text"]
    if text is not None and not isinstance(text, str):
        return Problem(record.place, f"its text is not a string, but {type(text).__name__}")
    if len(text or "") > settings.max_characters:
        return Problem(record.place, too_long(settings))
    if not (text := clean(text or "")):
        return Problem(record.place, "it has no text", bad=False)
    own_id = _text(record.values.get("id"))
    id = own_id or "#".join(map(str, filter(None, (name, record.row or record.place))))
    fields = {field: _text(record.values.get(field)) or None for field in FIELDS}
    try:
        date = _date(record, name, settings)
        original = _digest(own_id or posixpath.basename(id), date, text)
        return Document(
            record.place, id, date, text, _digest(id, date, text, *filter(None, fields.values())), original, **fields
        )
    except DateError as error:
        return Problem(record.place, str(error))
    except UnicodeEncodeError:
        return Problem(record.place, "it holds half of a surrogate pair, which is no character")


def _date(record: Record, name: str, settings: IngestSettings) -> str:
    """The record's own date. Only a document that states none is dated by its path; a table's row never is."""
    chosen = settings.date_order
    order = record.order if chosen == "auto" else lambda: chosen
    dates = [
        parse_date(record.values[column], order) for column in ("date", "year") if _text(record.values.get(column))
    ]
    if len({date[:4] for date in dates}) > 1:
        raise DateError(f"its date {dates[0]} and its year {dates[1]} disagree")
    if dates:
        return dates[0]
    return parse_date(record.values["partition"]) if record.row else path_date(name, settings.date_from)


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


def _text(value: object) -> str:
    """A cell as text. Data frames write a missing number as NaN, and then the whole column as floats."""
    if value is None or value != value:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
