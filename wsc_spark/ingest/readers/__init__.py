"""One module for each file format. A reader yields a file's records, and knows nothing of dates or Spark."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from wsc_spark.ingest.files import READ_ERRORS, File
from wsc_spark.ingest.readers import delimited, gale, json_lines, nitf, parquet, tei
from wsc_spark.ingest.records import Columns, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings

XML_READERS = {root: reader.records for reader in (gale, nitf, tei) for root in reader.ROOTS}
_BY_SUFFIX = {
    **dict.fromkeys((".parquet", ".pq"), parquet.records),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), json_lines.records),
    **dict.fromkeys((".csv", ".tsv"), delimited.records),
}
SUPPORTED = "Parquet, JSON Lines, CSV, plain text, Gale XML, NITF, ALTO, METS and TEI are"


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def table_records(file: File, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    """A table's records. Where the file cannot be read on, the last item says why."""
    last: Record | Problem | None = None
    try:
        if not file.head:
            raise Unreadable("the file is empty")
        reader = parquet.records if file.head.startswith(b"PAR1") else _BY_SUFFIX.get(suffix(file.name))
        if not reader and file.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b'{"'):
            reader = json_lines.records
        if not reader:
            raise Unreadable(
                f"{suffix(file.name) or 'a file with no extension'} is not a supported format ({SUPPORTED})"
            )
        with file.open() as stream:
            for last in reader(stream, columns, settings):
                yield last
    except READ_ERRORS as error:
        yield Problem.of(error, f"everything after {last.place}" if last else None, settings)
