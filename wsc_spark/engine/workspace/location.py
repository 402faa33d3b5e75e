"""The one filesystem interface: a file or folder that is local, on HDFS or on S3."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import fs

from wsc_spark.errors import UsageError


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
        text = str(address).removeprefix("file://")
        if re.match(r"\w+://[^/:@]*:[^@]*@", text):  # it would be recorded, logged and shown
            raise UsageError("an address must not hold a password. Give keys in the environment, as AWS_ACCESS_KEY_ID.")
        return cls(text.rstrip("/") if "://" in text else os.path.realpath(Path(text).expanduser()))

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
        return "://" not in self.address

    @property
    def is_s3(self) -> bool:
        return self.address.startswith(("s3://", "s3a://"))

    @property
    def uri(self) -> str:
        """The address as Spark takes it. Without a scheme, a cluster would look on its default filesystem."""
        return f"file://{self.address}" if self.is_local else re.sub("^s3:", "s3a:", self.address)

    def entry(self) -> Entry | None:
        filesystem, path = self._filesystem_and_path()
        if self.is_local:
            return _local_entry(path) if os.path.lexists(path) else None
        info = filesystem.get_file_info(path)
        if info.type == fs.FileType.NotFound:
            return None
        return _remote_entry(info, self)

    def entries(self, ending: str = "") -> Iterator[Entry]:
        """What a folder holds under names with this `ending`, in no set order; nothing if it does not exist."""
        filesystem, path = self._filesystem_and_path()
        if not self.is_local:
            for info in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True)):
                if info.base_name.lower().endswith(ending):
                    yield _remote_entry(info, self / info.base_name)
        elif Path(path).is_dir():
            # Arrow's listing holds a whole folder in memory, and drops broken links without a word.
            with os.scandir(path) as found:
                yield from (_local_entry(entry.path) for entry in found if entry.name.lower().endswith(ending))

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
        filesystem, path = self._filesystem_and_path()
        for info in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=True)):
            if info.is_file:
                yield info.path[len(path) + 1 :], (info.mtime_ns or 0) / 1e9

    def open(self) -> Any:
        filesystem, path = self._filesystem_and_path()
        return filesystem.open_input_file(path)

    def create(self) -> Any:
        filesystem, path = self._filesystem_and_path()
        if not self.is_s3:  # which has no folders
            filesystem.create_dir(path.rpartition("/")[0] or "/")
        return filesystem.open_output_stream(path, compression=None)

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

    def _filesystem_and_path(self) -> tuple[Any, str]:
        if self.is_local:
            return fs.LocalFileSystem(), self.address
        scheme, _, rest = self.address.partition("://")
        host, _, path = rest.partition("/")
        if scheme in ("s3", "s3a"):
            return _remote(f"s3://{host}"), rest
        if scheme == "hdfs":
            return _remote(f"hdfs://{host}"), f"/{path}"
        raise UsageError(f"{self}: an address is a local path, or starts with hdfs:// or s3a://.")


@cache
def _remote(root: str) -> Any:
    try:
        if root.startswith("s3") and (endpoint := os.environ.get("AWS_ENDPOINT_URL")):  # it need not ask Amazon where
            return fs.S3FileSystem(endpoint_override=endpoint, region=os.environ.get("AWS_DEFAULT_REGION", "us-east-1"))
        return fs.FileSystem.from_uri(root)[0]
    except (OSError, pa.ArrowException) as error:
        raise UsageError(f"cannot reach {root}: {error}") from error


def _remote_entry(info: fs.FileInfo, location: Location) -> Entry:
    is_folder = info.type == fs.FileType.Directory
    return Entry(info.base_name, location, is_folder, info.size, (info.mtime_ns or 0) / 1e9, info.mtime_ns)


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
