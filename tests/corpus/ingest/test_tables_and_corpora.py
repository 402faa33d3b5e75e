"""Excel, JSON of every shape, zstd, CoNLL-U and VRT."""

import datetime
import json
import random

import pandas as pd
import pyarrow as pa
import pytest
from document_samples import conllu, xlsx
from packing import tarred

from wsc_spark.corpus.ingest.readers import json_rows

ROWS = [{"id": "a", "date": "1901-03-14", "text": "Iron, tin."}, {"id": "b", "date": "1902", "text": "Lead."}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
FIRST = conllu("1 Iron SpaceAfter=No", "2 ,", "3 tin SpaceAfter=No", "4 .")
SAME = {
    "array.json": json.dumps(ROWS),
    "indented.json": json.dumps(ROWS, indent=2).replace("\n", "\r\n").encode("utf-16"),
    "array.txt": json.dumps(ROWS),
    "one after another.json": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "answer.json": json.dumps({"fetched": "2020", "response": {"count": 2, "docs": ROWS}}),
    "by columns.json": pd.DataFrame(ROWS).to_json(),
    **{f"{way}.json": pd.DataFrame(ROWS).to_json(orient=way) for way in ("split", "index", "table")},
    "workbench.vrt": "<text>\n<text_id a>\n<text_date 1901-03-14>\nIron NN\n, ,\ntin NN\n. .\n</text_id></text><text><text_id b>\n<text_year 1902>\nLead NN\n. .",
    "letters.vrt": '<note>\nx\n</note>\n<text year="1900">\n<letter id="a" date="1901-03-14">\nIron\n,\ntin\n.\n</letter>\n<letter id="b" date="1902">\nLead\n.',
    "lists.json": json.dumps(pd.DataFrame(ROWS).to_dict("list")),
    "pages.jsonl": "\n".join(json.dumps(row | {"text": [row["text"], None]}) for row in ROWS),
    "pages.parquet": pd.DataFrame([row | {"text": [row["text"]]} for row in ROWS]).to_parquet(),
    "a.jsonl.zst": pa.compress(LINES[:9].encode(), "zstd", asbytes=True)
    + pa.compress(LINES[9:].encode(), "zstd", asbytes=True),
    "a.tar.zst": pa.compress(tarred({"a.jsonl": LINES}), "zstd", asbytes=True),
    "a.xlsx": xlsx(
        notes=[["Made by Ann"]],
        first=[
            ["A title"],
            [],
            [None, "ID", "Date", " Text "],
            [None, "a", datetime.datetime(1901, 3, 14), "Iron, tin."],
            [],
        ],
        second=[["text", "year", "id"], ["Lead.", 1902.0, "b"]],
    ),
    "a.conllu": f"# newdoc id = a\n# date = 1901-03-14\n{FIRST}# meta::dateCreated = 1902\n# newdoc id = b\n# text = Lead.\n{conllu('1 x')}",
    "conllu.txt": f"# newdoc id = a\n# date = 1901-03-14\n{FIRST[:-1]}# newdoc id=b\n# year=1902\n{conllu('1 Lead', '2 .')}".replace(
        "\n", "\r\n"
    ),
    "sketch.vert": '<doc id="a" date="1901-03-14">\n<s>\nIron\n<g/>\n,\ntin\n<g/>\n.\n</s>\n</doc>\n<doc id=b year=\'1902\'>\nLead\n.',
    "korp.xml": "<!-- #vrt positional-attributes: ref word -->\n<corpus>\n"
    '<text id="a" date="14. maaliskuuta" datefrom="19010314" dateto="19010314">\n1\tIron\n2\t,\n3\ttin\n4\t.\n</text>\n'
    '<text id="b" datefrom="19020101" dateto="19021231">\n1\tLead\n2\t.\n</text>\n</corpus>\n',
}


@pytest.mark.parametrize("name", SAME)
def test_each_gives_the_documents_of_json_lines(read, name):
    found = read({name: SAME[name]})
    assert ([{"id": d.id, "date": d.date, "text": d.text} for d in found.documents], found.bad) == (ROWS, [])


@pytest.mark.parametrize("seed", range(20))
def test_an_array_reads_the_same_wherever_its_pieces_end(read, monkeypatch, seed):
    chance = random.Random(seed)
    texts = ["x" + "".join(chance.choices('ab,]["\\é😀', k=chance.randrange(60))) for _ in range(8)]
    rows = [{"year": 1901, "text": text, "share": float("nan"), "size": -1.5e10, "kept": True} for text in texts]
    monkeypatch.setattr(json_rows, "_CHUNK", chance.randrange(2, 50))
    found = read({"a.json": json.dumps(rows, indent=chance.choice([None, 1]))})
    assert [document.text for document in found.documents] == texts


def test_a_list_of_pages_loses_its_running_titles(read):
    pages = [f"The Village Book\n{'iron was dear. ' * 40}cop-", *[f"The Village Book\nper {'was not. ' * 60}"] * 2]
    ((_, text),) = read({"a.json": json.dumps({"year": 1901, "text": pages}, indent=1)}).texts
    assert "Village" not in text and "dear. copper was not." in text


def test_a_workbook_can_be_a_metadata_sheet(delivered):
    found = delivered(
        {"a.txt": "Iron.", "list.xlsx": xlsx(files=[["File name", "Year", "Author"], ["a.txt", 1851, "Ann"]])}
    )
    assert (found.texts, found.documents[0].fields) == ([("1851", "Iron.")], [("author", "Ann")])


def test_conllu_without_its_text_gives_each_word_once(read):
    sentence = conllu(
        "1 We", "2-3 don't", "2 do", "3 n't", "3.1 sell", "4 ( SpaceAfter=No", "5 tin SpaceAfter=No", "6 )"
    )
    plus = "# global.columns = FORM ID\n# newpar\nIron\t1\n\n"
    assert read({"1901.conllu": sentence + plus}).texts == [("1901", "We don't (tin)\n\nIron")]


def test_sentences_of_other_dates_are_other_documents(read):
    dated = "".join(f"# year = {year}\n{conllu(f'1 {word}')}" for year, word in ((1901, "a"), (1901, "b"), (1902, "c")))
    assert read({"a.conllu": dated}).texts == [("1901", "a b"), ("1902", "c")]


def test_a_vrt_text_may_open_with_figures(read):
    assert read({"1901.vrt": "<text>\n40\tCD\n17\tCD\n95\tCD\n</text>"}).texts == [("1901", "40 17 95")]


def test_vrt_has_the_dates_around_a_text_and_none_within_it(read):
    text = '<text title="A &amp; B">\n<p>\nIron\tNN\n&amp;\tCC\n<\tSYM\n</p>\n<date year="1850">\n1850\tCD\n</date>\n</text>\n'
    found = read({"a.vrt": f'<issue date="1901" id="i">\n{text}</issue>\n<text>\nTin\tNN\n</text>'})
    assert (found.texts, found.documents[0].title) == ([("1901", "Iron & <\n\n1850")], "A & B")
    assert found.bad[0].startswith("line 14: ") and "no year" in found.bad[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", json.dumps(ROWS)[:-1], "after item 2: its array is not closed"),
        (
            "a.json",
            json.dumps(ROWS, indent=1).replace('"b"', "b"),
            "after item 1: it is not JSON (Expecting value, line 8)",
        ),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", json.dumps([{"year": 1901, "text": "x" * 2_000_000}]), "ingest.max_characters"),
        ("a.json", json.dumps([{"year": 1901, "body": "They sold iron and tin."}]), "item 1: it has no text key"),
        ("a.xlsx", xlsx(a=[["year", "body"], [1901, "x"]]), "ingest.text_column"),
        ("a.xlsx", SAME["a.xlsx"][:2000], "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
        ("a.xlsx", xlsx(a=[["year", "text"], [None, "x"]]), "sheet a, row 2: there is no date"),
        ("a.jsonl.zst", SAME["a.jsonl.zst"][:-9], "damaged"),
        (
            "1901.txt.zst",
            pa.compress(tarred({"a.txt": b" " * 110_000_000}), "zstd", asbytes=True),
            "ingest.max_unpack_ratio",
        ),
        ("1901.conllu", "They sold iron.", "line 1 is not CoNLL-U"),
        ("1901.conllu", FIRST * 30, "ingest.max_characters"),
        ("1901.vrt", "<text>\n" + "iron\n" * 50, "ingest.max_characters"),
        ("a.vrt", '<text datefrom="19010101" dateto="19051231">\niron\n</text>', "spans several years"),
        ("1901.vrt", '<text>\niron\n</text>\n<text year="19', "line 4 has a tag that is not closed"),
        ("a.jsonl", json.dumps({"when": 1901, "text": "Iron.", "comments": ROWS}), "it has no date or year key"),
        ("a.jsonl", json.dumps({"year": 1901, "body": "Iron.", "comments": ROWS}), "it has no text key"),
        ("a.json", json.dumps({"some": ROWS, "more": [{"text": "Iron."}]}), "row 3: it has no date or year key"),
        ("a.xlsx", xlsx(a=[["year", "text"], [1901, "#NAME?"]]), "Excel's error #NAME?"),
    ],
    ids=range(20),
)
def test_what_cannot_be_read_is_named(read, name, content, cause):
    (fault,) = read({name: content}, max_characters=200).bad
    assert cause in fault
