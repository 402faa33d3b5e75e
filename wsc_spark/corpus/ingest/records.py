"""What readers yield, and what they share."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wsc_spark.corpus.fields import column_name
from wsc_spark.corpus.ingest.dates.column import Column
from wsc_spark.settings import IngestSettings

_ROW_NUMBERS = re.compile(r"Unnamed: \d|__index_level_\d")


class Unreadable(Exception):
    """The rest of a file cannot be read, for the reason in the message."""


class NoDocuments(Unreadable):
    """A file is sound, but of another kind than those that hold documents."""


@dataclass(frozen=True)
class Record:
    place: str | None  # where it is in its file: "line 12"
    values: dict[str, Any]  # its `text`, and whichever it has of `id`, `date`, `year`, FIELDS and other `fields`
    row: int | None = None  # its number, in a table
    date_column: Callable[[], Column] | None = None  # what the other dates of its table show
    may_use_path: bool = True  # for a date, if it states none. One of a file's many rows or articles may not.
    last_resort: str | None = None  # the date of its folder or its book
    edition_date: str | None = None  # what an e-book or a web page says, which may be when it was made from the text
    catalogue_number: str | None = None  # its own, which its path may have too
    edition_of: str | None = None  # a name that other editions of the same text share
    pages: tuple[str, ...] = ()  # digests of the scanned pages of its issue, or of the one page that it is
    may_have_html: bool = True  # once a page has been read, a <p> in its text is what the page says
    is_loose_page: bool = False  # a scanned page that no METS file names


@dataclass(frozen=True)
class Problem:
    """Something left out. If it is `bad`, it stops a run that was not given --skip-bad."""

    place: str | None
    reason: str
    bad: bool = True
    rows: int = 1  # how many of a table's rows it stands for; 0 for a part of a document
    is_other_kind: bool = False  # as NoDocuments says

    @classmethod
    def of(cls, error: Exception, place: str | None, settings: IngestSettings) -> "Problem":
        if isinstance(error, UnicodeError):
            return cls(place, wrong_encoding(settings))
        reason = str(error).partition("\n")[0]
        if isinstance(error, Unreadable):
            return cls(place, reason, is_other_kind=isinstance(error, NoDocuments))
        return cls(place, f"it cannot be read, or is damaged ({reason})")


@dataclass(frozen=True)
class Columns:
    """The columns to read. Of each group in `required`, a table has at least one."""

    required: tuple[tuple[str, ...], ...]
    optional: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # what the setting `ingest.NAME_column` calls a column

    def find(self, header: Iterable[str]) -> dict[str, int]:
        """Where the wanted columns stand, whatever their letter case and word separators."""
        names = list(map(column_name, header))
        ours = (name for group in (*self.required, self.optional) for name in group)
        wanted = {name: column_name(self.names.get(name, name)) for name in ours}
        for name in wanted.values():
            if names.count(name) > 1:
                raise Unreadable(f"it has two columns named {name}")
        return {ours: names.index(name) for ours, name in wanted.items() if name in names}

    def others(self, header: Iterable[str]) -> dict[str, int]:
        """Where the columns that nobody asked for stand. pandas writes its row numbers under a heading of its own."""
        header = list(header)
        wanted = set(self.find(header).values())
        kept = (index for index, name in enumerate(header) if index not in wanted and not _ROW_NUMBERS.match(name))
        return {header[index]: index for index in kept}

    def lack(self, header: Iterable[str], noun: str = "column") -> str | None:
        """What is missing from `header`, in words."""
        header = list(header)
        found = self.find(header)
        missing = [group for group in self.required if not found.keys() & group]
        if not missing:
            return None
        wanted = (" or ".join(self.names.get(name, name) for name in group) for group in missing)
        has = ", ".join(name.strip()[:30] for name in header[:12]) or "none"
        settings = " and ".join(f"ingest.{group[0]}_column" for group in missing if group[0] in self.names)
        remedy = f"; name the {noun} with {settings}" if settings else ""
        return f"it has no {f' {noun} and no '.join(wanted)} {noun} (its {noun}s: {has}){remedy}"


def cell_text(value: object) -> str:
    """Data frames write a missing number as NaN, and then the whole column as floats."""
    if value is None or value != value:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def wrong_encoding(settings: IngestSettings) -> str:
    if settings.encoding == "auto":
        return (
            "it is not UTF-8, Windows-1252 or UTF-16 text throughout; save it as one of them, or name its encoding, "
            "as in ingest.encoding=cp1252, mac-roman or utf-16-le"
        )
    return f"it is not {settings.encoding} text; save it as that, or try ingest.encoding=auto"


def larger_than_limit(settings: IngestSettings) -> str:
    return f"larger than {settings.max_file_bytes:,} bytes (ingest.max_file_bytes)"


def too_long(settings: IngestSettings) -> str:
    return f"it is longer than {settings.max_characters:,} characters (ingest.max_characters)"
