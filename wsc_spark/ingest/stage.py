"""The ingest stage: executors read the listed files."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.ingest.documents import Document, read_documents
from wsc_spark.ingest.records import Problem
from wsc_spark.ingest.selection import why_not
from wsc_spark.ingest.surroundings import Folder
from wsc_spark.settings import Settings
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.tables import SCHEMAS

_SCANNED = pa.schema([*(field for field in SCHEMAS["documents"] if field.name != "edits"), ("words", pa.int64())])
# A record is a document, or has the `reason` why it is none.
_RECORDS = pa.unify_schemas([_SCANNED, SCHEMAS["skipped"], pa.schema({"original": pa.string()})])
_BATCH_CHARACTERS = 4_000_000


def read_records(listing: DataFrame, inputs: frozenset[str], settings: Settings) -> DataFrame:
    def read(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        rows: list[dict[str, Any]] = []
        size, folder = 0, Folder(settings.ingest, inputs)
        for file in (file for batch in batches for file in batch.to_pylist()):
            for row in _rows(file, folder, settings):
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
    same = Window.partitionBy("original").orderBy("source", "stamp", F.length("place"), "place")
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
    return records.where(F.col("key").isNotNull()).join(copied, same_record, "left_anti").select(*_SCANNED.names)


def _rows(file: dict[str, Any], folder: Folder, settings: Settings) -> Iterator[dict[str, Any]]:
    if file["reason"]:
        yield vars(Problem(None, file["reason"], file["bad"]))
        return
    for item in read_documents(Location(file["source"]), file["name"], settings.ingest, folder):
        if isinstance(item, Document) and (reason := why_not(item, settings.select)):
            item = Problem(item.place, reason, bad=False)
        if isinstance(item, Document):
            yield vars(item) | {"year": int(item.date[:4]), "words": len(item.text.split())}
        else:
            yield vars(item) | {name: _whole(getattr(item, name)) for name in ("place", "reason")}


def _whole(text: str | None) -> str | None:
    """A name that is not UTF-8 reaches Python as half characters, which Arrow refuses."""
    return text and text.encode(errors="backslashreplace").decode()
