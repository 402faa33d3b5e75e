"""One module for each file format. A reader yields a file's records, and knows nothing of dates or Spark."""

from collections.abc import Iterator
from pathlib import PurePosixPath

import pyarrow as pa

from wsc_spark.ingest.readers import delimited, json_lines, parquet
from wsc_spark.ingest.readers.base import Columns, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location

TABLE_READERS = {
    ".parquet": parquet.records,
    ".pq": parquet.records,
    ".jsonl": json_lines.records,
    ".ndjson": json_lines.records,
    ".json": json_lines.records,
    ".csv": delimited.records,
    ".tsv": delimited.records,
}


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def table_records(
    location: Location, name: str, columns: Columns, settings: IngestSettings
) -> Iterator[Record | Problem]:
    """A table's records. Where the file cannot be read on, the last item says why."""
    last: Record | Problem | None = None
    try:
        if suffix(name) not in TABLE_READERS:
            raise Unreadable(
                f"{suffix(name) or 'a file with no extension'} is not a supported format "
                "(Parquet, JSON Lines, CSV and plain text are)"
            )
        with location.open() as stream:
            if not stream.size():
                raise Unreadable("the file is empty")
            for last in TABLE_READERS[suffix(name)](stream, columns, settings):
                yield last
    except (Unreadable, UnicodeError, OSError, pa.ArrowException) as error:
        yield Problem.of(error, f"everything after {last.place}" if last else None, settings)
