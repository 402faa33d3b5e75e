"""Cut windows out of the documents, have Spark NLP tag them, and read the lists off the tags."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
from pyspark import Broadcast
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import document_files, words_by_year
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
    engine, store, settings = work.engine, work.store, work.settings.extract
    tagger, tagging = engine.once(load_tagger), engine.shared(load_tagging)

    def cut(files: Sequence[str]) -> Iterator[pa.RecordBatch]:
        documents = store.batches(files, SCHEMAS["documents"], ["id", "year", "key", "text"])
        return (excerpts(batch, tagging.value, settings) for batch in text_batches(documents))

    def make(wave: Keys) -> Results:
        cut_out = engine.frame(document_files(work.manifest, wave, engine.cores), cut, EXCERPTS)
        found = extract_lists(cut_out, tagger, tagging, settings)
        return results(wave, ["lists"], engine.write(found, "lists", "year", ["doc_id", "doc_key", "start"]))

    return work.in_waves(keys, words_by_year(work.manifest), make)


def extract_lists(
    cut_out: DataFrame, tagger: Tagger, tagging: Broadcast[Tagging], settings: ExtractSettings
) -> DataFrame:
    """`cut_out` has the documents' excerpts."""

    def parse(batches: Batches) -> Iterator[pa.RecordBatch]:
        return (lists(batch, tagging.value, settings) for batch in text_batches(batches))

    return tagger.tag(cut_out).drop("tokens").mapInArrow(parse, from_arrow_schema(SCHEMAS["lists"]))
