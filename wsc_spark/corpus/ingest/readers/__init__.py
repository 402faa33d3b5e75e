"""One module for each file format. A reader yields a file's records, and knows nothing of Spark."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import pyarrow.parquet as pq

from wsc_spark.corpus.ingest.files import READ_ERRORS, File
from wsc_spark.corpus.ingest.readers import (
    bl_newspaper,
    delimited,
    excel,
    gale,
    json_rows,
    nitf,
    parquet,
    plain_text,
    tei,
)
from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings

XML_READERS = {root: reader.records for reader in (bl_newspaper, gale, nitf, tei) for root in reader.ROOTS}
TABLE_READERS = {
    **dict.fromkeys((".parquet", ".pq"), parquet.records),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), json_rows.records),
    **dict.fromkeys((".csv", ".tsv", ".tab"), delimited.records),
    **dict.fromkeys((".xlsx", ".xlsm"), excel.records),
}
SUPPORTED = (
    "Parquet, JSON, CSV, xlsx, plain text, HTML, PDF, EPUB, CoNLL-U, VRT, "
    "Gale XML, NITF, TEI, METS, ALTO, PAGE, hOCR and ABBYY are"
)


def suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def starts_like_json(file: File) -> bool:
    return bool(re.match(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', file.start))


def table_records(file: File, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    """A table's records. Where the file cannot be read on, the last item says why, and how many rows that costs."""
    last: Record | Problem | None = None
    reader = None
    try:
        if not file.head:
            raise Unreadable("the file is empty")
        reader = parquet.records if file.head.startswith(b"PAR1") else TABLE_READERS.get(suffix(file.name))
        if not reader and starts_like_json(file):
            reader = json_rows.records
        if not reader and suffix(file.name) in plain_text.SUFFIXES:
            reader = delimited.records
        if not reader:
            raise NoDocuments(
                f"{suffix(file.name) or 'a file with no extension'} is not a supported format ({SUPPORTED})"
            )
        with file.open() as stream:
            for last in reader(stream, columns, settings):
                yield last
    except READ_ERRORS as error:
        problem = Problem.of(error, f"everything after {last.place}" if last else None, settings)
        header_lines = 1 if reader is delimited.records else 0
        rows_read = int(str(last.place).split()[-1]) if last else header_lines
        is_countable = reader and reader is not excel.records and not (last and str(last.place).startswith("item"))
        yield replace(problem, rows=max(1, _count_rows(file) - rows_read)) if is_countable else problem


def _count_rows(file: File) -> int:
    """Of a table that cannot be read. In a text file they are its lines, as far as any can be told."""
    rows = 0
    with suppress(*READ_ERRORS), file.open() as stream:
        if file.head.startswith(b"PAR1"):
            return int(pq.read_metadata(stream).num_rows)
        ends_a_line = True
        while block := bytes(stream.read(1 << 16)):
            rows += block.count(b"\n") or block.count(b"\r")
            ends_a_line = block.rstrip(b"\0").endswith((b"\n", b"\r"))
        return rows + (not ends_a_line)
    return rows
