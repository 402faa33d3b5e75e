"""What readers yield, and what they share."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from wsc_spark.ingest.dates import Order
from wsc_spark.settings import IngestSettings

FIELDS = ("title", "newspaper", "category")


class Unreadable(Exception):
    """The rest of a file cannot be read, for the reason in the message."""


@dataclass(frozen=True)
class Record:
    place: str | None  # where it is in its file: "line 12"
    values: dict[str, Any]
    row: int | None = None  # its number, in a table
    order: Callable[[], Order | None] = field(default=lambda: None)  # of day and month in its file


@dataclass(frozen=True)
class Problem:
    """Something left out. If it is `bad`, it stops a run that was not given --skip-bad."""

    place: str | None
    reason: str
    bad: bool = True

    @classmethod
    def of(cls, error: Exception, place: str | None, settings: IngestSettings) -> "Problem":
        if isinstance(error, UnicodeError):
            return cls(place, wrong_encoding(settings))
        reason = str(error).partition("\n")[0]
        return cls(place, reason if isinstance(error, Unreadable) else f"it cannot be read, or is damaged ({reason})")


@dataclass(frozen=True)
class Columns:
    """The columns to read. Of each group in `required`, a table has at least one."""

    required: tuple[tuple[str, ...], ...]
    optional: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # what a table calls a column, if not by our name

    def find(self, header: Iterable[str]) -> dict[str, int]:
        """Where the wanted columns stand, whatever their letter case."""
        names = [name.strip().lower() for name in header]
        wanted = {ours: self.names.get(ours, ours) for group in (*self.required, self.optional) for ours in group}
        for name in wanted.values():
            if names.count(name) > 1:
                raise Unreadable(f"it has two columns named {name}")
        return {ours: names.index(name) for ours, name in wanted.items() if name in names}

    def lack(self, header: Iterable[str], noun: str = "column") -> str | None:
        """What is missing from `header`, in words."""
        header = list(header)
        found = self.find(header)
        missing = [
            " or ".join(self.names.get(name, name) for name in group)
            for group in self.required
            if not found.keys() & group
        ]
        if not missing:
            return None
        has = ", ".join(name.strip()[:30] for name in header[:12]) or "none"
        return f"it has no {f' {noun} and no '.join(missing)} {noun} (its {noun}s: {has})"


def wrong_encoding(settings: IngestSettings) -> str:
    return (
        f"it is not {settings.encoding} text; save it as that, or name its encoding, "
        "as in ingest.encoding=cp1252 or utf-16"
    )


def too_long(settings: IngestSettings) -> str:
    return f"it is longer than {settings.max_characters:,} characters (ingest.max_characters)"


def decoded(stream: Any, settings: IngestSettings) -> io.TextIOWrapper:
    encoding = "utf-8-sig" if settings.encoding in ("utf-8", "utf8") else settings.encoding
    return io.TextIOWrapper(stream, encoding=encoding)


def lines(stream: Any, settings: IngestSettings) -> Iterator[str]:
    limit = 6 * settings.max_characters + 100_000  # JSON may spend six characters on one
    text = decoded(stream, settings)
    while line := text.readline(limit):
        if len(line) == limit:
            raise Unreadable(too_long(settings))
        yield line
