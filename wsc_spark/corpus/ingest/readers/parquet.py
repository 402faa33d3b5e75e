"""Parquet."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.common.arrays import bounds_of
from wsc_spark.corpus.ingest.records import Columns, NoDocuments, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings

_GROUP_PARTS = 16


def records(
    stream: Any, columns: Columns, settings: IngestSettings, rows: range | None = None, with_fields: bool = True
) -> Iterator[Record | Problem]:
    """Of all its rows, or only of some."""
    try:
        file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowInvalid as error:
        raise Unreadable("it is not a Parquet file, or it was cut short") from error
    header = file.schema_arrow.names
    if lack := columns.lack(header):
        raise NoDocuments(lack)
    found = {name: header[index] for name, index in columns.find(header).items()}
    others = [name for name in columns.others(header) if with_fields and _is_metadata(file.schema_arrow, name)]
    for first, batch in _batches(file, list({*found.values(), *others}), rows or range(file.metadata.num_rows)):
        fields = {name: _field_values(batch[name]) for name in others}
        values = {name: _values(batch[column]) for name, column in found.items()}
        for row in range(len(batch)):
            row_values, row_fields = ({name: cells[row] for name, cells in part.items()} for part in (values, fields))
            yield Record(f"row {first + row + 1}", row_values | {"fields": row_fields})


def rows_at_bytes(stream: Any, offsets: Sequence[int], size: int) -> list[int]:
    """A row's number near each place in the file. A row group is read from its start, so it gets few cuts."""
    metadata = pq.read_metadata(stream)
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    weights = np.repeat([group.total_byte_size + 1 for group in groups], _GROUP_PARTS)
    rows = [np.diff(group.num_rows * np.arange(_GROUP_PARTS + 1) // _GROUP_PARTS) for group in groups]
    parts = np.searchsorted(bounds_of(weights) / weights.sum(), np.array(offsets) / size)
    cuts: list[int] = bounds_of(np.concatenate(rows))[parts].tolist()
    return cuts


def _batches(file: pq.ParquetFile, columns: list[str], rows: range) -> Iterator[tuple[int, pa.RecordBatch]]:
    """Each with the number of its first row."""
    bounds = bounds_of(np.array([file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)], int))
    groups = np.flatnonzero((bounds[:-1] < rows.stop) & (bounds[1:] > rows.start)).tolist()
    first = int(bounds[groups[0]]) if groups else rows.stop
    for batch in file.iter_batches(batch_size=64, row_groups=groups, columns=columns) if groups else ():
        if first + len(batch) > rows.start:
            yield max(first, rows.start), batch[max(0, rows.start - first) : rows.stop - first]
        if (first := first + len(batch)) >= rows.stop:
            return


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
