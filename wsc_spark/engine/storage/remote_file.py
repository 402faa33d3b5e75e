"""Read a file on a store with few requests, however small the reads of whoever parses it."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

_FIRST_FETCH, _LARGEST_FETCH = 256 << 10, 8 << 20
_GROWTH = 4
_KEPT_SPANS = 4


class _Span(NamedTuple):
    start: int
    content: bytes

    @property
    def end(self) -> int:
        return self.start + len(self.content)


class RemoteFile:
    """A look at one place fetches little, and reading on from there fetches more each time.

    The last few spans are kept, so a small file is fetched once, however often it is opened.
    """

    def __init__(self, open_handle: Callable[[], Any]) -> None:
        self._open_handle = open_handle
        self._spans: deque[_Span] = deque(maxlen=_KEPT_SPANS)

    @cached_property
    def _handle(self) -> Any:
        return self._open_handle()

    @cached_property
    def _size(self) -> int:
        with _as_os_error():
            return int(self._handle.size())

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Cursor(self, self._size))

    def some_from(self, position: int, wanted: int) -> memoryview:
        """At least one byte, from a position within the file."""
        span = next((span for span in self._spans if span.start <= position < span.end), None)
        if not span:
            self._spans.append(span := self._fetch(position, wanted))
        return memoryview(span.content)[position - span.start :][:wanted]

    def _fetch(self, position: int, wanted: int) -> _Span:
        read_so_far = max((len(span.content) for span in self._spans if span.end == position), default=0)
        length = min(max(wanted, _FIRST_FETCH, _GROWTH * read_so_far), _LARGEST_FETCH)
        # Parquet and zip are read from the end backwards.
        start = position if read_so_far else max(0, min(position, self._size - length))
        with _as_os_error():
            content = self._handle.read_at(min(length, self._size - start), start)
        if start + len(content) <= position:
            raise OSError("it was cut short while it was being read")
        return _Span(start, content)


@contextmanager
def _as_os_error() -> Iterator[None]:
    """When Google refuses a download, Arrow says only that the file is closed."""
    try:
        yield
    except ValueError as error:
        raise OSError("the store did not send it") from error


class _Cursor(io.RawIOBase):
    def __init__(self, file: RemoteFile, size: int) -> None:
        self._file, self._size, self._position = file, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        if position < 0:
            raise OSError("a place before the file's start was asked for")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        content = self._file.some_from(self._position, len(buffer))
        buffer[: len(content)] = content
        self._position += len(content)
        return len(content)
