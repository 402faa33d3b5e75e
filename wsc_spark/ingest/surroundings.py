"""What lies around a file: the METS that gives an ALTO page its date and articles, and its twin in another format."""

import posixpath
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Protocol

from wsc_spark.ingest.files import READ_ERRORS, File
from wsc_spark.ingest.readers import xml
from wsc_spark.ingest.readers.alto import Page
from wsc_spark.ingest.readers.mets import Issue
from wsc_spark.ingest.records import Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location

Found = Iterator[tuple[str, Record | Problem]]  # with the name of the file that each comes from


class Surroundings(Protocol):
    def has(self, path: str, beside: str) -> bool:
        """Whether the run also reads `path`, a neighbour of `beside`."""

    def claims(self, path: str) -> bool:
        """Whether a METS file names this one."""

    def read(self, file: File, root: str) -> Found:
        """The records that a METS file, or a page that one claims, completes."""


class Folder:
    """Loose files. A METS file reads its own pages, which lie beside it or one folder down."""

    def __init__(self, settings: IngestSettings, inputs: Container[str] = ()) -> None:
        """`inputs` are the addresses that the run was given. A file beside or above one is no part of it."""
        self._settings, self._inputs = settings, inputs
        self._claimed = lru_cache(64)(self._claimed_in)

    def has(self, path: str, beside: str) -> bool:
        return path in self._inputs if beside in self._inputs else Location(path).entry() is not None

    def claims(self, path: str) -> bool:
        folder = Location(path).parent
        alone = path in self._inputs
        for near, outside in ((folder, alone), (folder.parent, alone or folder.address in self._inputs)):
            for mets in self._claimed(near.address).get(_normal(path), ()):
                if not outside or mets in self._inputs:
                    return True
        return False

    def read(self, file: File, root: str) -> Found:
        if root != "mets":
            return
        issue = _issue(file, self._settings)
        folder, pages = posixpath.dirname(file.path), dict[str, Page | str]()
        for path in () if issue.is_film else issue.pages:
            relative = posixpath.relpath(path, _normal(folder))
            if relative.startswith("..") or relative.count("/") > 1:
                pages[path] = "it lies neither beside its METS file nor one folder down"
            elif (location := Location(folder) / relative).entry():
                pages[path] = _page(File.at(location, relative, self._settings), self._settings)
        yield from _assembled(file.name, issue, pages)

    def _claimed_in(self, folder: str) -> dict[str, list[str]]:
        """The addresses of the folder's METS files, by the files that they name."""
        entries = (entry for entry in Location(folder).entries(".xml") if entry.size)
        files = (File(str(entry.location), f"{folder}/{entry.name}", entry.location.open, 0) for entry in entries)
        claimed: dict[str, list[str]] = {}
        with suppress(OSError):
            for address, issue in _issues(files, self._settings):
                for path in issue.files.values():
                    claimed.setdefault(path, []).append(address)
        return claimed


class Archive:
    """A zip or tar. Its METS files are read in a first pass, and each issue is put together as its pages go by."""

    def __init__(self, archive: File, settings: IngestSettings) -> None:
        self._archive, self._settings = archive, settings
        self._paths: set[str] = set()
        self._pages: dict[Issue, dict[str, Page | str]] = {}
        self._waiting: dict[Issue, str] = {}

    def has(self, path: str, beside: str) -> bool:
        return self.claims(path) or path in self._paths  # `claims` makes the first pass

    def claims(self, path: str) -> bool:
        return _normal(path) in self._by_file

    def read(self, file: File, root: str) -> Found:
        issues = self._by_file.get(_normal(file.path), [])
        if root == "mets":
            _issue(file, self._settings)  # the first pass was silent about its faults
            return
        page = _page(file, self._settings)
        for issue in issues:
            pages = self._pages.setdefault(issue, {})
            pages[_normal(file.path)] = page
            if issue in self._waiting and pages.keys() >= set(issue.pages):
                yield from _assembled(self._waiting.pop(issue), issue, self._pages.pop(issue))

    def unfinished(self) -> Found:
        """The issues that lack a page."""
        for issue, name in self._waiting.items():
            yield from _assembled(name, issue, self._pages.get(issue, {}))

    @cached_property
    def _by_file(self) -> dict[str, list[Issue]]:
        def noted() -> Iterator[File]:
            with suppress(*READ_ERRORS):  # the second pass reports it
                for member in self._archive.members(self._settings):
                    self._paths.add(member.path)
                    yield member

        by_file: dict[str, list[Issue]] = {}
        for name, issue in _issues(noted(), self._settings):
            self._waiting[issue] = name
            for path in set(issue.files.values()):
                by_file.setdefault(path, []).append(issue)
        return by_file


def _assembled(name: str, issue: Issue, pages: dict[str, Page | str]) -> Found:
    if issue.is_film:
        yield name, Problem(None, "it describes a microfilm reel and its test targets", bad=False)
    elif not issue.pages:
        yield name, Problem(None, "this METS file names no ALTO pages", bad=False)
    else:
        yield from ((name, record) for record in issue.records(pages))


def _issues(files: Iterable[File], settings: IngestSettings) -> Iterator[tuple[str, Issue]]:
    for file in files:
        with suppress(*READ_ERRORS):  # reported when the file's own turn comes
            if xml.root_name(file.head) == "mets":
                yield file.name, _issue(file, settings)


def _issue(file: File, settings: IngestSettings) -> Issue:
    with file.open() as stream:
        return Issue(xml.parse(stream, settings), _normal(file.path))


def _page(file: File, settings: IngestSettings) -> Page | str:
    try:
        with file.open() as stream:
            root = xml.parse(stream, settings)
        if root.tag.lower() != "alto":
            raise Unreadable(f"it is not ALTO, but <{root.tag}>")
        return Page(root)
    except READ_ERRORS as error:
        return Problem.of(error, None, settings).reason


def _normal(path: str) -> str:
    return posixpath.normpath(path)
