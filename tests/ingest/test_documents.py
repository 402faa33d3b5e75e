import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wsc_spark.ingest.documents import Document, read_documents
from wsc_spark.ingest.records import Problem
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location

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
        items = read_documents(Location.of(path), f"in/{name}", IngestSettings(**settings))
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


def test_another_encoding_by_a_setting(read):
    assert read("1901.txt", "café".encode("cp1252"), encoding="cp1252") == [("in/1901.txt", "1901", "café")]


@pytest.mark.parametrize(
    ("name", "content", "place", "cause"),
    [
        ("a.csv", "id,body\n1,x\n", None, "no text column and no date or year column (its columns: id, body)"),
        ("dump_2023.csv", "text\nx\n", None, "no date or year column"),
        ("a.csv", "year,text,Text\n1901,x,y\n", None, "two columns named text"),
        ("a.csv", "year,text\n1901,tea, milk\n", "line 2", "3 fields and the header has 2"),
        ("a.csv", 'year,text\n1901,"tea\n1902,milk\n', "line 2 to the end", "quote"),
        ("a.csv", "date,text\n03/04/1901,x\n", "line 2", "ingest.date_order"),
        ("a.csv", "date,year,text\n1901-01-01,1902,x\n", "line 2", "disagree"),
        ("a.csv", "date,text\n,x\n", "line 2", "no date"),
        ("a.csv", "date,text\n1901,café\n".encode("cp1252"), None, "not utf-8 text"),
        ("a.csv", "", None, "empty"),
        ("a.jsonl", '{"year": 1901, "text": "x"', "line 1", "not JSON"),
        ("a.jsonl", '[{"year": 1901, "text": "x"}]', None, "not JSON Lines"),
        ("a.jsonl", '{"year": 1901}', "line 1", "no text key"),
        ("a.jsonl", '{"year": 1901, "text": ["x"]}', "line 1", "not a string"),
        ("a.jsonl", '{"year": 1901, "text": "\\ud800"}', "line 1", "surrogate"),
        ("a.jsonl", '{"a":' * 200_000, "line 1", "nested too deeply"),
        ("a.parquet", "year,text\n", None, "not a Parquet file"),
        ("a.pdf", "%PDF", None, ".pdf is not a supported format"),
        ("a.txt", "Iron.", None, "no year"),
        ("1901.txt", "Iron.".encode("utf-16-le"), None, "not utf-8 text"),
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
