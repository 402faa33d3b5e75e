import datetime
import random

import pytest

from wsc_spark.corpus.ingest.dates.column import Column
from wsc_spark.corpus.ingest.dates.iso import DateError
from wsc_spark.corpus.ingest.dates.paths import Series, path_date
from wsc_spark.corpus.ingest.dates.written import parse_date
from wsc_spark.settings import IngestSettings


def parse_column(values):
    column = Column.of(values)
    return [parse_date(value, column=lambda: column) for value in values]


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
        *(
            (value, "1888")
            for value in ("[1888]", "1888.", "[1888?]", "1888]", "c. 1888?", "ca.1888", "c1888", "©1888")
        ),
        *((value, "1652") for value in ("Printed in the yeare, 1652.", "Anno Dom. 1652", "16[52]", "Spring 1652")),
        *((value, "1776") for value in ("MDCCLXXVI.", "M,DCC,LXXVI.", "M.DCC.LXXVI. [1776]", "anno M. DCC. LXXVJ")),
        *((value, "1653") for value in ("1652 [i.e. 1653]", "[1652 i.e., 1653?]", "1652 [1653]", "MDCLII [i.e. 1653]")),
        ("Iuly 18. 1642.", "1642-07-18"),
        ("[London] : Aprill 2d. 1642", "1642-04-02"),
        ("Feb. 3. 1641 [i.e. 1642]", "1642-02-03"),
        ("1901-03-14.", "1901-03-14"),
        ("[14/03/1901]", "1901-03-14"),
        ("1901 March 14", "1901-03-14"),
        ("14MAR1901", "1901-03-14"),
        ("1 May 1901 - 7 May 1901", "1901-05"),
        ("January-March 1901", "1901"),
        ("January 11, 1988 Monday", "1988-01-11"),
        ("Monday, January 11, 1988, Late City Final Edition", "1988-01-11"),
        ("January 11, 1988 Monday 10:32 AM EST", "1988-01-11"),
        ("Mon, 11 Jan 1988 10:32:00 +0000", "1988-01-11"),
        ("Mon Jan 11 10:32:00 +0000 1988", "1988-01-11"),
        ("Mon Jan 11 1988 10:32:00 GMT+0100 (Central European Time)", "1988-01-11"),
        ("1988-01-11 (Monday)", "1988-01-11"),
        ("1988-01-11T10:32:00.123+01:00[Europe/Paris]", "1988-01-11"),
        ("19880111T103200Z", "1988-01-11"),
        ("19880111103200", "1988-01-11"),
        (802828800, "1995-06-11"),
        (802828800.25, "1995-06-11"),
        ("/Date(802828800000)/", "1995-06-11"),
        (-2576966400000, "1888-05-04"),
        ("1650/1", "1651"),
        ("1650/51", "1651"),
        ("1699/1700", "1700"),
        ("1711/12", "1712"),
        ("1650[/1]", "1651"),
        ("February 1701/2", "1702-02"),
        ("12 Feb. 1701/02", "1702-02-12"),
        ("Jan. 5, 1701-2", "1702-01-05"),
        ("1701-02", "1701-02"),
        ("1701/02/12", "1701-02-12"),
    ],
)
def test_a_date_is_as_exact_as_it_was_given(value, date):
    assert parse_date(value) == date


@pytest.mark.parametrize(
    "value",
    [None, "", "unknown", "March 3", "3/4/01", "1901-02-30", "1901-1905", "1900s", 45000, 439, True,
     "17082901001", "14/13/1901", "03/04/1901", "May 1901 June 1902", "[165-?]", "[16--]", "1650-", "before 1700",
     "not after 1700]", "1650 or 1651", "between 1650 and 1660", "1871-72", "1871-2", "1901/02", "June 1701/2", "n.d.",
     "18th century", "1888, c1887", "1969 [c1866]", "no. 1850", "MS1850", "1850's", "190105", 0, "reprinted 1969"],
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
    assert parse_column(column) == [day.isoformat() for day in days]


@pytest.mark.parametrize("unit", [1, 10**3, 10**6, 10**9])
def test_a_column_of_timestamps_reads_back_even_near_1970_and_where_one_looks_packed(unit):
    chance = random.Random(unit)
    seconds = [chance.randrange(-5 * 10**9, 18 * 10**8) for _ in range(200)] + [86_400, -86_400, 1501010101, 19010314]
    days = [datetime.date(1970, 1, 1) + datetime.timedelta(second // 86_400) for second in seconds]
    assert parse_column([second * unit for second in seconds]) == [day.isoformat() for day in days]


def test_a_column_of_seasons_has_no_months_and_minus_one_is_no_timestamp():
    for column in (["2009-10", "2010-11"], [802828800, -1], [802828801, 0]):
        with pytest.raises(DateError):
            parse_column(column)
    assert parse_column([802828800000, 0]) == ["1995-06-11", "1970-01-01"]


def test_a_column_of_months_has_no_double_years():
    assert parse_column(["1701/01", "1701/02", "1901/2"]) == ["1701-01", "1701-02", "1901-02"]


@pytest.mark.parametrize("value", ["1871-72", "1871-2", "1871 to 1872", "[between 1871 and 1872]", "1871/1872"])
def test_a_setting_chooses_an_end_of_a_range(value):
    with pytest.raises(DateError, match=r"ingest\.date_range"):
        parse_date(value)
    assert [parse_date(value, IngestSettings(date_range=end)) for end in ("first", "last")] == ["1871", "1872"]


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
        ("in/text/18890611-1685-90000002.txt", "1889-06-11"),
        ("in/1851/pg1661.txt", "1851"),
        ("in/speech1901.txt", "1901"),
        ("in/May1901.txt", "1901"),
        ("in/nyt1901-03-14.txt", "1901-03-14"),
        ("in/Times_1901_no_1850.txt", "1901"),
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


@pytest.mark.parametrize(
    "name",
    ["pg1661.txt", "1661-0.txt", "A1850.txt", "wsj1850.txt", "MS_1850.txt", "letter no. 1850.txt", "item-1850/a.txt",
     "2099.txt", "1501.00001.txt", "a3f1850b2c.txt", "550e8400-e29b-1850-a716-446655440000.txt"],
)  # fmt: skip
def test_a_catalogue_number_is_no_year(name):
    with pytest.raises(DateError, match=r"catalogue number.*ingest\.date_from="):
        path_date(f"in/{name}")


def test_a_setting_overrules_the_doubt():
    assert path_date("in/nyt1901.txt", "name") == "1901"


def test_a_running_number_is_known_by_its_neighbours():
    series = Series(["doc_007.txt", "1790-smith-1.txt", "1791-smith-12.txt", "1.txt", "0000.txt", "100 days.txt"])
    names = ["doc_1850.txt", "1850-smith-1901.txt", "1850.txt", "1850 nights.txt"]
    assert list(map(series.without_serials, names)) == ["doc_#.txt", "1850-smith-#.txt", "1850.txt", "1850 nights.txt"]
