"""Files, loose or packed. Packed ones are streamed, and nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import pyarrow as pa

from wsc_spark.corpus.ingest.records import Unreadable, larger_than_limit
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

READ_ERRORS = (
    Unreadable,
    UnicodeError,
    OSError,
    EOFError,
    pa.ArrowException,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    NotImplementedError,  # a zip method that Python lacks
)
_COMPRESSIONS: dict[str, tuple[bytes, Callable[[Any], Any]]] = {
    "gz": (rb"\x1f\x8b", gzip.open),
    "bz2": (rb"BZh\d(1AY|\x17r)", bz2.open),
    "xz": (rb"\xfd7zXZ", lzma.open),
    # A file may open with a frame that is to be skipped. Reddit's dumps have the longest window there is.
    "zstd?": (
        rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
        partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
    ),
}
_PACKAGES = (".xlsx", ".xlsm", ".epub", ".docx", ".pptx")  # zip files that are one document each
_HEAD = 16_384
_FREE = 100_000_000  # bytes that any file may unpack to, whatever its ratio


@dataclass
class File:
    name: str  # its path from the input folder's name on, through any archives; it gives the date and the id
    path: str  # where its neighbours' links find it
    open: Callable[[], AbstractContextManager[Any]]
    most: int  # bytes that it may unpack to

    @classmethod
    def at(cls, location: Location, name: str, settings: IngestSettings, size: int | None = None) -> "File":
        """A `size` that a listing has given saves a request."""
        if size is None and (entry := location.entry()):
            size = entry.size
        return cls(name, location.address, location.opener(), max(_FREE, settings.max_unpack_ratio * (size or 0)))

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return bytes(stream.read(_HEAD))

    @cached_property
    def start(self) -> bytes:
        """Its head with no byte-order mark, and with the ASCII of UTF-16 made plain."""
        return self.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")

    @property
    def is_archive(self) -> bool:
        office = (
            self.name.lower().endswith(_PACKAGES)
            or b"[Content_Types].xml" in self.head
            or self.head[30:38] == b"mimetype"
        )
        return (self.head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not office) or self.head[257:262] == b"ustar"

    def decompressed(self) -> "File":
        for ending, (magic, opener) in _COMPRESSIONS.items():
            if re.match(magic, self.head):
                name = re.sub(rf"\.{ending}$", "", self.name, flags=re.IGNORECASE)
                return File(name, self.path, partial(self._open_decompressed, opener), self.most)
        return self

    def members(self, settings: IngestSettings) -> Iterator["File"]:
        """An archive's files. Each can be opened until the next is asked for."""
        unpacked = 0
        with self.open() as stream:
            for path, size, opener in (_zip_members if self.head.startswith(b"PK") else _tar_members)(stream, settings):
                if (unpacked := unpacked + size) > self.most:
                    raise Unreadable(_too_large(self.most))
                path = re.sub(r"^(\./|/)+", "", path.replace("\\", "/"))
                yield File(f"{self.name}/{path}", path, opener, max(_FREE, self.most - unpacked))

    @contextmanager
    def _open_decompressed(self, opener: Callable[[Any], Any]) -> Iterator[Any]:
        with self.open() as packed, opener(packed) as stream:
            yield io.BufferedReader(_Limited(stream, self.most))


def open_package(stream: Any, settings: IngestSettings) -> zipfile.ZipFile:
    """A zip file that is one document, if it is within the limits."""
    package = zipfile.ZipFile(stream)
    parts = package.infolist()
    most = max(_FREE, settings.max_unpack_ratio * sum(part.compress_size for part in parts))
    if sum(part.file_size for part in parts) > most:
        raise Unreadable(_too_large(most))
    if large := next((part for part in parts if part.file_size > settings.max_file_bytes), None):
        raise Unreadable(f"{large.filename} in it is {larger_than_limit(settings)}")
    if any(part.flag_bits & 1 for part in parts):
        raise Unreadable("it is encrypted")
    return package


Member = tuple[str, int, Callable[[], AbstractContextManager[Any]]]


def _zip_members(stream: Any, _: IngestSettings) -> Iterator[Member]:
    with zipfile.ZipFile(stream) as archive:
        for info in sorted(archive.infolist(), key=lambda info: info.filename):
            if info.flag_bits & 1:
                raise Unreadable("it is encrypted")
            if not info.is_dir():
                yield info.filename, info.file_size, partial(archive.open, info)


def _tar_members(stream: Any, settings: IngestSettings) -> Iterator[Member]:
    """A tar is read once, front to back, so each member is held in memory while it is read."""
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        while info := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would remember every member
            if info.isfile():
                if info.size > settings.max_file_bytes:
                    raise Unreadable(f"{info.name} is {larger_than_limit(settings)}")
                member = archive.extractfile(info)
                yield info.name, info.size, partial(io.BytesIO, member.read() if member else b"")


class _Limited(io.RawIOBase):
    def __init__(self, stream: Any, most: int) -> None:
        self._stream, self._most = stream, most

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return int(self._stream.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        if self._stream.tell() > self._most:
            raise Unreadable(_too_large(self._most))
        return int(self._stream.readinto(buffer))


def _too_large(most: int) -> str:
    return f"it unpacks to more than {most:,} bytes (ingest.max_unpack_ratio)"
