"""Recognise a file by its content, and hand it to its reader."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from wsc_spark.corpus.fields import FIELDS
from wsc_spark.corpus.ingest import sheets, side_files, stretches
from wsc_spark.corpus.ingest.clues import Clues
from wsc_spark.corpus.ingest.dates.column import Column
from wsc_spark.corpus.ingest.files import READ_ERRORS, File
from wsc_spark.corpus.ingest.readers import (
    SUPPORTED,
    XML_READERS,
    conllu,
    delimited,
    epub,
    gale,
    hocr,
    pdf,
    plain_text,
    scans,
    starts_like_json,
    suffix,
    table_records,
    vrt,
    web_page,
    xml,
)
from wsc_spark.corpus.ingest.readers.mets import Issue
from wsc_spark.corpus.ingest.readers.scans import PAGE_ROOTS
from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable
from wsc_spark.corpus.ingest.surroundings import BLANK, Archive, Found, Surroundings
from wsc_spark.settings import IngestSettings

Items = Iterator[Record | Problem]

_MAX_NESTING = 3  # archives within archives
_IMAGE = re.compile(rb"\xff\xd8\xff|\x89PNG|II\*\0|MM\0\*|GIF8[79]a|\0\0\0\x0cjP  |\xff\x4f\xff\x51")
_PARTITION = re.compile(r"(?:^|/)(?:date|year)=([^/]+)(?=/)", re.IGNORECASE)  # as Spark and Hive write


@dataclass(frozen=True)
class Reader:
    """It reads the files of one folder, or of one archive."""

    around: Surroundings
    clues: Clues
    settings: IngestSettings
    depth: int = 0

    def read(self, file: File, editions: Iterable[str]) -> Found:
        """`editions` are the files that may hold the same text in a better format."""
        try:
            file = file.decompressed()
            root = xml.root_name(file.head)
            if file.is_archive:
                yield from self._archive(file)
            elif root == "mets" or self._is_claimed_page(file, root):
                yield from self.around.read(file, root or "")
            elif reason := self._passed_over(file, root, editions):
                yield file.name, Problem(None, reason, bad=False)
            else:
                yield from ((file.name, item) for item in self._unless_side_file(file, self._records(file, root)))
        except READ_ERRORS as error:
            yield file.name, Problem.of(error, None, self.settings)

    def survey(self, file: File, size: int, number: int) -> stretches.Surveyed | None:
        """One stretch of a large file, if that is a table which can be cut."""
        try:
            if file.decompressed() is not file or file.is_archive:
                return None
            _, first = next(iter(self.read(file, ())))
            return stretches.survey(file, size, number, first, self._columns(file), self.settings)
        except READ_ERRORS:  # reading it whole will say why
            return None

    def read_stretch(self, file: File, stretch: stretches.Stretch) -> Found:
        items = stretches.stretch_records(file, stretch, self._columns(file), self.settings)
        try:
            for item in _as_rows(file, items, stretch.rows_before, lambda: stretch.dates or Column()):
                yield file.name, item
        except READ_ERRORS as error:
            yield file.name, Problem.of(error, f"some rows after row {stretch.rows_before}", self.settings)

    def _is_claimed_page(self, file: File, root: str | None) -> bool:
        may_be_page = root in PAGE_ROOTS or (suffix(file.name) == ".xml" and root not in (*XML_READERS, gale.TEXT_ROOT))
        return may_be_page and self.around.claims(file.path)

    def _archive(self, file: File) -> Found:
        if self.depth >= _MAX_NESTING:
            raise Unreadable(f"archives are nested more than {_MAX_NESTING} deep")
        archive, empty = Archive(file, self.clues, self.settings), True
        reader = Reader(archive, self.clues, self.settings, self.depth + 1)
        try:
            for member in file.members(self.settings):
                empty = False
                yield from reader._member(member, archive)
        except READ_ERRORS as error:
            place = None if empty else f"everything from {member.path} on"
            yield file.name, Problem.of(error, place, self.settings)
        else:
            if empty:
                raise Unreadable("the archive holds no files")
        yield from archive.unfinished()

    def _member(self, member: File, archive: Archive) -> Found:
        if side_files.is_in_a_workspace(member.path):
            yield member.name, Problem(None, side_files.WORKSPACE, bad=False)
            return
        if any(map(side_files.is_not_text, member.path.split("/"))):
            yield member.name, Problem(None, side_files.NOT_TEXT, bad=False)
            return
        is_table = sheets.is_table_name(member.name) and not sheets.file_column(member, self.settings)
        # Only a table with its own text and dates can do without the archive's survey.
        sheet = None if is_table else archive.survey.sheets.get(member.path)
        names = (f"{member.name.removesuffix(member.path)}{path}" for path in archive.survey.roots) if sheet else ()
        if sheet and (problems := sheet.report(names)):
            yield from ((member.name, problem) for problem in problems)
        else:
            yield from self.read(member, archive.editions.better_than(member.path))

    def _passed_over(self, file: File, root: str | None, editions: Iterable[str]) -> str | None:
        if _IMAGE.match(file.head):
            return "an image"
        if root in side_files.METADATA_ROOTS and suffix(file.name) not in plain_text.SUFFIXES:
            return "metadata, with no text of the archive"
        if any(self._has_text(path, file) for path in editions):
            return "the same text is in a file of its name, in a better format"
        if (pdf.is_pdf(file) or file.head.startswith(b"AT&TFORM")) and (
            self.clues.is_listed_as_text(file.name) or self.around.claims(file.path)
        ):
            return "a page image, whose text is beside it"
        if suffix(file.name) != ".xml" and hocr.is_hocr(file) and self.around.claims(file.path):
            return "a further version of a page that METS names"
        half = gale.other_half(file.path) if root in gale.ROOTS else None
        if half and self.around.root_of(half, file.path) == gale.TEXT_ROOT:
            return "an issue's details, whose text is in the _Text.xml beside it"
        return None

    def _has_text(self, path: str, beside: File) -> bool:
        """A text file may be what a failed extraction left, and an XML file only a catalogue's record."""
        root = self.around.root_of(path, beside.path)
        if root is None or suffix(path) != ".xml":
            return root not in (None, BLANK)
        return root in (*PAGE_ROOTS, *XML_READERS, "html") or (root == "mets" and self.around.claims(path))

    def _unless_side_file(self, file: File, items: Items) -> Iterable[Record | Problem]:
        try:
            first = next(items)
        except NoDocuments as error:
            first = Problem.of(error, None, self.settings)
        if isinstance(first, Problem) and first.is_other_kind and side_files.is_side_file(file, self.settings):
            return [Problem(None, side_files.SIDE_FILE, bad=False)]
        return chain([first], items)

    def _records(self, file: File, root: str | None) -> Items:
        """At least one item."""
        is_text = suffix(file.name) in plain_text.SUFFIXES
        if pdf.is_pdf(file):
            yield from (
                self._dated_by_book(file, item, is_a_page=False) if isinstance(item, Record) else item
                for item in pdf.records(file, self.settings)
            )
        elif epub.is_epub(file):
            yield self._dated_by_book(file, epub.record(file, self.settings), is_a_page=False)
        elif root in PAGE_ROOTS or hocr.is_hocr(file):
            yield self._dated_by_book(file, scans.record(file, self.settings))
        elif not is_text and web_page.is_html(file, root):
            yield web_page.record(file, self.settings)
        elif reader := next((reader for reader in (conllu, vrt) if reader.recognises(file)), None):
            with file.open() as stream:
                yield from reader.records(stream, self._columns(file), self.settings)
        elif root in XML_READERS or (root == gale.TEXT_ROOT and not is_text):
            with file.open() as stream:
                tree = xml.parse(stream, self.settings)
            yield from list(self._xml_records(file, tree)) or [
                Problem(None, f"its <{tree.tag}> holds no article or text")
            ]
        elif is_text and not starts_like_json(file):
            with file.open() as stream:
                text = plain_text.read_text(stream, self.settings)
            if delimited.is_table(text, self._columns(file)):
                yield from self._table(file)
            else:
                records = plain_text.records(text, file.name, self.settings)
                is_scan = file.name.endswith(("_djvu.txt", "_searchtext.txt"))  # the Internet Archive's
                yield from (self._dated_by_book(file, record) if is_scan else record for record in records)
        elif root:
            raise NoDocuments(f"XML with the root <{root}> is not a supported format ({SUPPORTED})")
        elif suffix(file.name) == ".xml":
            raise Unreadable("it is not XML" if file.head else "the file is empty")
        else:
            yield from self._table(file)

    def _xml_records(self, file: File, tree: xml.Element) -> Items:
        root = tree.tag.lower()
        if root == gale.TEXT_ROOT:
            half = gale.other_half(file.path)
            yield from gale.text_records(tree, self.around.contents(half, file.path) if half else None)
        else:
            yield from XML_READERS[root](tree)

    def _dated_by_book(self, file: File, record: Record, is_a_page: bool = True) -> Record:
        books = self.around.books(file.path)
        own_books = [book for book in books if _is_named_after(file, book)]
        if len(own_books) == 1:
            return replace(record, values=record.values | {"date": own_books[0].date, "title": own_books[0].title})
        # A record of another name may be of the whole collection, so the page's path is believed first.
        return replace(record, last_resort=books[0].date) if len(books) == 1 and is_a_page else record

    def _columns(self, file: File) -> Columns:
        dated, optional = ("date", "year"), ("id", *FIELDS)
        names = {name: getattr(self.settings, f"{name}_column") for name in ("text", "date", *optional)}
        if _PARTITION.search(file.name):
            return Columns((("text",),), (*optional, *dated), names)
        return Columns((("text",), dated), optional, names)

    def _table(self, file: File) -> Items:
        columns = self._columns(file)

        @cache
        def date_column() -> Column:
            again = table_records(file, Columns((("date", "year"),), (), columns.names), self.settings)
            rows = (record.values for record in again if isinstance(record, Record))
            return Column.of(row.get("date", row.get("year")) for row in rows)

        item = None
        for item in _as_rows(file, table_records(file, columns, self.settings), 0, date_column):
            yield item
        if not item:
            yield Problem(None, "the table has no rows", bad=False)


def _as_rows(file: File, items: Items, rows_before: int, date_column: Callable[[], Column]) -> Items:
    partition = max(_PARTITION.findall(file.name), key=len, default=None)
    for number, item in enumerate(items, rows_before + 1):
        if isinstance(item, Record):
            item = Record(item.place, item.values, number, date_column, False, last_resort=partition)
        yield item


def _is_named_after(page: File, book: Issue) -> bool:
    """As `000000901_000001.xml` is after `000000901_metadata.xml`."""
    stem = re.sub(r"(?:[-_.][^-_.]+)?\.\w+$", "", posixpath.basename(book.path))
    return bool(re.match(rf"{re.escape(stem)}[-_.]", posixpath.basename(page.path)))
