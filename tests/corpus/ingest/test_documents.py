import datetime
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wsc_spark.corpus.ingest.documents import Document, read_documents
from wsc_spark.corpus.ingest.listing import Source
from wsc_spark.corpus.ingest.records import Problem
from wsc_spark.settings import IngestSettings

CLEAN = [("a", "1901-03-14", 'Tea, "café"\nand milk.'), ("b", "1902-04-05", "Iron.")]
QUOTED = '"Tea, ""café""\nand milk."'


@pytest.fixture
def read(tmp_path):
    def read(name, content, **settings):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            pq.write_table(pa.table(content), path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        items = read_documents(Source(str(path), f"in/{name}"), IngestSettings(**settings))
        return [(item.id, item.date, item.text) if isinstance(item, Document) else item for item in items]

    return read


@pytest.mark.parametrize(
    "content",
    [
        f"id,date,text\na,1901-03-14,{QUOTED}\nb,1902-04-05,Iron.\n",
        f"\ufeffID;Date ;TEXT\na;14.03.1901;{QUOTED}\n\n;;\nb;05.04.1902;Iron.".replace("\n", "\r\n"),
        f"My archive, 2024\n\ntext\tnote\tdate\tid\t\n{QUOTED}\t\t3/14/1901\ta\t\nIron.\tx\t4/5/1902\tb\t\n",
        f"sep=,\nid, date, text\na, 14/03/1901, {QUOTED}\nid,date,text\nb, 05/04/1902,  Iron. \n".replace("\n", "\r"),
        f"id,year,date,text\na,1901,14 Mar 1901,{QUOTED}\nb,1902.0,1902/04/05,Iron.\n".replace("é", "e\u0301"),
    ],
)
def test_csv_as_people_save_it(read, content):
    assert read("a.CSV", content) == CLEAN


def test_json_lines_and_parquet_give_the_same(read):
    lines = '{"Text": "Tea, \\"caf\\u00e9\\"\\r\\nand milk.", "id": "a", "date": "1901-03-14"}\n \n'
    assert read("a.jsonl", lines + '{"id": "b", "date": "1902-04-05", "text": "Iron.", "more": [1]}') == CLEAN
    ids, dates, texts = zip(*CLEAN, strict=True)
    columns = {"ID": ids, "date": [datetime.date.fromisoformat(date) for date in dates]}
    assert read("a.parquet", columns | {"text": [text.encode() for text in texts]}) == CLEAN


def test_ids_and_dates_from_the_path(read):
    assert read("1901/a.txt", "\ufeffIron.  \r\nTin.\r\n") == [("in/1901/a.txt", "1901", "Iron.\nTin.")]
    assert read("year=1850/p.parquet", {"text": ["Iron."]}) == [("in/year=1850/p.parquet#1", "1850", "Iron.")]
    assert read("a.parquet", {"id": [7.0], "year": [1850], "text": ["Iron."]}) == [("7", "1850", "Iron.")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(("name", "frame"), [("1901.txt", "%s"), ("a.tsv", "year\ttext\r\n1901\t%s\r\n")])
@pytest.mark.parametrize("repeats", [1, 200_000])
def test_text_as_notepad_and_excel_save_it(read, encoding, name, frame, repeats):
    text = " ".join(["The mayor’s café — £2."] * repeats)
    ((_, date, found),) = read(name, ("\ufeff" * (encoding == "utf-16-be") + frame % text).encode(encoding))
    assert (date, found == text) == ("1901", True)


def test_another_encoding_by_a_setting_which_garbles_no_utf8(read):
    assert read("1901.txt", "café".encode("mac-roman"), encoding="mac-roman") == [("in/1901.txt", "1901", "café")]
    assert "ingest.encoding=auto" in read("1901.txt", "café", encoding="cp1252")[0].reason


@pytest.mark.parametrize("separator", "\t|")
def test_any_unquoted_table_reads_back_whatever_its_quotation_marks(read, separator):
    chance = random.Random(separator)
    shapes = ['"Stand back, {}', '{} he said"', '"Go," said {}.', "{}", '{} is 6" long', '""{}']
    texts = [chance.choice(shapes).format(f"row {number}") for number in range(300)]
    table = "".join(f"{1500 + number}{separator}{text}\n" for number, text in enumerate(texts))
    found = read("a.tsv", f"year{separator}text\n{table}")
    assert [row[1:] for row in found] == [(str(1500 + number), text) for number, text in enumerate(texts)]


def test_a_broken_quote_in_csv_costs_one_row_and_swallowed_rows_are_not_merged(read):
    bad, *rest = read("a.csv", 'year,text\n1901,"tea\n1902,milk\n1903,"iron, tin"\n')
    assert (bad.place, [row[1:] for row in rest]) == ("line 2", [("1902", "milk"), ("1903", "iron, tin")])
    merging = 'year,text\n1901,"tea\n1902,milk\n1903,tin"\n'
    assert "ingest.quoting" in read("a.csv", merging)[0].reason
    assert [len(read("a.csv", merging, quoting=quoting)) for quoting in ("csv", "none")] == [1, 3]
    assert len(read("a.csv", 'year,text\n1901,"In the year\n1902, it rained"\n')) == 1


def test_a_table_that_cannot_be_read_says_how_many_rows_that_costs(read):
    rows = "1901,Iron and tin were sold at the fair on that day by the men of the town and of the vale\n" * 60_000
    assert read("a.csv", f"year,body\n{rows}")[0].rows == 60_000
    assert read("a.parquet", {"year": [1901] * 70})[0].rows == 70
    *good, rest = read("a.csv", f"year,text\n{rows}1902,café\n{rows}".encode("cp1252"))
    assert len(good) + rest.rows == 120_001 and "ingest.encoding=cp1252" in rest.reason


@pytest.mark.parametrize(
    "content",
    [
        "ID\tDate\tName\tText\na\t1888\tAnn\tIron.\nb\t1889\tTom\tTin.",
        "Minutes\n\nid,year,text\na,1888,Iron.\nb,1889,Tin.\n".encode("utf-16"),
        '"id" "year" "text"\n"1" "a" 1888 "Iron."\n"2" "b" 1889 "Tin."\n',
        '{"id": "a", "year": 1888, "text": "Iron."}\n{"id": "b", "year": 1889, "text": "Tin."}\n',
    ],
)
def test_a_table_saved_as_text_is_a_table(read, content):
    assert read("2009/a.txt", content) == [("a", "1888", "Iron."), ("b", "1889", "Tin.")]


@pytest.mark.parametrize(
    "text",
    [
        "Date, text, and place are all uncertain.\nIn 1901, flour, sugar and tea rose.",
        "Document 1 of 2\nIron.\nDocument 2 of 2\nTin.",
        "This year, the text was read.\nIn 1888, it was not.",
        "Prices\n\nYear\tPence\n1888\t4\n\nThey rose.",
        "text",
    ],
)
def test_prose_is_no_table(read, text):
    assert read("1901.txt", text) == [("in/1901.txt", "1901", text)]


@pytest.mark.parametrize(
    ("name", "content", "place", "cause"),
    [
        ("a.csv", "id,body\n1,x\n", None, "no text column and no date or year column (its columns: id, body)"),
        ("dump_2023.csv", "text\nx\n", None, "no date or year column"),
        ("a.csv", "year,text,Text\n1901,x,y\n", None, "two columns named text"),
        ("a.csv", "year,text\n1901,tea, milk\n", "line 2", "3 fields and the header has 2"),
        ("a.csv", 'year,text\n1901,"tea\n', "line 2", "quote"),
        ("a.csv", "date,text\n03/04/1901,x\n", "line 2", "ingest.date_order"),
        ("a.csv", "date,year,text\n1901-01-01,1902,x\n", "line 2", "disagree"),
        ("a.csv", "date,text\n,x\n", "line 2", "no date"),
        ("a.csv", "date,text\n1901,café".encode() + "café\n".encode("cp1252"), None, "ingest.encoding"),
        ("a.csv", "year,content\n1901,x\n", None, "name the column with ingest.text_column"),
        ("a.csv", "year,text\n1901,text/1.txt\n", "line 2", "the name of a file"),
        ("1901.txt", "Date\tSpeech\n1888\tIron.\n", None, "ingest.text_column"),
        ("1901.txt", "1888-05-04\tIron.\n1889-05-04\tTin.\n", None, "no text column"),
        ("1901.txt", "<DOC>\nIron.\n</DOC>\n<DOC>\nTin.\n</DOC>", None, "several <DOC> documents"),
        ("a.csv", "", None, "empty"),
        ("a.jsonl", '{"year": 1901, "text": "x"', "line 1", "not JSON"),
        ("a.jsonl", '{"year": 1901}', "line 1", "no text key"),
        ("a.jsonl", '{"year": 1901, "text": [1]}', "line 1", "not a string"),
        ("a.jsonl", '{"year": 1901, "text": "\\ud800"}', "line 1", "surrogate"),
        ("a.jsonl", '{"a":' * 200_000, "line 1", "nested too deeply"),
        ("a.parquet", "year,text\n", None, "not a Parquet file"),
        ("a.odt", "x", None, ".odt is not a supported format"),
        ("a.txt", "Iron.", None, "no year"),
        ("1901.txt", "Iron.".encode("utf-16-le"), None, "ingest.encoding"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_place_and_cause(read, name, content, place, cause):
    (problem,) = read(name, content)
    assert (problem.place, problem.bad) == (place, True)
    assert cause in problem.reason


def test_a_bad_row_costs_only_itself_and_a_blank_is_no_error(read):
    bad, blank, good = read("a.jsonl", 'oops\n{"year": 1901, "text": " "}\n{"year": 1901, "text": "x"}\n')
    assert (bad.bad, blank, good) == (True, Problem("line 2", "it has no text", False), ("in/a.jsonl#3", "1901", "x"))


@pytest.mark.parametrize(
    ("name", "frame"), [("1901.txt", "%s"), ("a.csv", "year,text\n1901,%s"), ("a.jsonl", '{"year":1901,"text":"%s"}')]
)
@pytest.mark.parametrize("length", [101, 1_000_000])
def test_a_document_past_the_limit_is_refused(read, name, frame, length):
    (problem,) = read(name, frame % ("x" * length), max_characters=100)
    assert "ingest.max_characters" in problem.reason
