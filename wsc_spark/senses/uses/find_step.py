"""The Spark step that finds the traced words' uses, in one pass for all of them."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import document_files, words_by_year
from wsc_spark.engine.spark.shuffle import partition_rows, shuffle
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import language, load_lexicon
from wsc_spark.senses.uses import find as finding
from wsc_spark.settings import TraceSettings


def find(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, settings = work.engine, work.store, TraceSettings(**work.manifest.trace)
    finder, groups = finding.Finder(settings.words, load_lexicon(), language().load("variants")), engine.cores

    def search(files: Sequence[str]) -> Iterator[tuple[int, tuple[str, pa.Table]]]:
        for batch in text_batches(store.batches(files, SCHEMAS["documents"], finding.COLUMNS)):
            found = finding.sightings(batch, finder, settings.seed)
            tables = {"use_counts": finding.counts(found), "sightings": finding.shortlist(found, settings.max_uses)}
            for name, rows in tables.items():
                yield from (
                    (group, (name, own)) for group, own in partition_rows(rows, rows["year"].to_numpy() % groups)
                )

    def write(group: tuple[int, list[tuple[str, pa.Table]]]) -> Iterator[Written]:
        if group[1]:
            counts, found = (pa.concat_tables(own for name, own in group[1] if name == table) for table in tables)
            counts = sort_rows(sum_by(counts, ["word", "year"], "uses", "documents"), "year", "word")
            yield from store.write_by("use_counts", "year", counts.to_batches())
            yield from store.write_by("sightings", "year", finding.shortlist(found, settings.max_uses).to_batches())

    def make(wave: Keys) -> Results:
        files = engine.spread(document_files(work.manifest, list(wave), engine.cores))
        return results(wave, tables, shuffle(files, search, groups).flatMap(write).collect())

    tables = ["use_counts", "sightings"]
    return work.in_waves(keys, words_by_year(work.manifest), make)
