"""One writer at a time, on any filesystem.

A writer puts an empty file under `locks/`, and then looks for others. Two that start together both see each other,
so no atomic operation is needed, and S3 has none. The file's name says who it is, and its time that it still lives.
A lock from another machine is watched until it is renewed or lapses, so that a retry does not fail on its own past.
"""

import hashlib
import os
import random
import re
import socket
import threading
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import psutil

from wsc_spark.common.progress import say
from wsc_spark.engine.workspace.location import Entry, Location
from wsc_spark.errors import BusyError

_RENEWAL, EXPIRY = 20, 180  # seconds
_TRIES = 3
_NAME = re.compile(r"(?P<run>[\w-]+)@(?P<host>[\w.-]*)@(?P<machine>\w+)@(?P<pid>\d+)@(?P<started>\d+)\.lock")


class Lease:
    def __init__(self, root: Location, run_id: str) -> None:
        host = re.sub(r"[^\w.-]", "", socket.gethostname())[:64]
        self._root, self._folder = root, root / "locks"
        self._file = self._folder / f"{run_id}@{host}@{_machine()}@{os.getpid()}@{_start_time(os.getpid())}.lock"
        self._released = threading.Event()
        self._renewing = threading.Thread(target=self._renew, daemon=True)

    def __enter__(self) -> "Lease":
        with ExitStack() as on_failure:
            on_failure.callback(self._file.remove)
            self._take()
            on_failure.pop_all()
        self._renewing.start()
        return self

    def _take(self) -> None:
        first_seen: dict[str, float] = {}  # the time on each other lock
        deadline = time.monotonic() + EXPIRY + _RENEWAL  # in case its time lies in the future
        for tries in count(1):
            self._file.create().close()
            if not (found := self._other_writer()):
                return
            self._file.remove()
            other, modified = found
            is_new = other.string not in first_seen
            is_alive = other["machine"] == _machine() or modified > first_seen.setdefault(other.string, modified)
            who = f"run {other['run']}, process {other['pid']} on {other['host']}"
            if (is_alive and tries >= _TRIES) or time.monotonic() > deadline:
                raise BusyError(f"another run is writing to {self._root}: {who}.")
            if is_new and not is_alive:
                say(f"Waiting up to {EXPIRY} s to learn whether the holder of the lock still lives: {who}.")
            # It may have started with us, and be standing back too.
            time.sleep(random.uniform(0, 0.5) if is_alive or tries < _TRIES else _RENEWAL / 4)

    def __exit__(self, *_: object) -> None:
        self._released.set()
        self._renewing.join()
        with suppress(OSError):
            self._file.remove()

    def require(self) -> None:
        """A run that stood still past the expiry must not write over the one that took its place."""
        if not self._file.entry():
            raise BusyError(f"another run has taken over {self._root}, since this one gave no sign for {EXPIRY} s.")

    def _other_writer(self) -> tuple[re.Match[str], float] | None:
        """Who it is, and when it last gave a sign."""
        entries = list(self._folder.entries(".lock"))
        now = max(entry.modified for entry in entries)  # the storage's clock, not this machine's
        for entry in entries:
            if entry.location != self._file and (holder := _NAME.fullmatch(entry.name)):
                if _lives(holder, entry, now):
                    return holder, entry.modified
                entry.location.remove()
        return None

    def _renew(self) -> None:
        while not self._released.wait(_RENEWAL):
            with suppress(OSError):
                if self._file.entry():
                    self._file.create().close()


def _lives(holder: re.Match[str], entry: Entry, now: float) -> bool:
    if holder["machine"] != _machine():
        return now - entry.modified < EXPIRY
    return _start_time(int(holder["pid"])) == int(holder["started"])


def _start_time(pid: int) -> int | None:
    """Tenths of a second from boot to a process's start, which tells it from a later one with its number."""
    with suppress(psutil.NoSuchProcess):
        if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return int(abs(process.create_time() - psutil.boot_time()) * 10 + 0.05)
    return None


def _machine() -> str:
    """The same for two processes that can see each other. Containers may share a name and yet not."""
    parts = [socket.gethostname()]
    with suppress(OSError):
        parts += [str(Path("/proc/self/ns/pid").readlink()), Path("/proc/sys/kernel/random/boot_id").read_text()]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]
