"""Walk the inputs, a file at a time, so that a million files cost the driver no memory."""

import heapq
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import pyarrow as pa

from wsc_spark.corpus.ingest import sheets
from wsc_spark.corpus.ingest.dates.paths import Series
from wsc_spark.corpus.ingest.editions import Editions
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.folders import Entries, Folders
from wsc_spark.corpus.ingest.side_files import NOT_TEXT, WORKSPACE, is_not_text
from wsc_spark.engine.workspace.location import Entry, Location
from wsc_spark.engine.workspace.notes import REPORT_MARK
from wsc_spark.errors import InputError
from wsc_spark.settings import IngestSettings

LISTING = pa.schema(
    dict.fromkeys(("source", "name", "stamp", "reason"), pa.string())
    | {"bad": pa.bool_(), "size": pa.int64(), "modified": pa.int64()}
    | dict.fromkeys(("first_name", "without_serials"), pa.string())
    | dict.fromkeys(("sheets", "describes", "editions"), pa.list_(pa.string()))
)
# How these are read depends on the XML around them.
_LINKED = (
    ".xml",
    ".pdf",
    ".epub",
    "_djvu.txt",
    "_searchtext.txt.gz",
    ".hocr",
    "hocr.html",
    "hocr.html.gz",
    "_abbyy.gz",
)
_SERIES_NAMES = 1000  # the first in order, among which a series has its low numbers


class Source(NamedTuple):
    source: str  # its address
    name: str  # its path from the input folder's own name on
    stamp: str = ""  # changes when the file does, or the way it is read
    reason: str | None = None  # why it is not to be read
    bad: bool = False
    size: int | None = None
    modified: int | None = None  # seconds since 1970
    first_name: str | None = None  # its name before its input was renamed, which its documents' ids keep
    without_serials: str | None = None  # its name, less the numbers that its neighbours show to be no years
    sheets: tuple[str, ...] = ()  # the addresses of the metadata sheets that may list it, the nearest first
    describes: tuple[str, ...] = ()  # if it is such a sheet, the addresses of what it is about
    editions: tuple[str, ...] = ()  # the addresses of the files that may hold its text in a better format


def list_sources(
    inputs: Sequence[Location],
    workspace: Location,
    settings: IngestSettings,
    salt: str = "",
    first_addresses: Mapping[str, str] = {},
) -> Iterator[Source]:
    """Every file in `inputs` but the workspace's own. `salt` goes into each stamp.

    `first_addresses` says where the inputs that have moved were when the workspace first read them.
    """
    entries = list(map(require_input, inputs))
    if workspace in inputs:
        raise InputError(f"{workspace} is both an input and --out. Give the workspace a folder of its own.")
    walk = _Walk(inputs, workspace, settings, salt)
    given_sheets = walk.sheets_among(entries)
    names_below = 0
    for entry in sorted(entries, key=given_sheets.__contains__):
        address = entry.location.address
        name, first_name = (_root_name(at, entry.is_folder) for at in (address, first_addresses.get(address, address)))
        place = _Place(name, first_name, name, tuple(given_sheets), frozenset([workspace]))
        if entry in given_sheets:
            yield walk.source(entry, place, names_below, describes=tuple(map(str, inputs)))
            continue
        found = False
        for source in walk.folder(entry, place) if entry.is_folder else [walk.file(entry, place)]:
            found = found or source.reason is None or source.bad
            names_below += _number(source.source) if given_sheets else 0
            yield source
        if not found:
            raise InputError(f"{entry.location}: the folder holds no files to read.")


def is_within(address: str, inputs: Container[str]) -> str | None:
    """The input that holds an address, if any does."""
    while address and address not in inputs:
        address = address.rpartition("/")[0]
    return address or None


def require_input(location: Location) -> Entry:
    if not (entry := location.entry()):
        raise InputError(f"{location}: there is no such file or folder.")
    return entry


@dataclass(frozen=True)
class _Place:
    """Where the walk is, and what it has learnt on the way down."""

    name: str
    first_name: str
    without_serials: str
    sheets: tuple[Entry, ...]
    closed: frozenset[Location]  # the workspace, the sheets, and the folders above, to which a link could lead back

    def below(self, name: str, series: Series) -> "_Place":
        paths = f"{self.name}/{name}", f"{self.first_name}/{name}"
        return _Place(*paths, f"{self.without_serials}/{series.without_serials(name)}", self.sheets, self.closed)


