"""The one form that dates are kept in: 1901, 1901-03 or 1901-03-14."""

import datetime

FIRST_YEAR, LAST_YEAR = 1000, 2100
LAST_OLD_STYLE_YEAR = 1752  # until then Britain kept the Julian calendar, and began the year on 25 March


class DateError(ValueError):
    """The message says why a value is no date."""


def iso_date(year: int, month: int = 0, day: int = 0) -> str:
    """A month or day of 0 is unknown, as catalogues write it: 1901-00-00."""
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise DateError(f"is not in the years {FIRST_YEAR} to {LAST_YEAR}")
    julian_leap_day = (month, day) == (2, 29) and year % 4 == 0 and year <= LAST_OLD_STYLE_YEAR
    try:
        datetime.date(year, month or 1, 28 if julian_leap_day else day or 1)
    except ValueError:
        raise DateError("is not in the calendar") from None
    return f"{year}" + (f"-{month:02}" if month else "") + (f"-{day:02}" if month and day else "")


def in_common(first: str, last: str) -> str:
    """What two dates share, which is nothing if they are of different years.

    >>> in_common("1901-03-01", "1901-03-07")
    '1901-03'
    """
    return next((first[:length] for length in (10, 7, 4) if first[:length] == last[:length]), "")
