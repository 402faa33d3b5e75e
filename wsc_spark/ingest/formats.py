"""Recognise a file by its content, and hand it to its reader."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from wsc_spark.ingest.dates import Order, shown_order
from wsc_spark.ingest.files import READ_ERRORS, File
from wsc_spark.ingest.listing import NOT_TEXT, is_not_text
from wsc_spark.ingest.readers import SUPPORTED, XML_READERS, plain_text, suffix, table_records, xml
from wsc_spark.ingest.readers.alto import Page, text_of
from wsc_spark.ingest.records import FIELDS, Columns, Problem, Record, Unreadable
from wsc_spark.ingest.surroundings import Archive, Found, Surroundings
from wsc_spark.settings import IngestSettings

_MAX_NESTING = 3  # archives within archives
_IMAGE = re.compile(rb"\xff\xd8\xff|\x89PNG|II\*\0|MM\0\*|GIF8[79]a|\0\0\0\x0cjP  |\xff\x4f\xff\x51")
_METADATA = ("batch", "lwm", "mods", "rdf", "schema", "stylesheet", "premis", "mix", "record", "oai-pmh")
_PARTITION = re.compile(r"(?:^|/)(?:date|year)=([^/]+)(?=/)", re.IGNORECASE)  # as Spark and Hive write


def read_file(file: File, around: Surroundings, settings: IngestSettings, depth: int = 0) -> Found:
    try:
        file = file.decompressed()
        root = xml.root_name(file.head)
        if file.is_archive:
            yield from _archive(file, settings, depth + 1)
        elif root == "mets" or ((root == "alto" or suffix(file.name) == ".xml") and _is_page(file, root, around)):
            yield from around.read(file, root or "")
        elif reason := _passed_over(file, root, around):
            yield file.name, Problem(None, reason, bad=False)
        else:
            yield from ((file.name, item) for item in _records(file, root, settings))
    except READ_ERRORS as error:
        yield file.name, Problem.of(error, None, settings)


def _is_page(file: File, root: str | None, around: Surroundings) -> bool:
    return root not in XML_READERS and around.claims(file.path)


def _archive(file: File, settings: IngestSettings, depth: int) -> Found:
    if depth > _MAX_NESTING:
        raise Unreadable(f"archives are nested more than {_MAX_NESTING} deep")
    archive, empty = Archive(file, settings), True
    try:
        for member in file.members(settings):
            empty = False
            if any(map(is_not_text, member.path.split("/"))):
                yield member.name, Problem(None, NOT_TEXT, bad=False)
            else:
                yield from read_file(member, archive, settings, depth)
    except READ_ERRORS as error:
        yield file.name, Problem.of(error, None, settings)
    else:
        if empty:
            raise Unreadable("the archive holds no files")
    yield from archive.unfinished()


def _passed_over(file: File, root: str | None, around: Surroundings) -> str | None:
    stem = posixpath.splitext(file.path)[0]
    if _IMAGE.match(file.head):
        return "an image"
    if root in _METADATA and suffix(file.name) not in plain_text.SUFFIXES:
        return "metadata, with no text of the archive"
    if file.head.startswith(b"%PDF") and (
        around.has(f"{stem}.xml", file.path) or around.has(f"{stem}.txt", file.path) or around.claims(file.path)
    ):
        return "a page image, whose text is beside it"
    if posixpath.basename(file.path) == "ocr.txt" and around.has(f"{stem}.xml", file.path):
        return "the same page is in ocr.xml"
    return None


def _records(file: File, root: str | None, settings: IngestSettings) -> Iterator[Record | Problem]:
    if root == "alto" or root in XML_READERS:
        with file.open() as stream:
            tree = xml.parse(stream, settings)
        found = [Record(None, {"text": text_of(Page(tree).words)})] if root == "alto" else list(XML_READERS[root](tree))
        yield from found or [Problem(None, f"its <{tree.tag}> holds no article or text")]
    elif suffix(file.name) in plain_text.SUFFIXES:
        with file.open() as stream:
            yield plain_text.record(stream, file.name, settings)
    elif root:
        raise Unreadable(f"XML with the root <{root}> is not a supported format ({SUPPORTED})")
    elif suffix(file.name) == ".xml":
        raise Unreadable("it is not XML" if file.head else "the file is empty")
    else:
        yield from _table(file, settings)


def _table(file: File, settings: IngestSettings) -> Iterator[Record | Problem]:
    partition = max(_PARTITION.findall(file.name), key=len, default=None)
    dated, optional = ("date", "year"), ("id", *FIELDS)
    names = {
        name: theirs for name in ("text", "date", *optional) if (theirs := getattr(settings, f"{name}_column")) != name
    }
    columns = (
        Columns((("text",),), (*optional, *dated), names) if partition else Columns((("text",), dated), optional, names)
    )

    @cache
    def order() -> Order | None:
        again = table_records(file, columns, settings)
        return shown_order(record.values.get("date") for record in again if isinstance(record, Record))

    number = 0
    for number, item in enumerate(table_records(file, columns, settings), 1):
        yield (
            Record(item.place, item.values | {"partition": partition}, number, order)
            if isinstance(item, Record)
            else item
        )
    if not number:
        yield Problem(None, "the table has no rows", bad=False)
