"""The one filesystem interface: a file or folder that is local, on HDFS or on an object store."""

import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pyarrow import fs

from wsc_spark.engine.storage.address import GOOGLE, HDFS, STORE_BY_SCHEME, spelled_out
from wsc_spark.engine.storage.clients import filesystem_and_path
from wsc_spark.engine.storage.remote_file import RemoteFile


@dataclass(frozen=True)
class Entry:
    """What a listing knows of a file or folder. `size` is None for a link that leads nowhere."""

    name: str
    location: "Location"
    is_folder: bool
    size: int | None
    modified: float = 0  # seconds since 1970
    version: int | None = None  # changes when the file does


@dataclass(frozen=True)
class Location:
    address: str  # an absolute path, or a URI

    @classmethod
    def of(cls, address: str | Path) -> "Location":
        location = cls(spelled_out(str(address)))
        return cls(os.path.realpath(location.address)) if location.is_local else location

    def __str__(self) -> str:
        return self.address

    def __truediv__(self, name: str) -> "Location":
        return Location(f"{self.address.rstrip('/')}/{name}")

    @property
    def parent(self) -> "Location":
        above = self.address.rpartition("/")[0]
        return self if above.endswith("/") else Location(above or "/")

    @property
    def is_local(self) -> bool:
        return self.address.startswith("/")

    @property
    def store(self) -> str | None:
        """The name of its kind of store, unless it is local."""
        return None if self.is_local else STORE_BY_SCHEME[self.address.partition(":")[0]]

    @property
    def is_on_object_store(self) -> bool:
        """There a file appears whole or not at all, nothing is renamed, and folders are only parts of names."""
        return self.store not in (None, HDFS)

    def entry(self) -> Entry | None:
        filesystem, path = self._filesystem_and_path()
        if self.is_local:
            return _local_entry(path) if os.path.lexists(path) else None
        info = filesystem.get_file_info(path)
        if info.type == fs.FileType.NotFound:
            return None
        return _remote_entry(info, self)

    def entries(self, ending: str = "") -> Iterator[Entry]:
        """What a folder holds, or its files with this `ending`, in no set order; nothing if it does not exist."""
        if self.store == GOOGLE and not ending:  # Arrow passes over the folders that are only parts of names
            yield from self.tree()[self]
        elif not self.is_local:
            found = self._infos(recursive=False)
            yield from (_remote_entry(info, self / name) for name, info in found if name.lower().endswith(ending))
        elif Path(self.address).is_dir():
            # Arrow's listing holds a whole folder in memory, and drops broken links without a word.
            with os.scandir(self.address) as local:
                yield from (_local_entry(entry.path) for entry in local if entry.name.lower().endswith(ending))

    def tree(self) -> dict["Location", list[Entry]]:
        """The entries of a folder on a store, and of each one below it, from one listing."""
        by_folder: dict[Location, dict[str, Entry]] = {self: {}}
        for path, info in self._infos(recursive=True):
            folder, (*inner_names, name) = self, path.split("/")
            for inner in inner_names:  # a store need not list the folders themselves
                by_folder[folder].setdefault(inner, Entry(inner, folder / inner, True, None))
                by_folder.setdefault(folder := folder / inner, {})
            by_folder[folder][name] = entry = _remote_entry(info, folder / name)
            if entry.is_folder:
                by_folder.setdefault(entry.location, {})
        return {folder: list(entries.values()) for folder, entries in by_folder.items()}

    def names(self) -> Iterator[str]:
        """Those of `entries`, which a local folder gives far sooner without their sizes and times."""
        if self.is_local:
            with os.scandir(self.address) as found:
                yield from (entry.name for entry in found)
        else:
            yield from (entry.name for entry in self.entries())

    def files(self) -> Iterator[str]:
        """The paths of all files below a folder, relative to it."""
        return (name for name, _ in self.times_of_files())

    def times_of_files(self) -> Iterator[tuple[str, float]]:
        """Each of `files`, and when it was last changed."""
        return ((name, (info.mtime_ns or 0) / 1e9) for name, info in self._infos(recursive=True) if info.is_file)

    def open(self) -> Any:
        return self.opener()()

    def opener(self) -> Callable[[], Any]:
        """For a file that is opened several times: what one opening has fetched serves the next."""
        filesystem, path = self._filesystem_and_path()
        open_handle = partial(filesystem.open_input_file, path)
        return open_handle if self.is_local else RemoteFile(open_handle).open

    def create(self) -> Any:
        filesystem, path = self._filesystem_and_path()
        if self.is_local:
            filesystem.create_dir(path.rpartition("/")[0] or "/")
        return filesystem.open_output_stream(path, compression=None)

    def replace_content(self, content: bytes) -> None:
        """A reader sees the old or the new, and a full disk leaves the old."""
        draft = self if self.is_on_object_store else Location(f"{self}.{secrets.token_hex(4)}")
        with draft.create() as stream:
            stream.write(content)
        if draft != self:
            filesystem, path = self._filesystem_and_path()
            filesystem.move(draft._filesystem_and_path()[1], path)

    def remove(self) -> None:
        filesystem, path = self._filesystem_and_path()
        with suppress(FileNotFoundError):
            filesystem.delete_file(path)

    def remove_folder(self) -> None:
        if self.entry():
            filesystem, path = self._filesystem_and_path()
            filesystem.delete_dir(path)

    def remove_empty_folders(self) -> None:
        """This folder, or those directly in it, if no file is below."""
        used = {name.partition("/")[0] for name in self.files()}
        for entry in list(self.entries()) if used else filter(None, [self.entry()]):
            if entry.is_folder and entry.name not in used and entry.location in (self, self / entry.name):  # no link
                entry.location.remove_folder()

    def _infos(self, recursive: bool) -> Iterator[tuple[str, fs.FileInfo]]:
        """Each with its path from this folder."""
        filesystem, path = self._filesystem_and_path()
        for info in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=recursive)):
            if name := info.path[len(path) :].strip("/"):
                yield name, info

    def _filesystem_and_path(self) -> tuple[Any, str]:
        return (fs.LocalFileSystem(), self.address) if self.is_local else filesystem_and_path(self.address)


def _remote_entry(info: fs.FileInfo, location: Location) -> Entry:
    name, is_folder = location.address.rpartition("/")[2], info.type == fs.FileType.Directory
    return Entry(name, location, is_folder, info.size, (info.mtime_ns or 0) / 1e9, info.mtime_ns)


def _local_entry(path: str) -> Entry:
    name, location = path.rpartition("/")[2], Location(path)
    try:
        if stat.S_ISLNK((status := os.lstat(path)).st_mode):
            location = Location.of(path)
            status = Path(path).stat()
    except OSError:
        return Entry(name, location, False, None)
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        return Entry(name, location, False, None)
    # A file restored with its old time, or made readable, shows only in ctime.
    version = status.st_mtime_ns + status.st_ctime_ns
    return Entry(name, location, stat.S_ISDIR(status.st_mode), status.st_size, status.st_mtime, version)
