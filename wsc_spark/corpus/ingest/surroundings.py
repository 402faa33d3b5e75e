"""What lies around a file, in its folder or its archive: its METS, its other half, or its twin in another format."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Protocol

from wsc_spark.corpus.ingest import sheets
from wsc_spark.corpus.ingest.clues import Clues
from wsc_spark.corpus.ingest.editions import Editions
from wsc_spark.corpus.ingest.files import READ_ERRORS, File
from wsc_spark.corpus.ingest.readers import gale, scans, xml
from wsc_spark.corpus.ingest.readers.mets import Issue
from wsc_spark.corpus.ingest.readers.page import Page
from wsc_spark.corpus.ingest.records import Problem, Record
from wsc_spark.corpus.ingest.side_files import is_named_as_side_file
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings

Found = Iterator[tuple[str, Record | Problem]]  # with the name of the file that each comes from
BLANK = "(blank)"  # in place of a root, for a file that has only white space


class Surroundings(Protocol):
    def root_of(self, path: str, beside: str) -> str | None:
        """The XML root of `path`, a neighbour of `beside`: empty if it is no XML, and None if the run lacks it."""

    def claims(self, path: str) -> bool:
        """Whether a METS file that has pages of text names this one, or is this one."""

    def read(self, file: File, root: str) -> Found:
        """The records that a METS file, or a page that one claims, completes."""

    def books(self, path: str) -> list[Issue]:
        """The dated records beside or just above a page that name no pages of their own."""

    def contents(self, path: str, beside: str) -> gale.Contents | None:
        """Of the Gale `_Issue.xml` at `path`."""


@dataclass
class _Records:
    """The METS and MODS files of one folder, or of one archive."""

    claiming: dict[str, list[Issue]] = field(default_factory=lambda: defaultdict(list))  # by each file that they name
    books: dict[str, list[Issue]] = field(default_factory=lambda: defaultdict(list))  # by their folder

    def add(self, file: File, settings: IngestSettings) -> Issue | None:
        """The file's issue, if it is a METS file. Its faults are reported when its own turn comes."""
        with suppress(*READ_ERRORS):
            if (root := xml.root_name(file.head)) in ("mets", "mods", "metadata"):
                issue = _issue(file, settings)
                for path in {issue.path, *issue.files.values()} if issue.pages else ():
                    self.claiming[path].append(issue)
                if issue.date and not issue.pages:
                    self.books[posixpath.dirname(issue.path)].append(issue)
                return issue if root == "mets" else None
        return None


class Folder:
    """Loose files. A METS file reads its own pages, which lie beside it or one folder down."""

    def __init__(self, settings: IngestSettings, inputs: Container[str] = ()) -> None:
        """`inputs` are the addresses that the run was given. A file beside or above one is no part of it."""
        self._settings, self._inputs = settings, inputs
        self._records = lru_cache(64)(self._records_in)
        self.sheet = lru_cache(16)(self._sheet_at)

    def root_of(self, path: str, beside: str) -> str | None:
        is_read = path in self._inputs if beside in self._inputs else Location(path).entry() is not None
        if not is_read:
            return None
        with suppress(*READ_ERRORS):
            return _root(self._file(path))
        return ""

    def claims(self, path: str) -> bool:
        return bool(self._near(path, lambda records, _: records.claiming.get(_normal(path), [])))

    def books(self, path: str) -> list[Issue]:
        return self._near(path, lambda records, folder: records.books.get(_normal(folder), []))

    def contents(self, path: str, beside: str) -> gale.Contents | None:
        return _contents(self._file(path), self._settings) if self.root_of(path, beside) in gale.ROOTS else None

    def read(self, file: File, root: str) -> Found:
        if root != "mets":
            return
        issue = _issue(file, self._settings)
        folder, pages = posixpath.dirname(file.path), dict[str, Page | str]()
        for path in () if issue.is_film else issue.pages:
            relative = posixpath.relpath(path, _normal(folder))
            if relative.startswith("..") or relative.count("/") > 1:
                pages[path] = "it lies neither beside its METS file nor one folder down"
            elif entry := (location := Location(folder) / relative).entry():
                pages[path] = _page(File.at(location, relative, self._settings, entry.size), self._settings)
        yield from _assemble_issue(file.name, issue, pages, self._settings)

    def _near(self, path: str, choose: Callable[[_Records, str], list[Issue]]) -> list[Issue]:
        """What `choose` finds in a file's folder, or else in the one above."""
        folder, is_alone = Location(path).parent, path in self._inputs
        for near, is_outside in ((folder, is_alone), (folder.parent, is_alone or folder.address in self._inputs)):
            found = choose(self._records(near.address), near.address)
            if found := [issue for issue in found if not is_outside or issue.address in self._inputs]:
                return found
        return []

    def _records_in(self, folder: str) -> _Records:
        records = _Records()
        with suppress(OSError):
            for entry in (entry for entry in Location(folder).entries(".xml") if entry.size):
                records.add(File(entry.name, f"{folder}/{entry.name}", entry.location.opener(), 0), self._settings)
        return records

    def _sheet_at(self, address: str) -> sheets.Sheet:
        return sheets.Sheet(self._file(address), self._settings)

    def _file(self, address: str) -> File:
        return File.at(Location(address), address, self._settings)


