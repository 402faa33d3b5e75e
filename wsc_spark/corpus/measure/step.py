"""Count each year's words on the executors, and tag a sample of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import distinct
from wsc_spark.common.grouping import Row
from wsc_spark.common.tokens import Chunks
from wsc_spark.corpus.documents import DocumentFile, files_by_task, words_by_year
from wsc_spark.corpus.measure.mentions import load_mentions
from wsc_spark.corpus.measure.statistics import COLUMNS, Counts, count_words, noun_rates, year_row
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle, word_hashes
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import as_asked, load_lexicon
from wsc_spark.language.tagger import load_tagger

_WORDS = pa.schema({"year": pa.int64(), "hash": pa.int64()})


class _Measured(NamedTuple):
    section: int
    counts: Counts
    mentions: Written


def measure(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, words = work.engine, work.store, words_by_year(work.manifest)
    lexicon, mentions, tagger = engine.shared(load_lexicon), engine.shared(load_mentions), engine.once(load_tagger)

    def add_noun_rates(rows: list[Row]) -> list[Row]:
        samples = [(row["year"], list(map(as_asked, tokens))) for row in rows for tokens in row["samples"]]
        tagged: dict[int, list[tuple[str, str]]] = {row["year"]: [] for row in rows}
        frame = engine.spark.createDataFrame(samples, "year int, tokens array<string>")
        for year, tokens, tags in tagger.tag(frame).collect():
            tagged[year] += zip(tokens, tags, strict=True)
        return [{**row, **noun_rates(tagged[row["year"]], lexicon.value)} for row in rows]

    def make(wave: Keys) -> Results:
        tasks = files_by_task(work.manifest, wave, engine.cores)
        groups = len(tasks)

        def count(files: Sequence[DocumentFile]) -> Iterator[tuple[int, pa.Table | _Measured]]:
            """The sections' words go to be told apart. Their counts only pass through, on their way to the driver."""
            seen = []
            for file in files:
                documents = store.read([file.name], SCHEMAS["documents"], COLUMNS)
                chunks = Chunks(documents["text"].combine_chunks())
                counts, forms = count_words(file.year, documents, chunks, lexicon.value)
                written = store.write("mentions", file.year, mentions.value.in_texts(chunks, file.year))
                yield file.id % groups, _Measured(file.id, counts, written)
                seen.append(
                    pa.table([np.full(len(forms), file.year), word_hashes(pa.array(forms, pa.string()))], _WORDS)
                )
            hashes = pa.concat_tables(seen)
            yield from partition_rows(hashes, hashes["hash"].to_numpy() % groups)

        sections, distinct_words, by_year = list[_Measured](), Counter[int](), defaultdict(list)
        for passed_on, of_task in shuffle(engine.spread(tasks), count, groups).values().map(_add_up).collect():
            sections += passed_on
            distinct_words += of_task
        sections.sort(key=lambda measured: measured.section)
        for measured in sections:
            by_year[measured.counts.year].append(measured.counts)
        rows = add_noun_rates([year_row(parts, distinct_words[year]) for year, parts in by_year.items()])
        years = store.write_by("years", "year", [pa.RecordBatch.from_pylist(rows, SCHEMAS["years"])])
        return results(wave, ["years", "mentions"], [*years, *(measured.mentions for measured in sections)])

    return work.in_waves(keys, words, make)


def _add_up(received: Sequence[pa.Table | _Measured]) -> tuple[list[_Measured], Counter[int]]:
    words = concat_tables([part for part in received if not isinstance(part, _Measured)], _WORDS)
    by_year = {
        year: len(distinct(rows["hash"].to_numpy())) for year, rows in partition_rows(words, words[0].to_numpy())
    }
    return [part for part in received if isinstance(part, _Measured)], Counter(by_year)
