"""Date a text file by its path: `1901/03/14/a.txt`, `1901-03-14_a.txt`, `speeches/1901-smith.txt`."""

import re
from contextlib import suppress

from wsc_spark.ingest.dates import DateError, iso_date

_YEAR = r"(1[4-9]\d\d|20\d\d)"
_START, _END = r"(?<!\d)", r"(?!\d)"
_RANGE = re.compile(rf"{_START}{_YEAR}(?:[-–]|[-_ ]?to[-_ ]?){_YEAR}{_END}|{_START}\d{{3}}0'?s\b")
_DAYS = (
    re.compile(rf"{_START}{_YEAR}[-_./](\d\d)[-_./](\d\d){_END}"),
    re.compile(rf"{_START}{_YEAR}/(\d\d?)/(\d\d?)/"),
    re.compile(rf"{_START}{_YEAR}/(\d\d)(\d\d)/"),
    re.compile(rf"(?<![^\W_]){_YEAR}(\d\d)(\d\d){_END}"),
)
# A number after the year counts as a month only where it cannot be a running number.
_MONTH = re.compile(rf"{_START}{_YEAR}(?:/(\d\d)/|-(\d\d)(?=/|\.\w+$))")
_ISSUE = re.compile(rf"(?:^|/){_YEAR}(\d\d)(\d\d)0[1-9](?=/)")  # a date and an edition; an LCCN can look the same
_BATCH = re.compile(r"(?:^|(?<=/))(batch|reel)[^/]*", re.IGNORECASE)
_BARE_YEAR = re.compile(rf"{_START}{_YEAR}{_END}")


def path_date(name: str, date_from: str = "auto") -> str:
    """The date in `name`, a path that starts with the input folder's own name.

    That first name counts only if nothing below it has a date: `download_2024/1901/a.txt` is of 1901.
    """
    folders, _, file = name.rpartition("/")
    name = {"auto": name, "folder": f"{folders}/", "name": f"/{file}"}[date_from]
    below = name.partition("/")[2]
    if not (dates := _dates(below)) and not _RANGE.search(below):
        dates = _dates(name)
    if not dates:
        raise DateError("its path has no year; name it or its folder like 1901 or 1901-03-14")
    exact = max(dates, key=len)
    if all(exact.startswith(date) for date in dates):
        return exact
    raise DateError(
        f"its path has several dates ({', '.join(sorted(set(dates)))}); choose with ingest.date_from=folder or name"
    )


def _dates(path: str) -> list[str]:
    path = _RANGE.sub("#", _BATCH.sub("#", path))
    dates: list[str] = []
    for pattern in (*_DAYS, _MONTH, _ISSUE):
        for match in () if dates and pattern is _ISSUE else pattern.finditer(path):
            with suppress(DateError):
                dates.append(iso_date(*(int(number) for number in match.groups() if number)))
    return dates + _BARE_YEAR.findall(path)
