"""What a column's dates show together, where one of them alone could be read in two ways."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from wsc_spark.corpus.ingest.dates.imprints import without_time
from wsc_spark.corpus.ingest.dates.timestamps import SECONDS_IN_A_DAY, packed_date, timestamp_unit

Order = Literal["dmy", "mdy"]
YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4})")
YEAR_AND_NUMBER = re.compile(r"(\d{4})([-/])(\d\d?)")
LONG_NUMBER = re.compile(r"-?\d{5,}")


@dataclass(frozen=True)
class Column:
    order: Order | None = None  # of day and month in 03/04/1901
    has_months: bool = False  # so that 1901/02 is February, and not two years
    has_spans: bool = False  # 2009-10 beside 2010-11, and no other month: those are seasons
    has_only_midnights: bool = False  # so that the timestamp 0 is a day like the others, and not a missing one
    timestamp_unit: int | None = None  # None if its long numbers are packed dates, or their unit cannot be told

    @classmethod
    def of(cls, values: Iterable[object]) -> "Column":
        signs = DateSigns()
        for value in values:
            signs.add(value)
        return signs.column()


@dataclass
class DateSigns:
    """What some of a column's dates show. Those of its stretches add up."""

    orders: set[Order] = field(default_factory=set)
    spans: set[str] = field(default_factory=set)
    has_months: bool = False
    packed: int = 0
    timestamps: int = 0
    largest: int = 0  # of the timestamps
    divisor: int = 0  # their greatest common one

    def add(self, value: object) -> None:
        text = without_time(value)
        if match := YEAR_LAST.search(text):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                self.orders.add("dmy" if first > 12 else "mdy")
        elif match := YEAR_AND_NUMBER.fullmatch(text):
            self.has_months |= int(match[3]) <= 12 and not is_next_year(int(match[1]), match[3])
            self.spans |= {text} if is_next_year(int(match[1]), match[3]) else set()
        elif LONG_NUMBER.fullmatch(text) and len(text) < 25:
            if packed_date(text):
                self.packed += 1
            else:
                self.timestamps += 1
                self.largest, self.divisor = max(self.largest, abs(int(text))), math.gcd(self.divisor, int(text))

    def __add__(self, other: "DateSigns") -> "DateSigns":
        return DateSigns(
            self.orders | other.orders,
            self.spans | other.spans,
            self.has_months or other.has_months,
            self.packed + other.packed,
            self.timestamps + other.timestamps,
            max(self.largest, other.largest),
            math.gcd(self.divisor, other.divisor),
        )

    def column(self) -> Column:
        # One timestamp in 300 looks like a packed date, and a mistyped packed date looks like a timestamp.
        unit = timestamp_unit(self.largest, self.divisor) if self.timestamps > self.packed else None
        order = min(self.orders) if len(self.orders) == 1 else None
        has_only_midnights = bool(unit and self.divisor % (unit * SECONDS_IN_A_DAY) == 0)
        return Column(order, self.has_months, len(self.spans) > 1 and not self.has_months, has_only_midnights, unit)


def is_next_year(year: int, digits: str) -> bool:
    """As the 2 of 1701/2 is, and the 1700 of 1699/1700."""
    return str(year + 1).endswith(digits)
