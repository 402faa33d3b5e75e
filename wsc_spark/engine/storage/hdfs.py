"""HDFS, with the methods of Arrow's filesystems that `Location` calls.

Arrow's own client needs libhdfs and Hadoop's class path, and starts a JVM in each Python worker. hdfs-native speaks
to the name node itself. It reads the cluster's settings from HADOOP_CONF_DIR.
"""

import io
import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hdfs_native import Client, FileStatus, WriteOptions
from pyarrow import fs

_SENT_SETTINGS = "__spark_conf__/__hadoop_conf__"  # in a YARN container, Spark's copy of the submitter's


class Hdfs:
    def __init__(self, name_node: str | None) -> None:
        """With no `name_node`, it is the cluster's default one."""
        # Without Kerberos a container runs as YARN's own user, and Spark acts in the name of whoever submitted.
        if submitter := os.environ.get("SPARK_USER"):
            os.environ.setdefault("HADOOP_USER_NAME", submitter)
        try:
            self._client = Client(name_node, config_dir=_SENT_SETTINGS if Path(_SENT_SETTINGS).is_dir() else None)
        except (OSError, RuntimeError) as error:
            raise OSError(f"{error}. Set HADOOP_CONF_DIR, or name the name node: hdfs://host:8020/folder") from error

    def get_file_info(self, wanted: str | fs.FileSelector) -> Any:
        if not isinstance(wanted, str):
            return self._listing(wanted.base_dir, wanted.recursive)
        try:
            with _as_os_errors(wanted):
                return _info(self._client.get_file_info(wanted))
        except FileNotFoundError:
            return fs.FileInfo(wanted, fs.FileType.NotFound)

    def open_input_file(self, path: str) -> "_Input":
        with _as_os_errors(path):
            return _Input(path, self._client.read(path))

    def open_output_stream(self, path: str, compression: None) -> "_Output":
        with _as_os_errors(path):
            return _Output(path, self._client.create(path, WriteOptions(overwrite=True, create_parent=True)))

    def move(self, path: str, target: str) -> None:
        with _as_os_errors(target):
            self._client.rename(path, target, overwrite=True)

    def delete_file(self, path: str) -> None:
        with _as_os_errors(path):
            self._client.delete(path)

    def delete_dir(self, path: str) -> None:
        with _as_os_errors(path):
            self._client.delete(path, recursive=True)

    def _listing(self, folder: str, recursive: bool) -> Iterator[fs.FileInfo]:
        """It comes a thousand names at a time. A missing folder holds nothing, and so does a file."""
        try:
            with _as_os_errors(folder):
                found = map(_info, self._client.list_status(folder, recursive))
                yield from (info for info in found if info.path != folder)
        except FileNotFoundError:
            return


class _Input:
    def __init__(self, path: str, reader: Any) -> None:
        self._path, self._reader = path, reader

    def size(self) -> int:
        return len(self._reader)

    def read_at(self, count: int, offset: int) -> bytes:
        with _as_os_errors(self._path):
            return bytes(self._reader.read_range(offset, count))


class _Output(io.RawIOBase):
    def __init__(self, path: str, writer: Any) -> None:
        self._path, self._writer = path, writer

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        with _as_os_errors(self._path):
            return int(self._writer.write(bytes(data)))

    def close(self) -> None:
        if not self.closed:
            super().close()
            with _as_os_errors(self._path):
                self._writer.close()


def _info(status: FileStatus) -> fs.FileInfo:
    kind = fs.FileType.Directory if status.isdir else fs.FileType.File
    path, nanoseconds = posixpath.normpath(status.path), status.modification_time * 1_000_000
    return fs.FileInfo(path, kind, mtime_ns=nanoseconds, size=status.length)


@contextmanager
def _as_os_errors(path: str) -> Iterator[None]:
    """The name node's refusals come as a RuntimeError, with a Java stack trace in its message."""
    try:
        yield
    except RuntimeError as error:
        cause = re.split(r"\n|\\n", str(error))[0]
        if "FileNotFoundException" in cause:
            raise FileNotFoundError(path) from None
        cause = re.sub(r"^.*?[\w.]+Exception\W+", "", cause).replace('\\"', '"')
        raise OSError(f"HDFS refused {path}: {cause}") from None
