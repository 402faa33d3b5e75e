"""Walk the inputs, a file at a time, so that a million files cost the driver no memory."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pyarrow as pa

from wsc_spark.errors import InputError
from wsc_spark.workspace.location import Entry, Location
from wsc_spark.workspace.manifest import fingerprint

LISTING = pa.schema(
    {
        "source": pa.string(),
        "name": pa.string(),
        "stamp": pa.string(),
        "reason": pa.string(),
        "bad": pa.bool_(),
    }
)
_NOT_ARCHIVE = re.compile(
    r"\..*|~\$.*|_SUCCESS|_(common_)?metadata|__MACOSX|Thumbs\.db|desktop\.ini"
    r"|(README|LICEN[CS]E|COPYING|CITATION)(\.\w+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    source: str  # its address
    name: str  # its path from the input folder's own name on
    stamp: str  # changes when the file does, or the way it is read
    reason: str | None = None  # why it is not to be read
    bad: bool = False


def list_sources(inputs: Iterable[Location], workspace: Location, salt: str) -> Iterator[Source]:
    """Every file in `inputs` but the workspace's own. `salt` goes into each stamp."""
    for location in inputs:
        if not (entry := location.entry()):
            raise InputError(f"{location}: there is no such file or folder.")
        if location == workspace:
            raise InputError(f"{location} is both an input and --out. Give the workspace a folder of its own.")
        if not entry.is_folder:
            yield _source(entry, "/".join(location.address.split("/")[-2:]), salt)
            continue
        found = False
        for source in _walk(entry, entry.name, {workspace}, salt):
            found = found or source.reason is None or source.bad
            yield source
        if not found:
            raise InputError(f"{location}: the folder holds no files to read.")


def combined_stamp(sources: Iterable[Source]) -> str:
    """A sum, so that the order of listing does not matter."""
    return fingerprint(sum(int(source.stamp, 16) for source in sources))


def _walk(folder: Entry, name: str, closed: set[Location], salt: str) -> Iterator[Source]:
    """`closed` holds the workspace and the folders above, to which a link could lead back."""
    try:
        for entry in folder.location.entries():
            below = f"{name}/{entry.name}"
            if entry.location in closed or entry.location == folder.location:
                continue
            if _NOT_ARCHIVE.fullmatch(entry.name):
                yield _source(entry, below, salt, "a hidden, system or read-me file")
            elif entry.is_folder:
                yield from _walk(entry, below, closed | {folder.location}, salt)
            elif entry.size is None:
                yield _source(entry, below, salt, "a broken link, or not a regular file", bad=True)
            else:
                yield _source(entry, below, salt)
    except OSError as error:
        yield _source(folder, name, salt, f"the folder cannot be listed: {error.strerror or error}", bad=True)


def _source(entry: Entry, name: str, salt: str, reason: str | None = None, bad: bool = False) -> Source:
    address, name = (text.encode(errors="backslashreplace").decode() for text in (str(entry.location), name))
    if address != str(entry.location):
        reason, bad = "its name is not UTF-8", True
    state = reason or (entry.size, entry.modified)
    return Source(address, name, fingerprint(address, name, state, salt), reason, bad)
