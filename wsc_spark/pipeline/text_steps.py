"""The steps that read the documents. Each makes the years that it is given the keys of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from wsc_spark.extract.stage import extract_lists
from wsc_spark.extract.tags import as_asked
from wsc_spark.measure import stage as measuring
from wsc_spark.measure.mentions import Mentions
from wsc_spark.pipeline.bundles import bundles
from wsc_spark.pipeline.engine import Engine
from wsc_spark.pipeline.keys import Keys
from wsc_spark.pipeline.run import Run
from wsc_spark.pipeline.tasks import regrouped
from wsc_spark.runtime.language import language
from wsc_spark.text.tokens import text_batches
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.manifest import Manifest, Results
from wsc_spark.workspace.store import Written, results
from wsc_spark.workspace.tables import SCHEMAS

_TASK_WORDS = 4_000_000


def measure(run: Run, keys: Keys) -> Iterator[Results]:
    engine, store, lexicon = run.engine, run.draft.store, run.engine.lexicon
    tagger, words = engine.tagger[0], words_by_year(run, keys)
    mentions = engine.share(Mentions(lexicon.value, language().load("variants")))

    def make(wave: Keys) -> Results:
        groups = bundles({int(year): words[year] for year in wave}, _TASK_WORDS, engine.cores)

        def count(files: Sequence[str]) -> Iterator[tuple[int, measuring.Counts]]:
            for batch in text_batches(store.batches(files, SCHEMAS["documents"], measuring.COLUMNS)):
                counted, own = measuring.counts(batch, mentions.value), set(batch["year"].to_pylist())
                for group, years in enumerate(groups):
                    if own.intersection(years):
                        yield group, measuring.of_years(counted, years)

        def add_up(group: tuple[int, list[measuring.Counts]]) -> tuple[list[dict[str, Any]], list[Written]]:
            whole = measuring.added(group[1])
            written = store.write_by("mentions", "year", whole.mentions.to_batches())
            return measuring.statistics(whole, lexicon.value), list(written)

        files = document_files(run.manifest, list(wave), engine.cores)
        made = regrouped(engine.spread(files), count, len(groups)).map(add_up).collect()
        rows = _with_noun_rates(engine, tagger.tag, [row for own, _ in made for row in own], lexicon.value)
        years = store.write_by("years", "year", [pa.RecordBatch.from_pylist(rows, SCHEMAS["years"])])
        return results(wave, ["years", "mentions"], [*years, *(file for _, files in made for file in files)])

    return run.in_waves(keys, words, make)


def extract(run: Run, keys: Keys) -> Iterator[Results]:
    engine, made, (tagger, tagging) = run.engine, run.manifest.results("ingest"), run.engine.tagger

    def make(wave: Keys) -> Results:
        documents = engine.read("documents", (file for year in wave for file in made[year].files["documents"]))
        lists = extract_lists(documents, tagger, tagging, run.settings.extract)
        return results(wave, ["lists"], engine.write(lists, "lists", "year", ["doc_id", "doc_key", "start"]))

    return run.in_waves(keys, words_by_year(run, keys), make)


def document_files(manifest: Manifest, years: Sequence[str], cores: int) -> list[list[str]]:
    """The files of these years' documents, shared among tasks."""
    made = [manifest.results("ingest")[year] for year in years]
    sizes = {
        file: own.counts["words"] // len(own.files["documents"]) for own in made for file in own.files["documents"]
    }
    return bundles(sizes, _TASK_WORDS, cores)


def words_by_year(run: Run, keys: Keys) -> dict[str, int]:
    return {year: run.manifest.results("ingest")[year].counts["words"] for year in keys}


def _with_noun_rates(
    engine: Engine, tag: Callable[[Any], Any], years: list[dict[str, Any]], lexicon: Lexicon
) -> list[dict[str, Any]]:
    samples = [(row["year"], list(map(as_asked, tokens))) for row in years for tokens in row["samples"]]
    tagged: dict[int, list[tuple[str, str]]] = {row["year"]: [] for row in years}
    for year, tokens, tags in tag(engine.spark.createDataFrame(samples, "year int, tokens array<string>")).collect():
        tagged[year] += zip(tokens, tags, strict=True)
    return [{**row, **measuring.noun_rates(tagged[row["year"]], lexicon)} for row in years]
