"""The Spark step that takes drawn uses to their documents, and brings their text back to their words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.common.tokens import Forms, text_batches
from wsc_spark.corpus.documents import document_files
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.fetch import DOCUMENT_COLUMNS, LIST_COLUMNS, Drawn, fetch_uses
from wsc_spark.senses.uses.sample import Use

Fetched = dict[str, dict[int, Use]]  # by word and by place, both in order
_DRAWS = SCHEMAS["draws"]


def fetch(work: Work, table: str, places: Mapping[str, int], task_words: Sequence[Sequence[str]]) -> "RDD[Fetched]":
    """For each task's words, their uses in the first so many `places` of `table`, which is `draws` or `probes`."""
    manifest, store, engine = work.manifest, work.store, work.engine
    ingested, extracted = manifest.results("ingest"), manifest.results("extract")
    files = document_files(manifest, ingested, engine.cores)
    year_of = {file: year for year, made in ingested.items() for file in made.files["documents"]}
    task_years = [sorted({year_of[file] for file in task_files}) for task_files in files]
    listed = extracted if table == "draws" else {}  # a probe's lists are of no use
    list_files = [
        [name for year in years if year in listed for name in listed[year].files["lists"]] for years in task_years
    ]
    tasks_of_year = defaultdict(list)
    for task, years in enumerate(task_years):
        for year in years:
            tasks_of_year[int(year)].append(task)
    task_of_word = engine.share({word: task for task, words in enumerate(task_words) for word in words})
    wanted = engine.share(places)

    def send_to_documents(name: str) -> Iterator[tuple[int, pa.Table]]:
        draws = store.read([name], _DRAWS)
        limits = Forms.of(draws["word"]).each(lambda word: wanted.value.get(word, 0), np.int64)
        draws = draws.filter(draws["place"].to_numpy() < limits)
        for year, year_draws in partition_rows(draws, draws["year"].to_numpy()):
            yield from ((task, year_draws) for task in tasks_of_year[year])

    def send_to_words(received: tuple[int, list[pa.Table]]) -> Iterator[tuple[int, list[Drawn]]]:
        task, draws = received[0], concat_tables(received[1], _DRAWS).combine_chunks()
        lists, by_task = store.read(list_files[task], SCHEMAS["lists"], LIST_COLUMNS), defaultdict(list)
        for batch in text_batches(store.batches(files[task], SCHEMAS["documents"], DOCUMENT_COLUMNS)):
            for drawn in fetch_uses(batch, draws, lists):
                by_task[task_of_word.value[drawn[0]]].append(drawn)
        yield from by_task.items()

    at_documents = shuffle(engine.spread(manifest.files(table)), send_to_documents, len(files))
    return shuffle(at_documents, send_to_words, len(task_words)).values().map(_by_word)


def _by_word(parts: Sequence[Sequence[Drawn]]) -> Fetched:
    fetched: Fetched = {}
    for word, place, use in sorted((drawn for part in parts for drawn in part), key=itemgetter(0, 1)):
        fetched.setdefault(word, {})[place] = use
    return fetched
