import datetime
import random

import pytest

from wsc_spark.ingest.dates import DateError, parse_date, shown_order
from wsc_spark.ingest.path_dates import path_date


@pytest.mark.parametrize(
    ("value", "date"),
    [
        (1901, "1901"),
        (1901.0, "1901"),
        (" 1901 ", "1901"),
        ("1901-3", "1901-03"),
        ("1901-00-00", "1901"),
        ("03/1901", "1901-03"),
        ("Sept. 1901", "1901-09"),
        ("January 1st, 1970", "1970-01-01"),
        ("2nd of May 1850", "1850-05-02"),
        ("01.08.1821", "1821-08-01"),
        ("1839.04.02", "1839-04-02"),
        ("1858081301", "1858-08-13"),
        ("1901-03-01/1901-03-07", "1901-03"),
        ("1-7 March 1901", "1901-03"),
        ("March 28 to April 3, 1901", "1901"),
        ("1700-02-29", "1700-02-29"),
        ("1999-12-31T23:30:00-05:00", "1999-12-31"),
        (datetime.datetime(1665, 3, 6, 12), "1665-03-06"),
    ],
)
def test_a_date_is_as_exact_as_it_was_given(value, date):
    assert parse_date(value) == date


@pytest.mark.parametrize(
    "value",
    [None, "", "unknown", "March 3", "3/4/01", "1901-02-30", "1901-1905", "1900s", "c. 1901?", 45000, 439, True,
     "17082901001", "14/13/1901", "03/04/1901", "May 1901 June 1902"],
)  # fmt: skip
def test_a_year_is_never_guessed(value):
    with pytest.raises(DateError):
        parse_date(value)


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%Y", "%d %B %Y",
     "%A, %B %d, %Y", "%Y-%m-%d %H:%M:%S", "%m/%d/%Y %I:%M %p"],
)  # fmt: skip
def test_a_column_in_any_spelling_reads_back(spelling):
    chance = random.Random(spelling)
    days = [datetime.date(1500, 1, 1) + datetime.timedelta(chance.randrange(200_000)) for _ in range(200)]
    column = [day.strftime(spelling) for day in days]
    order = shown_order(column)
    assert [parse_date(value, lambda: order) for value in column] == [day.isoformat() for day in days]


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("in/1901/a.txt", "1901"),
        ("1901/a.txt", "1901"),
        ("in/1790-Washington-1.txt", "1790"),
        ("in/1901-02.txt", "1901-02"),
        ("in/1901-02-speech.txt", "1901"),
        ("in/sn84029690/1916/01/08/ed-1/seq-1/ocr.txt", "1916-01-08"),
        ("in/1904/0707/0003548_19040707_art0050.txt", "1904-07-07"),
        ("download_2024/1901/a.txt", "1901"),
        ("in/1900-1909/1903/a.txt", "1903"),
        ("in/1900s/1903.txt", "1903"),
        ("in/batch_dlc_2018/17082901001/1858081301/0006.xml", "1858-08-13"),
        ("in/2010010101/1916/01/08/ed-1/seq-1/ocr.txt", "1916-01-08"),
    ],
)
def test_path_dates(name, date):
    assert path_date(name) == date


@pytest.mark.parametrize(
    "name", ["in/a.txt", "in/17082901001/a.txt", "in/1900s/a.txt", "2024/1900-1909/a.txt", "in/1901/1850.txt"]
)
def test_a_path_with_no_single_year_is_refused(name):
    with pytest.raises(DateError):
        path_date(name)


def test_a_setting_chooses_between_folder_and_name():
    assert [path_date("in/1901/1850.txt", part) for part in ("folder", "name")] == ["1901", "1850"]