class _Walk:
    def __init__(self, inputs: Sequence[Location], workspace: Location, settings: IngestSettings, salt: str) -> None:
        self._inputs = {location.address for location in inputs}
        self._input_above = lru_cache(64)(lambda folder: is_within(folder, self._inputs))
        self._workspace, self._settings, self._salt = workspace, settings, salt
        self._folders, self._editions = Folders(), Editions(self._is_read)
        self._xml_near, self._xml_in = lru_cache(64)(self._stamp_xml_near), lru_cache(64)(self._stamp_xml_in)

    def folder(self, folder: Entry, place: _Place) -> Iterator[Source]:
        try:
            entries = self._folders.enter(folder.location)
            if _is_our_output(folder.location, entries):
                yield self.source(folder, place, reason=WORKSPACE)
            else:
                yield from self._contents(folder.location, entries, place)
        except OSError as error:
            yield self.source(folder, place, reason=f"the folder cannot be listed: {error.strerror or error}", bad=True)

    def file(self, entry: Entry, place: _Place) -> Source:
        if entry.size is None:
            return self.source(entry, place, reason="a broken link, or not a regular file", bad=True)
        neighbours = self._xml_near(entry.location.parent) if entry.name.lower().endswith(_LINKED) else 0
        if editions := tuple(self._editions.better_than(entry.location.address)):
            return self.source(entry, place, _number(neighbours, editions))._replace(editions=editions)
        return self.source(entry, place, neighbours)

    def _is_read(self, address: str) -> bool:
        """No folder outside the inputs is listed to tell."""
        folder = address.rpartition("/")[0]
        return address in self._inputs or bool(self._input_above(folder) and self._folders.has(address))

    def source(
        self,
        entry: Entry,
        place: _Place,
        neighbours: int = 0,
        reason: str | None = None,
        bad: bool = False,
        describes: tuple[str, ...] = (),
    ) -> Source:
        """`neighbours` is a stamp of the other files on which its reading depends."""
        address, name, first_name, without_serials = (
            text.encode(errors="backslashreplace").decode()
            for text in (entry.location.address, place.name, place.first_name, place.without_serials)
        )
        if address != entry.location.address:
            reason, bad = "its name is not UTF-8", True
        listing = () if reason or describes or sheets.is_table_name(name) else place.sheets
        sheet_states = [(sheet.location.address, sheet.size, sheet.version) for sheet in listing]
        state = reason or (entry.size, entry.version, first_name, without_serials, sheet_states, neighbours, describes)
        return Source(
            address,
            name,
            f"{_number(address, name, state, self._salt):020x}",
            reason,
            bad,
            entry.size,
            int(entry.modified),
            first_name if first_name != name else None,
            without_serials if without_serials != name else None,
            tuple(sheet.location.address for sheet in listing),
            describes,
        )

    def sheets_among(self, entries: Entries | Sequence[Entry]) -> list[Entry]:
        """Tables that have nothing but tables beside them describe nothing, so those are not opened."""

        def names() -> Iterator[str]:
            return entries.names() if isinstance(entries, Entries) else (entry.name for entry in entries)

        candidates = set(sheets.candidates(names()))
        if not candidates or all(sheets.is_table_name(name) or is_not_text(name) for name in names()):
            return []
        return self._sheets([entry for entry in entries if entry.name in candidates])

    def _sheets(self, candidates: Sequence[Entry]) -> list[Entry]:
        def is_sheet(entry: Entry) -> bool:
            return bool(
                sheets.file_column(File.at(entry.location, entry.name, self._settings, entry.size), self._settings)
            )

        files = (entry for entry in candidates if entry.size and not entry.is_folder and not is_not_text(entry.name))
        return sorted(filter(is_sheet, files), key=lambda entry: entry.name)

    def _contents(self, folder: Location, entries: Entries, place: _Place) -> Iterator[Source]:
        own_sheets = {entry.name: entry for entry in self.sheets_among(entries)}
        for name in sorted(name for name in entries.names() if name.lower() in sheets.FOLDER_NAMES):
            apart = self._folders.enter(folder / name)
            candidates = sheets.candidates(apart.names())
            found = self._sheets([entry for entry in apart if entry.name in candidates])
            own_sheets |= {f"{name}/{entry.name}": entry for entry in found}
        own_sheets = {name: entry for name, entry in own_sheets.items() if entry.location not in place.closed}
        closed = place.closed | {folder, *(sheet.location for sheet in own_sheets.values())}
        place = replace(place, sheets=(*own_sheets.values(), *place.sheets), closed=closed)
        series = Series(heapq.nsmallest(_SERIES_NAMES, entries.names()))

        names_below = 0
        for entry in (entry for entry in entries if entry.location not in closed):
            below = place.below(entry.name, series)
            if is_not_text(entry.name):
                yield self.source(entry, below, reason=NOT_TEXT)
                continue
            for source in self.folder(entry, below) if entry.is_folder else [self.file(entry, below)]:
                names_below += _number(source.source) if own_sheets else 0
                yield source
        # A sheet reports the files that it lists and the input lacks, so it is read again when they come or go.
        for name, sheet in own_sheets.items():
            yield self.source(sheet, place.below(name, series), names_below, describes=(folder.address,))

    def _stamp_xml_near(self, folder: Location) -> int:
        """The XML in, just above and just below a folder: a METS file and its pages change as one."""
        with suppress(OSError):
            below = (entry.location for entry in self._folders.look_in(folder) if entry.is_folder)
            return sum(self._xml_in(near) for near in (folder.parent, folder, *below) if near != self._workspace)
        return 0

    def _stamp_xml_in(self, folder: Location) -> int:
        with suppress(OSError):
            found = self._folders.look_in(folder, ".xml")
            return sum(_number(entry.name, entry.size, entry.version) for entry in found)
        return 0


def _root_name(address: str, is_folder: bool) -> str:
    """A file that is an input by itself keeps its folder's name, which may be its year."""
    return "/".join(address.split("/")[-1 if is_folder else -2 :])


def _is_our_output(folder: Location, entries: Entries) -> bool:
    marks = [name for name in entries.names() if name in ("manifests", "drafts", "locks", REPORT_MARK)]
    if REPORT_MARK in marks or {"locks", "drafts"} <= set(marks):
        return True
    for name in marks:
        for entry in islice((folder / name).entries(".json"), 5):
            if re.fullmatch(r"\d{6}\.json", entry.name) and entry.size:
                with entry.location.open() as file:
                    if b'"wsc_format"' in file.read(20):
                        return True
    return False


def _number(*parts: object) -> int:
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=10).digest())