@dataclass
class _Survey:
    """What a first pass over an archive finds, by path."""

    roots: dict[str, str] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)
    records: _Records = field(default_factory=_Records)
    contents: dict[str, gale.Contents] = field(default_factory=dict)
    sheets: dict[str, "sheets.Sheet"] = field(default_factory=dict)


class Archive:
    """A zip or tar. A first pass reads what describes its texts, and each issue is put together as its pages go by."""

    def __init__(self, archive: File, clues: Clues, settings: IngestSettings) -> None:
        self._archive, self._clues, self._settings = archive, clues, settings
        self._pages: dict[Issue, dict[str, Page | str]] = {}
        self._waiting: dict[Issue, str] = {}
        self.editions = Editions(lambda path: path in self.survey.roots or path in self.survey.folders)

    def root_of(self, path: str, beside: str) -> str | None:
        return self.survey.roots.get(path)

    def claims(self, path: str) -> bool:
        return _normal(path) in self.survey.records.claiming

    def books(self, path: str) -> list[Issue]:
        folder, books = posixpath.dirname(_normal(path)), self.survey.records.books
        return books.get(folder) or books.get(posixpath.dirname(folder), [])

    def contents(self, path: str, beside: str) -> gale.Contents | None:
        return self.survey.contents.get(path)

    def read(self, file: File, root: str) -> Found:
        issues = self.survey.records.claiming.get(_normal(file.path), [])
        if root == "mets":
            _issue(file, self._settings)  # the first pass was silent about its faults
            return
        page = _page(file, self._settings)
        for issue in issues:
            pages = self._pages.setdefault(issue, {})
            pages[_normal(file.path)] = page
            if issue in self._waiting and pages.keys() >= set(issue.pages):
                yield from _assemble_issue(self._waiting.pop(issue), issue, self._pages.pop(issue), self._settings)

    def unfinished(self) -> Found:
        """The issues that lack a page."""
        for issue, name in self._waiting.items():
            yield from _assemble_issue(name, issue, self._pages.get(issue, {}), self._settings)

    @cached_property
    def survey(self) -> _Survey:
        """It is made when first needed, so an archive of tables is unpacked only once."""
        survey = _Survey()
        with suppress(*READ_ERRORS):  # the second pass reports it
            for member in self._archive.members(self._settings):
                survey.roots[member.path] = ""
                survey.folders.update(map(str, PurePosixPath(member.path).parents))
                with suppress(*READ_ERRORS):
                    self._note(member, survey)
        prefix = self._archive.name
        found_sheets = ((f"{prefix}/{path}", sheet) for path, sheet in survey.sheets.items())
        self._clues.add_archive((f"{prefix}/{path}" for path in survey.roots), found_sheets)
        return survey

    def _note(self, member: File, survey: _Survey) -> None:
        root = survey.roots[member.path] = _root(member)
        may_be_sheet = not root and (sheets.is_table_name(member.name) or is_named_as_side_file(member.name))
        if issue := survey.records.add(member, self._settings):
            self._waiting[issue] = member.name
        elif root in gale.ROOTS and gale.other_half(member.path):
            survey.contents[member.path] = _contents(member, self._settings)
        elif may_be_sheet and sheets.file_column(member, self._settings):
            survey.sheets[member.path] = sheets.Sheet(member, self._settings)


def _root(file: File) -> str:
    return xml.root_name(file.head) or ("" if file.start.strip() else BLANK)


def _assemble_issue(name: str, issue: Issue, pages: dict[str, Page | str], settings: IngestSettings) -> Found:
    if issue.is_film:
        yield name, Problem(None, "it describes a microfilm reel and its test targets", bad=False)
    elif not issue.pages:
        yield name, Problem(None, "this METS file names no pages of text", bad=False)
    else:
        yield from ((name, record) for record in issue.records(pages, settings))


def _issue(file: File, settings: IngestSettings) -> Issue:
    with file.open() as stream:
        return Issue(xml.parse(stream, settings), file.path)


def _contents(file: File, settings: IngestSettings) -> gale.Contents:
    with file.open() as stream:
        return gale.Contents.of(xml.parse(stream, settings))


def _page(file: File, settings: IngestSettings) -> Page | str:
    try:
        return scans.only_page(file, settings)
    except READ_ERRORS as error:
        return Problem.of(error, None, settings).reason


def _normal(path: str) -> str:
    return posixpath.normpath(path)
