"""The ingest stage: executors read the listed files."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.ingest.documents import Document, read_documents
from wsc_spark.ingest.readers.base import Problem
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.tables import SCHEMAS

# A record is a document, or has the `reason` why it is none.
_RECORDS = pa.unify_schemas([SCHEMAS["documents"], SCHEMAS["skipped"], pa.schema({"words": pa.int64()})])
_BATCH_CHARACTERS = 4_000_000


def read_records(listing: DataFrame, settings: IngestSettings) -> DataFrame:
    def read(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        rows: list[dict[str, Any]] = []
        size = 0
        for file in (file for batch in batches for file in batch.to_pylist()):
            for row in _rows(file, settings):
                rows.append(row | {"source": file["source"], "stamp": file["stamp"]})
                size += len(row.get("text", "")) + 500
                if size > _BATCH_CHARACTERS:
                    yield pa.RecordBatch.from_pylist(rows, _RECORDS)
                    rows, size = [], 0
        yield pa.RecordBatch.from_pylist(rows, _RECORDS)

    return listing.mapInArrow(read, from_arrow_schema(_RECORDS))


def sources(records: DataFrame) -> DataFrame:
    years = F.sort_array(F.collect_set("year")).alias("years")
    return records.groupBy("source", "stamp").agg(years).select(*SCHEMAS["sources"].names)


def problems(records: DataFrame) -> DataFrame:
    return records.where(F.col("reason").isNotNull()).select(*SCHEMAS["skipped"].names)


def copies(records: DataFrame) -> DataFrame:
    """The records that repeat another's id, date and text. Counting them would make edges out of nothing."""
    same = Window.partitionBy("key").orderBy("source", "stamp", F.length("place"), "place")
    reason = F.format_string("a copy of document %s in %s", "id", F.first("source").over(same))
    return (
        records.where(F.col("key").isNotNull())
        .withColumns({"copy": F.row_number().over(same), "reason": reason, "bad": F.lit(False)})
        .where(F.col("copy") > 1)
        .select("year", *SCHEMAS["skipped"].names)
    )


def documents(records: DataFrame, copied: DataFrame) -> DataFrame:
    same_record = (records.stamp == F.col("copy_stamp")) & records.place.eqNullSafe(F.col("copy_place"))
    copied = copied.select(F.col("stamp").alias("copy_stamp"), F.col("place").alias("copy_place"))
    return (
        records.where(F.col("key").isNotNull())
        .join(copied, same_record, "left_anti")
        .select(*SCHEMAS["documents"].names, "words")
    )


def _rows(file: dict[str, Any], settings: IngestSettings) -> Iterator[dict[str, Any]]:
    if file["reason"]:
        yield vars(Problem(None, file["reason"], file["bad"]))
        return
    for item in read_documents(Location(file["source"]), file["name"], settings):
        if isinstance(item, Document):
            yield vars(item) | {"year": int(item.date[:4]), "key": item.key, "words": len(item.text.split())}
        else:
            yield vars(item) | {"reason": item.reason.encode(errors="backslashreplace").decode()}
