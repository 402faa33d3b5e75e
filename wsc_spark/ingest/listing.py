"""Walk the inputs, a file at a time, so that a million files cost the driver no memory."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import pyarrow as pa

from wsc_spark.errors import InputError
from wsc_spark.workspace.location import Entry, Location

LISTING = pa.schema(
    {
        "source": pa.string(),
        "name": pa.string(),
        "stamp": pa.string(),
        "reason": pa.string(),
        "bad": pa.bool_(),
        "size": pa.int64(),
        "modified": pa.int64(),
    }
)
_LINKED = (".xml", "ocr.txt", ".pdf")  # how these are read depends on the files around them
NOT_TEXT = "a hidden, system, read-me, checksum, schema or image file"
_NOT_TEXT = re.compile(
    r"\.[^.].*|~\$.*|_SUCCESS|_(common_)?metadata|__MACOSX|Thumbs\.db|desktop\.ini"
    r"|(.*[-_ ])?READ_?ME([-_ ].*)?(\.\w+)?|(LICEN[CS]E|COPYING|CITATION)(\.\w+)?"
    r"|((tag)?manifest(-\w+)?|bagit|bag-info|fetch|checksums?|(md5|sha\d+)(sums?)?)(\.txt)?"
    r"|.*\.(md5|sha\d+|dtd|ent|xsd|xslt?|rn[cg]|css|tiff?|jp2|jpe?g|png|gif)",
    re.IGNORECASE,
)


def is_not_text(name: str) -> bool:
    return bool(_NOT_TEXT.fullmatch(name))


class Source(NamedTuple):
    source: str  # its address
    name: str  # its path from the input folder's own name on
    stamp: str  # changes when the file does, or the way it is read
    reason: str | None = None  # why it is not to be read
    bad: bool = False
    size: int | None = None
    modified: int | None = None  # seconds since 1970


def list_sources(inputs: Iterable[Location], workspace: Location, salt: str) -> Iterator[Source]:
    """Every file in `inputs` but the workspace's own. `salt` goes into each stamp."""
    salts = _Salt(salt, workspace)
    for location in inputs:
        entry = require_input(location)
        if location == workspace:
            raise InputError(f"{location} is both an input and --out. Give the workspace a folder of its own.")
        if not entry.is_folder:
            yield _source(entry, "/".join(location.address.split("/")[-2:]), salts.of(entry))
            continue
        found = False
        for source in _walk(entry, entry.name, {workspace}, salts):
            found = found or source.reason is None or source.bad
            yield source
        if not found:
            raise InputError(f"{location}: the folder holds no files to read.")


def require_input(location: Location) -> Entry:
    if not (entry := location.entry()):
        raise InputError(f"{location}: there is no such file or folder.")
    return entry


def _walk(folder: Entry, name: str, closed: set[Location], salts: "_Salt") -> Iterator[Source]:
    """`closed` holds the workspace and the folders above, to which a link could lead back."""
    try:
        for entry in folder.location.entries():
            below = f"{name}/{entry.name}"
            if entry.location in closed or entry.location == folder.location:
                continue
            if is_not_text(entry.name):
                yield _source(entry, below, salts.plain, NOT_TEXT)
            elif entry.is_folder:
                yield from _walk(entry, below, closed | {folder.location}, salts)
            elif entry.size is None:
                yield _source(entry, below, salts.plain, "a broken link, or not a regular file", bad=True)
            else:
                yield _source(entry, below, salts.of(entry))
    except OSError as error:
        yield _source(folder, name, salts.plain, f"the folder cannot be listed: {error.strerror or error}", bad=True)


class _Salt:
    """What goes into a file's stamp besides its own size and time."""

    def __init__(self, salt: str, workspace: Location) -> None:
        self.plain, self._workspace = salt, workspace
        self._near, self._in = lru_cache(64)(self._xml_near), lru_cache(64)(self._xml_in)

    def of(self, entry: Entry) -> str:
        linked = entry.name.lower().endswith(_LINKED)
        return f"{self.plain}{self._near(entry.location.parent)}" if linked else self.plain

    def _xml_near(self, folder: Location) -> int:
        """The XML in, just above and just below a folder: a METS file and its pages change as one."""
        with suppress(OSError):
            below = (entry.location for entry in folder.entries() if entry.is_folder)
            return sum(self._in(place) for place in (folder.parent, folder, *below) if place != self._workspace)
        return 0

    def _xml_in(self, folder: Location) -> int:
        with suppress(OSError):
            files = folder.entries(".xml")
            return sum(int(_stamp(entry.name, entry.size, entry.version), 16) for entry in files)
        return 0


def _source(entry: Entry, name: str, salt: str, reason: str | None = None, bad: bool = False) -> Source:
    address, name = (text.encode(errors="backslashreplace").decode() for text in (str(entry.location), name))
    if address != str(entry.location):
        reason, bad = "its name is not UTF-8", True
    state = reason or (entry.size, entry.version)
    return Source(address, name, _stamp(address, name, state, salt), reason, bad, entry.size, int(entry.modified))


def _stamp(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=10).hexdigest()
