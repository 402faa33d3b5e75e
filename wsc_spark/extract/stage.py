"""The extract stage: documents to lists."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.extract.lists import noun_lists
from wsc_spark.extract.phrases import Tagged
from wsc_spark.extract.quotes import excerpt, quote
from wsc_spark.extract.tagger import perceptron, tag
from wsc_spark.extract.windows import windows
from wsc_spark.settings import ExtractSettings
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.tables import SCHEMAS

_WINDOWS = pa.schema(
    {
        "id": pa.string(),
        "year": pa.int32(),
        "key": pa.string(),
        "tokens": pa.list_(pa.string()),
        "starts": pa.list_(pa.int32()),
        "opens_sentence": pa.bool_(),
        "offset": pa.int32(),
        "excerpt": pa.string(),
    }
)
_BATCH_ROWS = 5_000
Batches = Iterable[pa.RecordBatch]
Row = tuple[Any, ...]


def extract_lists(
    documents: DataFrame, tagger: dict[str, Any], lexicon: Lexicon, settings: ExtractSettings
) -> DataFrame:
    spark = documents.sparkSession
    shared = spark.sparkContext.broadcast(lexicon)
    unambiguous = tagger["tagdict"]

    def cut(batches: Batches) -> Iterator[Row]:
        for *document, text in _rows(batches):
            for window in windows(text, shared.value, settings.window):
                yield *document, *window, *excerpt(text, window.starts[0], window.starts[-1])

    def parse(batches: Batches) -> Iterator[Row]:
        for doc_id, year, key, tokens, starts, opens_sentence, offset, around, tags in _rows(batches):
            # NLTK's dictionary tells *New* from *new*, which Spark NLP's cannot.
            window = Tagged(tokens, list(map(unambiguous.get, tokens, tags)), shared.value)
            for found in noun_lists(window, opens_sentence, settings):
                start, end = starts[found.first], starts[found.last] + len(tokens[found.last])
                quoted = quote(around, start - offset, end - offset)
                yield doc_id, year, found.terms, start, end, key, found.capitalised, found.hypernym, quoted

    cut_out = documents.select("id", "year", "key", "text").mapInArrow(
        lambda batches: _batches(cut(batches), _WINDOWS), from_arrow_schema(_WINDOWS)
    )
    return tag(cut_out, perceptron(spark, tagger)).mapInArrow(
        lambda batches: _batches(parse(batches), SCHEMAS["lists"]), from_arrow_schema(SCHEMAS["lists"])
    )


def _rows(batches: Batches) -> Iterator[Row]:
    for batch in batches:
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _batches(rows: Iterator[Row], schema: pa.Schema) -> Batches:
    while chunk := list(islice(rows, _BATCH_ROWS)):
        yield pa.record_batch(list(zip(*chunk, strict=True)), schema)
