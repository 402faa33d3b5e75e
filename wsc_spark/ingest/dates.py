"""Read a date as people write it, to ISO text as exact as it was given. A year is never guessed."""

import datetime
import re
from collections.abc import Callable, Iterable
from typing import Literal

Order = Literal["dmy", "mdy"]
FIRST_YEAR, LAST_YEAR = 1000, 2100

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(r"(t|,? )\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(:?\d\d)?)?$")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?")
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)(?:0[1-9])?")  # Chronicling America adds the edition
_RANGE = re.compile(r" to | - | ?[–—] ?|(?<=\d{4})[-/](?=\d{4})|(?<=-\d\d)/(?=\d{4})")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4})")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")


class DateError(ValueError):
    """The message says why a value is no date."""


def parse_date(value: object, order: Callable[[], Order | None] = lambda: None) -> str:
    """`order` is asked only for a date such as 03/04/1901, which cannot tell its day from its month."""
    if isinstance(value, datetime.date):
        return iso_date(value.year, value.month, value.day)
    text = _bare(value)
    if not text:
        raise DateError("there is no date")
    try:
        if len(ends := _RANGE.split(text)) == 2 and not _with_month_name(text):
            return _shared(*(iso_date(*_numbers(end, order)) for end in ends))
        return iso_date(*_numbers(text, order))
    except DateError as error:
        raise DateError(f"the date {str(value)[:40]!r} {error}") from None


def shown_order(values: Iterable[object]) -> Order | None:
    """The order of day and month that a column's dates show, if they show one and only one."""
    orders: set[Order] = set()
    for value in values:
        if match := _YEAR_LAST.fullmatch(_bare(value)):
            if int(match[1]) > 12 >= int(match[3]):
                orders.add("dmy")
            elif int(match[3]) > 12 >= int(match[1]):
                orders.add("mdy")
    return orders.pop() if len(orders) == 1 else None


def iso_date(year: int, month: int = 0, day: int = 0) -> str:
    """A month or day of 0 is unknown, as catalogues write it: 1901-00-00."""
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise DateError(f"is not in the years {FIRST_YEAR} to {LAST_YEAR}")
    # The Julian calendar, which English archives used until 1752, has leap days that ours lacks.
    leap_day = (month, day) == (2, 29) and year % 4 == 0 and year <= 1752
    try:
        datetime.date(year, month or 1, 28 if leap_day else day or 1)
    except ValueError:
        raise DateError("is not in the calendar") from None
    return f"{year}" + (f"-{month:02}" if month else "") + (f"-{day:02}" if month and day else "")


def _shared(first: str, last: str) -> str:
    """What a range's two ends have in common."""
    if first[:4] != last[:4]:
        raise DateError("spans several years")
    return next(first[:length] for length in (10, 7, 4) if first[:length] == last[:length])


def _bare(value: object) -> str:
    text = " ".join(str("" if value is None else value).lower().split())
    text = re.sub(r"^(\d{4}|\d{8})\.0+$", r"\1", text)  # a column that passed through floats
    return _TIME.sub("", _WEEKDAY.sub("", text))


def _numbers(text: str, order: Callable[[], Order | None]) -> tuple[int, ...]:
    if match := _YEAR_FIRST.fullmatch(text) or _PACKED.fullmatch(text):
        return tuple(int(number or 0) for number in match.groups())
    if match := _MONTH_YEAR.fullmatch(text):
        return int(match[2]), int(match[1])
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if first > 12 or second > 12 or first == second:
            return year, min(first, second), max(first, second)
        if not (known := order() or ("dmy" if match[2] == "." else None)):
            raise DateError("could put the day or the month first; say which with ingest.date_order=dmy or mdy")
        return (year, second, first) if known == "dmy" else (year, first, second)
    if numbers := _with_month_name(text):
        return numbers
    if text.isdigit():
        raise DateError("is a bare number, perhaps a spreadsheet's day count or a timestamp; write YYYY-MM-DD")
    raise DateError("is not one date with a four-digit year; write YYYY or YYYY-MM-DD")


def _with_month_name(text: str) -> tuple[int, ...] | None:
    pieces = [
        piece for piece in re.findall(r"\d+|[^\W\d]+", text) if piece not in ("st", "nd", "rd", "th", "of", "to", "the")
    ]
    years = [int(piece) for piece in pieces if piece.isdecimal() and len(piece) == 4]
    days = [int(piece) for piece in pieces if piece.isdecimal() and len(piece) <= 2]
    months = [
        number
        for piece in pieces
        for number, name in enumerate(_MONTHS.split(), 1)
        if len(piece) >= 3 and name.startswith(piece)
    ]
    if len(set(years)) != 1 or not months or len(pieces) != len(years) + len(months) + len(days):
        return None
    if len(set(months)) > 1:  # "March 28 to April 3, 1901"
        return (years[0],)
    return (years[0], months[0], *days) if len(days) <= 1 else (years[0], months[0])
