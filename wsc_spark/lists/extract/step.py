"""Cut windows out of the documents, have Spark NLP tag them, and read the lists off the tags."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import SECTION, DocumentFile, files_by_task, words_by_year, write_sections
from wsc_spark.engine.spark.jobs import WRITTEN
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language.tagger import load_tagger, load_tagging
from wsc_spark.lists.extract.excerpts import EXCERPTS, excerpts, lists

_WRITTEN = WRITTEN.append(pa.field(SECTION, pa.int64()))


def extract(work: Work, keys: Keys) -> Iterator[Results]:
    """A task keeps its documents from first to last, and writes a file for each of their sections."""
    engine, store, settings = work.engine, work.store, work.settings.extract
    tagger, tagging = engine.once(load_tagger), engine.shared(load_tagging)

    def cut(files: Sequence[DocumentFile]) -> Iterator[pa.RecordBatch]:
        documents = (
            batch.append_column(SECTION, pa.repeat(file.id, len(batch)))
            for file in files
            for batch in store.batches([file.name], SCHEMAS["documents"], ["id", "year", "key", "text"])
        )
        return (excerpts(batch, tagging.value, settings) for batch in text_batches(documents))

    def write_lists(tagged: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        found = (lists(batch, tagging.value, settings) for batch in text_batches(tagged))
        for section, file in write_sections(store, "lists", found):
            yield pa.RecordBatch.from_pylist([file._asdict() | {SECTION: section}], _WRITTEN)

    def make(wave: Keys) -> Results:
        tasks = files_by_task(work.manifest, wave, engine.cores)
        tagged = tagger.tag(engine.frame(tasks, cut, EXCERPTS)).drop("tokens")
        made = tagged.mapInArrow(write_lists, from_arrow_schema(_WRITTEN)).collect()
        written, no_lists = {row[SECTION]: Written(*row[:-1]) for row in made}, SCHEMAS["lists"].empty_table()
        files = (written.get(file.id) or store.write("lists", file.year, no_lists) for task in tasks for file in task)
        return results(wave, ["lists"], files)

    return work.in_waves(keys, words_by_year(work.manifest), make)
