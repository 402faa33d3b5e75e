"""The extract stage: documents to lists."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark import Broadcast
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.extract.excerpts import EXCERPTS, excerpts, lists
from wsc_spark.extract.tagger import Tagger
from wsc_spark.extract.tags import Tagging
from wsc_spark.settings import ExtractSettings
from wsc_spark.text.tokens import text_batches
from wsc_spark.workspace.tables import SCHEMAS

Batches = Iterable[pa.RecordBatch]


def extract_lists(
    documents: DataFrame, tagger: Tagger, tagging: Broadcast[Tagging], settings: ExtractSettings
) -> DataFrame:
    def cut(batches: Batches) -> Iterator[pa.RecordBatch]:
        return (excerpts(batch, tagging.value, settings) for batch in text_batches(batches))

    def parse(batches: Batches) -> Iterator[pa.RecordBatch]:
        return (lists(batch, tagging.value, settings) for batch in text_batches(batches))

    cut_out = documents.select("id", "year", "key", "text").mapInArrow(cut, from_arrow_schema(EXCERPTS))
    return tagger.tag(cut_out).drop("tokens").mapInArrow(parse, from_arrow_schema(SCHEMAS["lists"]))
