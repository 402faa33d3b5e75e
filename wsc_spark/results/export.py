"""`wsc export`: one table as CSV, JSON Lines or Parquet."""

import csv
import json
from collections.abc import Iterable
from typing import Any, BinaryIO, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(batches: Iterable[pa.RecordBatch], schema: pa.Schema, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(schema.names)
    for batch in batches:
        writer.writerows(map(_cell, row.values()) for row in batch.to_pylist())


def write_jsonl(batches: Iterable[pa.RecordBatch], schema: pa.Schema, out: TextIO) -> None:
    for batch in batches:
        out.writelines(json.dumps(row, default=bytes.hex) + "\n" for row in batch.to_pylist())


def write_parquet(batches: Iterable[pa.RecordBatch], schema: pa.Schema, out: BinaryIO) -> None:
    with pq.ParquetWriter(out, schema) as writer:
        for batch in filter(len, batches):
            writer.write_batch(batch)


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"  # a spreadsheet would run it
    return value
