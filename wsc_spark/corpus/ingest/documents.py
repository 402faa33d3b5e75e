"""Turn one file's records into dated documents, or into the reasons why not."""

import hashlib
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from wsc_spark.corpus.fields import FIELDS
from wsc_spark.corpus.ingest import side_files
from wsc_spark.corpus.ingest.boilerplate import without_boilerplate
from wsc_spark.corpus.ingest.clues import Clues
from wsc_spark.corpus.ingest.dates.iso import DateError
from wsc_spark.corpus.ingest.dating import document_date
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.formats import Reader
from wsc_spark.corpus.ingest.listing import Source
from wsc_spark.corpus.ingest.markup import without_html, without_word_tags
from wsc_spark.corpus.ingest.other_fields import other_fields
from wsc_spark.corpus.ingest.parts import as_one_text
from wsc_spark.corpus.ingest.records import Problem, Record, cell_text, too_long
from wsc_spark.corpus.ingest.sheets import is_file_name
from wsc_spark.corpus.ingest.stretches import Stretch
from wsc_spark.corpus.ingest.surroundings import Folder
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings

_COPY_MARK = re.compile(
    r"^copy of |(?:[-_ ]+(?:copy|backup|bak)(?: ?\(?\d+\)?)?| ?\(\d+\))(?=\.\w+(?:#|$))", re.IGNORECASE
)
_NO_TEXT = ("NA", "N/A", "#N/A", "NULL", "nan", "NaN", "[deleted]", "[removed]")  # as programs write it
_UNMISTAKABLE_CHARACTERS = 2000  # no two files of one date share a text so long, unless one is a copy


@dataclass(frozen=True)
class Document:
    place: str | None
    id: str
    date: str
    text: str
    key: str  # tells documents apart where an input's ids repeat
    original: str  # the same for a copy of the document in another file
    pages: tuple[str, ...]  # as in its record
    is_loose_page: bool
    title: str | None
    newspaper: str | None
    category: str | None
    fields: list[tuple[str, str]]
    fields_digest: str  # they have no part in `key`, so that a further column changes no sample


def read_documents(
    source: Source, settings: IngestSettings, folder: Folder | None = None, stretch: Stretch | None = None
) -> Iterator[Document | Problem]:
    """A packed file's places start with its path in the archive."""
    folder = folder or Folder(settings)
    if source.describes and (problems := folder.sheet(source.source).report(_files_in(source.describes))):
        yield from problems
        return
    reader, file = reader_of(source, settings, folder)
    own_parts, clues = source.name.count("/") + 1, reader.clues
    for name, item in reader.read_stretch(file, stretch) if stretch else reader.read(file, source.editions):
        member = "/".join(name.split("/")[own_parts:])
        cited_name = name if not source.first_name else _rename_copy(name, source.name, source.first_name)
        for found in _documents(item, name, cited_name, clues, settings) if isinstance(item, Record) else [item]:
            yield replace(found, place=", ".join(filter(None, (member, found.place)))) if member else found


def reader_of(source: Source, settings: IngestSettings, folder: Folder) -> tuple[Reader, File]:
    clues = Clues(source.name, source.without_serials or source.name, list(map(folder.sheet, source.sheets)))
    return Reader(folder, clues, settings), File.at(Location(source.source), source.name, settings, source.size)


def clean(text: str) -> str:
    """Remove what depends only on how a file was saved: line ends, spaces before them, Unicode form, the long s."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ").replace("\0", " ").replace("ſ", "s")
    return "\n".join(line.rstrip(" \t") for line in text.split("\n"))


def _documents(
    record: Record, name: str, cited_name: str, clues: Clues, settings: IngestSettings
) -> Iterator[Document | Problem]:
    """The document or the reason why not, after a note of anything that was cut from it."""
    text = record.values["text"]
    is_whole_file = record.place is None or isinstance(text, list)
    text = as_one_text(text)
    if fault := _fault(text, record, settings):
        yield Problem(record.place, fault)
        return
    text = without_html(text or "") if record.may_have_html else text
    text = clean(without_word_tags(text))
    if settings.boilerplate == "drop":
        text, cut = without_boilerplate(text, is_whole_file)
        yield from (Problem(record.place, f"cut from its text: {what}", bad=False, rows=0) for what in cut)
    if not (text := "\n".join(line.rstrip() for line in text.split("\n")).strip()) or text in _NO_TEXT:
        yield Problem(record.place, "it has no text", bad=False)
        return
    try:
        yield _document(record, text, name, cited_name, clues, settings)
    except DateError as error:
        is_side_file = record.place is None and "date" not in record.values and side_files.is_named_as_side_file(name)
        yield Problem(None, side_files.SIDE_FILE, bad=False) if is_side_file else Problem(record.place, str(error))
    except UnicodeEncodeError:
        yield Problem(record.place, "it holds half of a surrogate pair, which is no character")


def _fault(text: object, record: Record, settings: IngestSettings) -> str | None:
    if not isinstance(text, str):
        return None if text is None else f"its text is not a string, but {type(text).__name__}"
    if len(text) > settings.max_characters:
        return too_long(settings)
    if record.row and is_file_name(text.strip()) and (" " not in text.strip() or re.search(r"[/\\]", text.split()[0])):
        return f"its text is the name of a file, {text.strip()!r}, that is not in the input beside or below the table"
    return None


def _document(
    record: Record, text: str, name: str, cited_name: str, clues: Clues, settings: IngestSettings
) -> Document:
    rows = clues.rows(name) if record.may_use_path else []
    date = document_date(record, name, rows, clues, settings)
    listed = rows[0].values if rows else {}
    fields = {field: _field(record.values.get(field)) or _field(listed.get(field)) for field in FIELDS}
    own_id = cell_text(record.values.get("id"))
    id = own_id or "#".join(map(str, filter(None, (cited_name, record.row or record.place))))
    if record.edition_of:
        original = _digest(record.edition_of)
    elif not own_id and not record.row and (len(text) >= _UNMISTAKABLE_CHARACTERS or not record.may_use_path):
        original = _digest(date, text, fields["newspaper"] or "")
    else:
        original = _digest(own_id or _COPY_MARK.sub("", posixpath.basename(id)), date, text)
    key = _digest(id, date, text, *filter(None, fields.values()))
    own_fields = {field: value for field, value in record.values.get("fields", {}).items() if value not in (None, "")}
    others = other_fields((rows[0].fields if rows else {}) | own_fields)
    described: dict[str, Any] = fields | {"fields": others, "fields_digest": _digest(*chain(*others))}
    return Document(record.place, id, date, text, key, original, record.pages, record.is_loose_page, **described)


def _field(value: object) -> str | None:
    return clean(cell_text(value)).strip() or None


def _rename_copy(name: str, source_name: str, first_name: str) -> str:
    """`name` is the source's, less any .gz, and with any path within it."""
    own_parts = source_name.count("/") + 1
    outer, inner = "/".join(name.split("/")[:own_parts]), name.split("/")[own_parts:]
    return "/".join([first_name.removesuffix(source_name[len(outer) :]), *inner])


def _files_in(addresses: tuple[str, ...]) -> Iterator[str]:
    for location in map(Location, addresses):
        entry = location.entry()
        yield from (f"{location}/{name}" for name in location.files()) if entry and entry.is_folder else [str(location)]


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]
