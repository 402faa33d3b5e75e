"""Parquet."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    try:
        file = pq.ParquetFile(stream, buffer_size=1 << 20)
    except pa.ArrowInvalid as error:
        raise Unreadable("it is not a Parquet file, or it was cut short") from error
    header = file.schema_arrow.names
    if lack := columns.lack(header):
        raise NoDocuments(lack)
    found = {name: header[index] for name, index in columns.find(header).items()}
    number = 0
    for batch in file.iter_batches(batch_size=64, columns=list(set(found.values()))):
        for values in zip(*(_values(batch[column]) for column in found.values()), strict=True):
            number += 1
            yield Record(f"row {number}", dict(zip(found, values, strict=True)))


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        column = column.cast(pa.large_string())  # older writers store text with no type
    values: list[Any] = column.to_pylist()
    return values
