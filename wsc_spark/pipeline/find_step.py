"""The Spark step that finds the traced words' uses, in one pass for all of them."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from wsc_spark.grouping import ordered, summed
from wsc_spark.pipeline.keys import Keys
from wsc_spark.pipeline.run import Run
from wsc_spark.pipeline.tasks import dealt, regrouped
from wsc_spark.pipeline.text_steps import document_files, words_by_year
from wsc_spark.runtime.language import language
from wsc_spark.settings import TraceSettings
from wsc_spark.text.tokens import text_batches
from wsc_spark.trace import find as finding
from wsc_spark.workspace.manifest import Results
from wsc_spark.workspace.store import Written, results
from wsc_spark.workspace.tables import SCHEMAS


def find(run: Run, keys: Keys) -> Iterator[Results]:
    engine, store, settings = run.engine, run.draft.store, TraceSettings(**run.manifest.trace)
    finder, groups = finding.Finder(settings.words, engine.lexicon.value, language().load("variants")), engine.cores

    def search(files: Sequence[str]) -> Iterator[tuple[int, tuple[str, pa.Table]]]:
        for batch in text_batches(store.batches(files, SCHEMAS["documents"], finding.COLUMNS)):
            found = finding.sightings(batch, finder, settings.seed)
            tables = {"use_counts": finding.counts(found), "sightings": finding.shortlist(found, settings.max_uses)}
            for name, rows in tables.items():
                yield from ((group, (name, own)) for group, own in dealt(rows, rows["year"].to_numpy() % groups))

    def write(group: tuple[int, list[tuple[str, pa.Table]]]) -> Iterator[Written]:
        if group[1]:
            counts, found = (pa.concat_tables(own for name, own in group[1] if name == table) for table in tables)
            counts = ordered(summed(counts, ["word", "year"], "uses", "documents"), "year", "word")
            yield from store.write_by("use_counts", "year", counts.to_batches())
            yield from store.write_by("sightings", "year", finding.shortlist(found, settings.max_uses).to_batches())

    def make(wave: Keys) -> Results:
        files = engine.spread(document_files(run.manifest, list(wave), engine.cores))
        return results(wave, tables, regrouped(files, search, groups).flatMap(write).collect())

    tables = ["use_counts", "sightings"]
    return run.in_waves(keys, words_by_year(run, keys), make)
