"""A large table that is read in stretches gives what it gives when it is read whole."""

import csv
import io
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wsc_spark.corpus.ingest import stretches
from wsc_spark.corpus.ingest.documents import Document, read_documents, reader_of
from wsc_spark.corpus.ingest.listing import Source
from wsc_spark.corpus.ingest.surroundings import Folder
from wsc_spark.settings import IngestSettings

SETTINGS = IngestSettings()
PIECES = ["Iron, tin", "and lead", '"dear"', "café", "\n", "\n\n", "in 1850,", "\t", "sold"]


def rows(seed):
    """They have no ids. Only the last date shows that the day comes first."""
    chance = random.Random(seed)
    texts = (f"No. {number} " + " ".join(chance.choices(PIECES, k=chance.choice([1, 9, 60]))) for number in range(400))
    return [{"text": text, "date": f"{25 if text[:7] == 'No. 399' else 3}/04/1901", "page": "4"} for text in texts]


def as_csv(rows, columns=("text", "date", "page"), title="", encoding="utf-8", **dialect):
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return (title + out.getvalue()).encode(encoding)


def as_lines(rows):
    lines = [json.dumps(row) for row in rows]
    lines[100:100] = ["", "{broken", json.dumps({"docs": rows[:3]})]
    return "\n".join(lines).encode()


def as_parquet(rows, group):
    pq.write_table(pa.Table.from_pylist(rows), out := io.BytesIO(), row_group_size=group, compression="none")
    return out.getvalue()


def read_both_ways(folder, name, content, monkeypatch):
    monkeypatch.setattr(stretches, "STRETCH_BYTES", 5000)
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    source = Source(str(folder / name), name, size=len(content))
    reader, file = reader_of(source, SETTINGS, Folder(SETTINGS))
    numbers = range(stretches.count_stretches(name, len(content)))
    cut = stretches.joined([reader.survey(file, len(content), number) for number in numbers])
    in_stretches = [item for stretch in cut for item in read_documents(source, SETTINGS, stretch=stretch)]
    return cut, in_stretches, list(read_documents(source, SETTINGS))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.csv", as_csv),
        ("a.csv", lambda rows: as_csv(rows, ("date", "page", "text"), "The Herald\n\n", "cp1252", delimiter=";")),
        ("a.tsv", lambda rows: as_csv(rows, encoding="utf-8-sig", delimiter="\t", lineterminator="\n")),
        ("a.csv", lambda rows: as_csv(rows[:200]) + b"a,b,c,d,e\r\n" + as_csv(rows[200:])),
        ("a.jsonl", as_lines),
        ("a.jsonl", lambda rows: as_lines(rows) + b"\n" + as_lines(rows)[:-20]),
        ("a.parquet", lambda rows: as_parquet(rows, 7)),
        ("a.parquet", lambda rows: as_parquet(rows, 1000)),
        ("date=1901-04-03/a.parquet", lambda rows: as_parquet([{"text": row["text"]} for row in rows], 50)),
    ],
)
def test_stretches_give_the_whole_files_documents_ids_and_places(tmp_path, monkeypatch, name, write, seed):
    cut, in_stretches, whole = read_both_ways(tmp_path, name, write(rows(seed)), monkeypatch)
    assert len(cut) > 5 and in_stretches == whole
    assert sum(isinstance(item, Document) and item.date == "1901-04-03" for item in whole) >= 399


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.json", lambda rows: json.dumps(rows, indent=1).encode()),
        ("a.csv", lambda rows: as_csv(rows, encoding="utf-16")),
        ("1901.txt", lambda rows: " ".join(row["text"] for row in rows).encode()),
    ],
)
def test_what_cannot_be_cut_is_read_whole(tmp_path, monkeypatch, name, write):
    cut, _, whole = read_both_ways(tmp_path, name, write(rows(0)), monkeypatch)
    assert not cut and all(isinstance(item, Document) for item in whole)
