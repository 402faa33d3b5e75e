"""Count each year's words on the executors, and tag a sample of them."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from wsc_spark.common.sharing import bundles
from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import TASK_WORDS, document_files, words_by_year
from wsc_spark.corpus.measure.mentions import load_mentions
from wsc_spark.corpus.measure.statistics import COLUMNS, Counts, add_counts, count_words, noun_rates, year_rows
from wsc_spark.engine.spark.shuffle import shuffle
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import as_asked, load_lexicon
from wsc_spark.language.tagger import load_tagger

YearRow = dict[str, Any]


def measure(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, words = work.engine, work.store, words_by_year(work.manifest)
    lexicon, mentions, tagger = engine.shared(load_lexicon), engine.shared(load_mentions), engine.once(load_tagger)

    def add_noun_rates(rows: list[YearRow]) -> list[YearRow]:
        samples = [(row["year"], list(map(as_asked, tokens))) for row in rows for tokens in row["samples"]]
        tagged: dict[int, list[tuple[str, str]]] = {row["year"]: [] for row in rows}
        frame = engine.spark.createDataFrame(samples, "year int, tokens array<string>")
        for year, tokens, tags in tagger.tag(frame).collect():
            tagged[year] += zip(tokens, tags, strict=True)
        return [{**row, **noun_rates(tagged[row["year"]], lexicon.value)} for row in rows]

    def make(wave: Keys) -> Results:
        years_by_task = bundles({int(year): words[year] for year in wave}, TASK_WORDS, engine.cores)

        def count(files: Sequence[str]) -> Iterator[tuple[int, Counts]]:
            for batch in text_batches(store.batches(files, SCHEMAS["documents"], COLUMNS)):
                counts, batch_years = count_words(batch, mentions.value), set(batch["year"].to_pylist())
                for task, years in enumerate(years_by_task):
                    if batch_years.intersection(years):
                        yield task, counts.of_years(years)

        def add_up(received: tuple[int, list[Counts]]) -> tuple[list[YearRow], list[Written]]:
            totals = add_counts(received[1])
            written = store.write_by("mentions", "year", totals.mentions.to_batches())
            return year_rows(totals, lexicon.value), list(written)

        files = engine.spread(document_files(work.manifest, wave, engine.cores))
        made = shuffle(files, count, len(years_by_task)).map(add_up).collect()
        rows = add_noun_rates([row for task_rows, _ in made for row in task_rows])
        years = store.write_by("years", "year", [pa.RecordBatch.from_pylist(rows, SCHEMAS["years"])])
        return results(wave, ["years", "mentions"], [*years, *(file for _, written in made for file in written)])

    return work.in_waves(keys, words, make)
