"""Parquet."""

import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    try:
        file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowInvalid as error:
        raise Unreadable("it is not a Parquet file, or it was cut short") from error
    header = file.schema_arrow.names
    if lack := columns.lack(header):
        raise NoDocuments(lack)
    found = {name: header[index] for name, index in columns.find(header).items()}
    others = [name for name in columns.others(header) if _is_metadata(file.schema_arrow, name)]
    number = 0
    for batch in file.iter_batches(batch_size=64, columns=list({*found.values(), *others})):
        fields = {name: _field_values(batch[name]) for name in others}
        for row, values in enumerate(zip(*(_values(batch[column]) for column in found.values()), strict=True)):
            number += 1
            row_fields = {name: column[row] for name, column in fields.items()}
            yield Record(f"row {number}", dict(zip(found, values, strict=True)) | {"fields": row_fields})


def _is_metadata(schema: pa.Schema, name: str) -> bool:
    """An image or an embedding is not."""
    return schema.names.count(name) == 1 and not re.search(
        r"binary|: (?:half)?(?:float|double)>", str(schema.field(name).type)
    )


def _field_values(column: pa.Array) -> list[Any]:
    if pa.types.is_temporal(column.type):
        column = column.cast(pa.string())  # Python has no such dates as the year 0
    values: list[Any] = column.to_pylist(maps_as_pydicts="lossy")
    return values


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        column = column.cast(pa.large_string())  # older writers store text with no type
    values: list[Any] = column.to_pylist()
    return values
