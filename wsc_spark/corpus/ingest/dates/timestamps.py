"""Dates that programs write as one long number: packed, as 19010314, or counted from 1970."""

import datetime
import re
from contextlib import suppress

from wsc_spark.corpus.ingest.dates.iso import DateError, iso_date

SECOND, MILLISECOND, MICROSECOND, NANOSECOND = 1, 10**3, 10**6, 10**9  # how many of each make a second
SECONDS_IN_A_DAY = 86_400

# The day may be followed by a time, or by Chronicling America's number of the edition.
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)(?:0[1-9]|(?:[01]\d|2[0-3])[0-5]\d(?:[0-5]\d)?)?")
_EPOCH = datetime.datetime(1970, 1, 1)


def packed_date(digits: str) -> str | None:
    if match := _PACKED.fullmatch(digits):
        with suppress(DateError):
            return iso_date(*map(int, match.groups()))
    return None


def timestamp_date(number: int, unit: int) -> str:
    """The day in UTC."""
    try:
        moment = _EPOCH + datetime.timedelta(seconds=number // unit)
    except OverflowError:
        raise DateError("is too large for a timestamp") from None
    return iso_date(moment.year, moment.month, moment.day)


def timestamp_unit(largest: int, common_divisor: int) -> int | None:
    """The unit of a column's timestamps, by the largest in size and the greatest divisor of them all.

    Each unit has a range of sizes that, in any other, would be within three years of 1970 or centuries off.
    Between those ranges only timestamps that all fall on midnight can be told.
    """
    if largest >= 10**17:
        return NANOSECOND
    if largest >= 10**14:
        return MICROSECOND
    if largest >= 10**11 or common_divisor % (SECONDS_IN_A_DAY * MILLISECOND) == 0:
        return MILLISECOND
    if 10**8 <= largest < 10**10 or common_divisor % SECONDS_IN_A_DAY == 0:
        return SECOND
    return None
