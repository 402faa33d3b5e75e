"""Date a text file by its path: `1901/03/14/a.txt`, `1901-03-14_a.txt`, `speeches/1901-smith.txt`."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from wsc_spark.corpus.ingest.dates.imprints import month_number
from wsc_spark.corpus.ingest.dates.iso import DateError, iso_date
from wsc_spark.corpus.ingest.dates.timestamps import packed_date

_YEAR = r"(1[4-9]\d\d|20\d\d)"
_START, _END = r"(?<!\d)", r"(?!\d)"
_RANGE = re.compile(rf"{_START}{_YEAR}(?:[-–]|[-_ ]?to[-_ ]?){_YEAR}{_END}|{_START}\d{{3}}0'?s\b")
_DAYS = (
    re.compile(rf"{_START}{_YEAR}[-_./](\d\d)[-_./](\d\d){_END}"),
    re.compile(rf"{_START}{_YEAR}/(\d\d?)/(\d\d?)/"),
    re.compile(rf"{_START}{_YEAR}/(\d\d)(\d\d)/"),
    re.compile(rf"{_START}(?<!sn){_YEAR}(\d\d)(\d\d){_END}"),
)
# A number after the year counts as a month only where it cannot be a running number.
_MONTH = re.compile(rf"{_START}{_YEAR}(?:/(\d\d)/|-(\d\d)(?=/|\.\w+$))")
_ISSUE = re.compile(rf"(?:^|/){_YEAR}(\d\d)(\d\d)0[1-9](?=/)")  # a date and an edition; an LCCN can look the same
_BATCH = re.compile(r"(?:^|(?<=/))(batch|reel)[^/]*", re.IGNORECASE)
_BARE_YEAR = re.compile(rf"{_START}{_YEAR}{_END}")

_IDENTIFIER = re.compile(
    r"""(?<![a-z])(?:no|nr|num|number|id|idno|ref|item|mss?|img|image|scan|pg|page|folio|seq|ebook|etext|shelfmark
            |e?stc|wing|tcp|ota|h\.?r|res|box|folder|lot|acc|accession|inv|serial|record|arxiv)
            [-_ .]{0,2}\d{4}(?![-_./]\d\d[-_./]\d\d)(?!\d)   # a label says so: MS_1850, no. 1850
      | \#\d+
      | (?<=/)\d{4}-0(?=\.)                                  # Project Gutenberg's 2043-0.txt
      | (?<=/)\d{4}\.\d{4,5}(?:v\d+)?(?=\.)                  # arXiv's 1501.00001
      | [\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}             # a UUID
      | (?<![^\W_])(?=[\da-f]*[a-f]\d+[a-f])[\da-f]{8,}(?![^\W_])   # a hash
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CODE = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,3})\d{4}(?![-_.]\d\d[-_.]\d\d)(?!\d)")  # A1850, wsj1850
_UNDATED = ("0", "0000", "9999")  # stand for a year that is unknown
_BEFORE_A_YEAR = ("ad", "c", "ca", "fy", "in", "of", "y", "yr")
_NUMBERS_AFTER_A_DAY = re.compile(rf"(?<=/)({_YEAR}\d{{4}})(?:[-_]\d+)+(?=\.\w+$)")  # Trove's 18890611-1685-9.txt


def path_date(name: str, date_from: str = "auto", without_serials: str | None = None) -> str:
    """The date in `name`, a path that starts with the input folder's own name.

    That first name counts only if nothing below it has a date: `download_2024/1901/a.txt` is of 1901.
    `without_serials` is the same path less the numbers that are known to be no years. Naming a part of the path in
    `date_from` overrules every doubt about a number.
    """
    folders, _, file = name.rpartition("/")
    if date_from in ("folder", "name"):
        path = f"{folders}/" if date_from == "folder" else f"/{file}"
    else:
        path = _without_identifiers(without_serials or name)
    below = path.partition("/")[2]
    if not (dates := _dates(below)) and not _RANGE.search(below):
        dates = _dates(path)
    if not dates:
        raise DateError(_why_none(name if path != name and date_from not in ("folder", "name") else ""))
    exact = max(dates, key=len)
    if all(exact.startswith(date) for date in dates):
        return exact
    raise DateError(
        f"its path has several dates ({', '.join(sorted(set(dates)))}); choose with ingest.date_from=folder or name"
    )


class Series:
    """A folder's running numbers. Beside `doc_0007.txt`, the 1850 of `doc_1850.txt` is one of them."""

    def __init__(self, names: Iterable[str]) -> None:
        evidence = Counter[tuple[str, int]]()
        for name in names:
            for place, number in enumerate(re.findall(r"\d+", name)):
                if not (_BARE_YEAR.fullmatch(number) or packed_date(number) or number in _UNDATED):
                    evidence[_shape(name), place] += len(number)
        # One `report_1.txt` among years makes no series. One `doc_0007.txt` does, and so do three short numbers.
        self._places = {place for place, digits in evidence.items() if digits >= 3}

    def without_serials(self, name: str) -> str:
        """
        >>> Series(["doc_0007.txt"]).without_serials("doc_1850.txt")
        'doc_#.txt'
        """
        if not self._places or not _BARE_YEAR.search(name):
            return name
        shape, places = _shape(name), count()

        def masked(number: re.Match[str]) -> str:
            return "#" if (shape, next(places)) in self._places and _BARE_YEAR.fullmatch(number[0]) else number[0]

        return re.sub(r"\d+", masked, name)


def _shape(name: str) -> str:
    return re.sub(r"\d+", "0", name.lower())


def _without_identifiers(path: str) -> str:
    def without_code(code: re.Match[str]) -> str:
        letters = code[1].lower()
        is_name = len(letters) == 3 and code[1].istitle() and letters not in ("doc", "art", "vol", "txt")  # Poe1845
        return code[0] if is_name or letters in _BEFORE_A_YEAR or month_number(letters) else "#"

    path = _CODE.sub(without_code, _IDENTIFIER.sub("#", _NUMBERS_AFTER_A_DAY.sub(r"\1", path)))
    return _BARE_YEAR.sub(lambda year: "#" if int(year[0]) > datetime.date.today().year else year[0], path)


def _dates(path: str) -> list[str]:
    path = _RANGE.sub("#", _BATCH.sub("#", path))
    dates: list[str] = []
    for pattern in (*_DAYS, _MONTH, _ISSUE):
        for match in () if dates and pattern is _ISSUE else pattern.finditer(path):
            with suppress(DateError):
                dates.append(iso_date(*(int(number) for number in match.groups() if number)))
    return dates + _BARE_YEAR.findall(path)


def _why_none(doubted_path: str) -> str:
    remedy = (
        "name it or its folder like 1901 or 1901-03-14, or date it in a CSV sheet beside it "
        "(ingest.file_column, ingest.date_column)"
    )
    if numbers := list(_BARE_YEAR.finditer(doubted_path)):
        part = "name" if numbers[-1].start() > doubted_path.rfind("/") else "folder"
        return (
            f"its path has no year, since {numbers[-1][0]} looks like a catalogue number; {remedy}. "
            f"If it is the year, say so with ingest.date_from={part}"
        )
    return f"its path has no year; {remedy}"
