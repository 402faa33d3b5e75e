"""Mend documents. A year's result depends only on that year's documents and on fixed lexicons."""

from collections import Counter
from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark import Broadcast
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.ocr.edits import applied
from wsc_spark.ocr.hyphens import divisions
from wsc_spark.ocr.repair import repaired, unknown_forms
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.tables import SCHEMAS

_LEAST_WORDS = 1_000_000  # in a smaller year, a misreading that recurs would seem as frequent as a real word
_FORMS = pa.schema({"key": pa.string(), "year": pa.int32(), "form": pa.string(), "count": pa.int64()})


def mended(documents: DataFrame, lexicon: Lexicon, repair: bool) -> DataFrame:
    """`documents` with their `text` mended, and the `edits` that lead back."""
    shared = documents.sparkSession.sparkContext.broadcast(lexicon)
    schema = SCHEMAS["documents"]
    if repair:
        documents = documents.join(_year_frequencies(documents, shared), "key", "left")

    def mend(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            rows = batch.to_pylist()
            for row in rows:
                edits = list(divisions(row["text"], shared.value))
                if row.get("forms") is not None:
                    frequency = {form["form"]: form["frequency"] for form in row["forms"]}
                    edits = repaired(row["text"], edits, shared.value, frequency)
                row["text"], row["edits"] = applied(row["text"], edits)
            yield pa.RecordBatch.from_pylist(rows, schema)

    return documents.mapInArrow(mend, from_arrow_schema(schema))


def _year_frequencies(documents: DataFrame, lexicon: Broadcast[Lexicon]) -> DataFrame:
    """For each document worth repairing, how often its year has those of its unknown forms that recur."""

    def find(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for row in (row for batch in batches for row in batch.to_pylist()):
            joins = list(divisions(row["text"], lexicon.value))
            if forms := Counter(unknown_forms(row["text"], joins, lexicon.value)):
                columns = [[row["key"]] * len(forms), [row["year"]] * len(forms), list(forms), list(forms.values())]
                yield pa.record_batch(columns, _FORMS)

    forms = documents.select("key", "year", "text").mapInArrow(find, from_arrow_schema(_FORMS))
    sizes = documents.groupBy("year").agg(F.greatest(F.sum("words"), F.lit(_LEAST_WORDS)).alias("words"))
    frequency = F.struct("form", (F.col("others") / F.col("words")).alias("frequency"))
    return (
        forms.withColumn("others", F.sum("count").over(Window.partitionBy("year", "form")) - 1)
        .join(sizes, "year", "inner")
        .groupBy("key")
        .agg(F.collect_list(F.when(F.col("others") > 0, frequency)).alias("forms"))
    )
