"""Cut windows out of the documents, have Spark NLP tag them, and read the lists off the tags."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark import Broadcast
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import words_by_year
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import Tagging
from wsc_spark.language.tagger import Tagger, load_tagger, load_tagging
from wsc_spark.lists.extract.excerpts import EXCERPTS, excerpts, lists
from wsc_spark.settings import ExtractSettings

Batches = Iterable[pa.RecordBatch]


def extract(work: Work, keys: Keys) -> Iterator[Results]:
    engine, years = work.engine, work.manifest.results("ingest")
    tagger, tagging = engine.once(load_tagger), engine.shared(load_tagging)

    def make(wave: Keys) -> Results:
        documents = engine.read("documents", (file for year in wave for file in years[year].files["documents"]))
        found = extract_lists(documents, tagger, tagging, work.settings.extract)
        return results(wave, ["lists"], engine.write(found, "lists", "year", ["doc_id", "doc_key", "start"]))

    return work.in_waves(keys, words_by_year(work.manifest), make)


def extract_lists(
    documents: DataFrame, tagger: Tagger, tagging: Broadcast[Tagging], settings: ExtractSettings
) -> DataFrame:
    def cut(batches: Batches) -> Iterator[pa.RecordBatch]:
        return (excerpts(batch, tagging.value, settings) for batch in text_batches(batches))

    def parse(batches: Batches) -> Iterator[pa.RecordBatch]:
        return (lists(batch, tagging.value, settings) for batch in text_batches(batches))

    cut_out = documents.select("id", "year", "key", "text").mapInArrow(cut, from_arrow_schema(EXCERPTS))
    return tagger.tag(cut_out).drop("tokens").mapInArrow(parse, from_arrow_schema(SCHEMAS["lists"]))
