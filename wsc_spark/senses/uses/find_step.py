"""The Spark step that finds every use, and writes each year's counts and index."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import bundles
from wsc_spark.concordance.sections import Section, sections_by_task
from wsc_spark.corpus.documents import TASK_WORDS, words_by_year
from wsc_spark.engine.spark.shuffle import partition_by_word, shuffle
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.language import load_lexicon
from wsc_spark.senses.uses.find import COUNTS, INDEX, find_uses, first_drawn
from wsc_spark.senses.uses.stream import Stream

_SECTIONS_FOR_A_FILE = 3  # a larger year's words are shared among several files, which several tasks write


class _Found(NamedTuple):
    file: tuple[int, int]  # its year, and its number there
    counts: pa.Table
    index: pa.Table


def find(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, words = work.engine, work.store, words_by_year(work.manifest)
    lexicon = engine.shared(load_lexicon)

    def write(received: Sequence[_Found]) -> Iterator[Written]:
        by_file = defaultdict(list)
        for found in received:
            by_file[found.file].append(found)
        for (year, _), parts in sorted(by_file.items()):
            counts, index = (
                pa.concat_tables(part.counts for part in parts),
                pa.concat_tables(part.index for part in parts),
            )
            if len(parts) > 1:
                counts, index = sort_rows(sum_by(counts, ["word", "year"], *COUNTS), "word"), first_drawn(index)
            totals = {"found" if name == "uses" else name: pc.sum(counts[name], min_count=0).as_py() for name in COUNTS}
            yield store.write("use_counts", year, counts)._replace(counts=totals)
            yield store.write("use_index", year, index)

    def make(wave: Keys) -> Results:
        tasks = sections_by_task(work.workspace, wave, engine.cores)
        sections = Counter(section.year for task in tasks for section in task)
        files = {year: math.ceil(count / _SECTIONS_FOR_A_FILE) for year, count in sections.items()}
        sizes = {(year, number): words[str(year)] // count for year, count in files.items() for number in range(count)}
        writers = bundles(sizes, TASK_WORDS, engine.cores)
        writer_of = {file: writer for writer, its_files in enumerate(writers) for file in its_files}

        def search(task: Sequence[Section]) -> Iterator[tuple[int, _Found]]:
            for section in task:
                year, tokens = section.year, section.tokens("document", "position", "starts", "marks")
                stream = Stream(section.terms("term", "count", "positions"), tokens, lexicon.value)
                counts, index = find_uses(stream, tokens, year, section.number)
                indexed = dict(partition_by_word(index, "word", files[year]))
                for number, rows in partition_by_word(counts, "word", files[year]):
                    yield (
                        writer_of[year, number],
                        _Found((year, number), rows, indexed.get(number, INDEX.empty_table())),
                    )

        written = shuffle(engine.spread(tasks), search, len(writers)).values().flatMap(write).collect()
        return results(wave, ["use_counts", "use_index"], written)

    return work.in_waves(keys, words, make)
