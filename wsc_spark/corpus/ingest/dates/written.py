"""Read a date as people and programs write it."""

import datetime
import re
from collections.abc import Callable

from wsc_spark.corpus.ingest.dates.column import LONG_NUMBER, YEAR_AND_NUMBER, YEAR_LAST, Column, is_next_year
from wsc_spark.corpus.ingest.dates.imprints import month_number, plain, without_time
from wsc_spark.corpus.ingest.dates.iso import LAST_OLD_STYLE_YEAR, DateError, in_common, iso_date
from wsc_spark.corpus.ingest.dates.timestamps import packed_date, timestamp_date
from wsc_spark.settings import IngestSettings

_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_RANGE = re.compile(r" - |(?<=\d{4})[-/](?=\d{4})|(?<=-\d\d)/(?=\d{4})")
_TWO_YEARS = re.compile(r"(?<!\d)(\d{4})(/| ?- ?)(\d{1,4})(?![-/.]?\d)")  # 1701/2, 1871-72, 1699/1700
_DEFAULTS = IngestSettings()
_EITHER_ORDER = IngestSettings(date_order="dmy")  # both give the same year


def parse_date(value: object, settings: IngestSettings = _DEFAULTS, column: Callable[[], Column] | None = None) -> str:
    """`column` is asked only about a date that could be read in two ways. Without one, the date stands alone.

    >>> [parse_date(value) for value in ("[1862?]", "Monday, May 3, 1999", "12 Feb. 1701/2", 802828800000)]
    ['1862', '1999-05-03', '1702-02-12', '1995-06-11']
    """
    if isinstance(value, datetime.date):
        return iso_date(value.year, value.month, value.day)
    text = without_time(value)
    if not text:
        raise DateError("there is no date")
    try:
        return _Reader(settings, column or (lambda: Column.of([text]))).read(text)
    except DateError as error:
        raise DateError(f"the date {str(value)[:60]!r} {error}") from None


def parse_year(value: object) -> int:
    return int(parse_date(value, _EITHER_ORDER)[:4])


class _Reader:
    def __init__(self, settings: IngestSettings, column: Callable[[], Column]) -> None:
        self._settings, self._column = settings, column

    def read(self, text: str) -> str:
        if len(text) > 500:
            raise DateError("is too long for a date")
        if (iso := _ISO.fullmatch(text)) and int(iso[2] or 0) <= 12 and not self._is_span(iso):
            return iso_date(*(int(number or 0) for number in iso.groups()))
        if LONG_NUMBER.fullmatch(text):
            return self._long_number(text)
        if text == "0" and self._column().has_only_midnights:
            return iso_date(1970, 1, 1)
        text = plain(text)
        if (years := _TWO_YEARS.search(text)) and (date := self._of_two_years(text, years)):
            return date
        if len(ends := _RANGE.split(text)) == 2 and all(re.search(r"\d{4}", end) for end in ends):
            return self._of_range(*map(self._one_date, ends))
        return self._one_date(text)

    def _is_span(self, iso: re.Match[str]) -> bool:
        return bool(iso[2] and not iso[3] and is_next_year(int(iso[1]), iso[2]) and self._column().has_spans)

    def _long_number(self, digits: str) -> str:
        if (unit := self._column().timestamp_unit) and len(digits) < 25:
            return timestamp_date(int(digits), unit)
        if packed := packed_date(digits):
            return packed
        raise DateError("is a bare number, perhaps a spreadsheet's day count; write YYYY-MM-DD")

    def _of_two_years(self, text: str, years: re.Match[str]) -> str | None:
        """An Old Style double year, or a range. None if the second number is a month or a day instead."""
        year, mark, digits = int(years[1]), years[2], years[3]
        later = int(years[1][: 4 - len(digits)] + digits)
        if is_next_year(year, digits):
            later = year + 1
        if later <= year or re.fullmatch(r"\d{4} - \d\d? [a-z]+ \d{4}", text[years.start() :]):
            return None  # "1 May 1901 - 7 May 1901"
        if YEAR_AND_NUMBER.fullmatch(text) and int(digits) <= 12 and (later > year + 1 or self._column().has_months):
            return None
        first = self._one_date(f"{text[: years.start()]}{year}{text[years.end() :]}")
        month = int(first[5:7] or 0)
        # From January to 24 March, the old year still ran. The modern year is the second.
        if later == year + 1 <= LAST_OLD_STYLE_YEAR and (1 <= month <= 3 or (mark == "/" and not month)):
            return f"{later}{first[4:]}"
        return self._of_range(first[:4], str(later))

    def _of_range(self, first: str, last: str) -> str:
        if shared := in_common(first, last):
            return shared
        if self._settings.date_range == "refuse":
            raise DateError("spans several years; choose an end with ingest.date_range=first or last")
        return (min if self._settings.date_range == "first" else max)(first, last)[:4]

    def _one_date(self, text: str) -> str:
        text = text.strip(" .,")
        if match := _YEAR_FIRST.fullmatch(text):
            return iso_date(*(int(number or 0) for number in match.groups()))
        if match := _MONTH_YEAR.fullmatch(text):
            return iso_date(int(match[2]), int(match[1]))
        if match := YEAR_LAST.fullmatch(text):
            return iso_date(int(match[4]), *self._month_and_day(int(match[1]), int(match[3]), match[2]))
        if date := (len(text) == 8 and packed_date(text)) or _with_month_name(text):
            return date
        raise DateError("is not one date with a four-digit year; write YYYY or YYYY-MM-DD")

    def _month_and_day(self, first: int, second: int, separator: str) -> tuple[int, int]:
        if first > 12 or second > 12 or first == second:
            return min(first, second), max(first, second)
        order = self._settings.date_order
        known = order if order != "auto" else self._column().order or ("dmy" if separator == "." else None)
        if not known:
            raise DateError("could put the day or the month first; say which with ingest.date_order=dmy or mdy")
        return (second, first) if known == "dmy" else (first, second)


def _with_month_name(text: str) -> str | None:
    numbers = re.findall(r"\d+", text)
    years = {int(number) for number in numbers if len(number) == 4}
    days = [int(number) for number in numbers if len(number) <= 2]
    months = set(filter(None, map(month_number, re.findall(r"[a-z]+", text))))
    if len(years) != 1 or not months or any(len(number) not in (1, 2, 4) for number in numbers):
        return None
    if len(months) > 1:  # "March 28 to April 3, 1901"
        return iso_date(*years)
    return iso_date(*years, *months, *(days if len(days) == 1 else ()))
