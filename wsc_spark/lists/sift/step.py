"""Sift on the executors: first the vocabulary, then the reprints, then each year's evidence."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.common.sharing import YEARS
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle, sum_by_word
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.store import Written, results, split_runs, years_by_task
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import language, load_lexicon
from wsc_spark.lists.sift import sifting

_TASK_LISTS = 300_000


def sift(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, lexicon = work.engine, work.store, work.engine.shared(load_lexicon)
    settings, max_terms = work.settings.sift, work.settings.graph.max_list_terms
    years, files = years_by_task(work.manifest, "extract", "lists", _TASK_LISTS, engine.cores)
    task_of_year = np.zeros(YEARS, np.int64)
    for task, task_years in enumerate(years):
        task_of_year[task_years] = task

    def read_lists(*columns: str) -> "RDD[pa.Table]":
        return engine.spread(files).map(lambda names: store.read(names, SCHEMAS["lists"], columns))

    listings = read_lists("year", "terms", "capitalised").map(lambda lists: sifting.listings(lists, lexicon.value))
    recurring = sum_by_word(listings, sifting.LISTINGS, sifting.recurring)
    vocabulary = sifting.vocabulary(recurring, lexicon.value, language().load("variants"), settings)
    shared_vocabulary = engine.share(vocabulary)

    def send_by_passage(lists: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        printings = sifting.printings(lists, max_terms)
        return partition_rows(printings, printings["passage"].to_numpy() % len(files))

    def send_reprints_to_their_years(received: tuple[int, list[pa.Table]]) -> Iterator[tuple[int, pa.Table]]:
        reprints = sifting.reprints(concat_tables(received[1], sifting.PRINTINGS))
        return partition_rows(reprints, task_of_year[reprints["year"].to_numpy()])

    def write_evidence(received: tuple[int, list[pa.Table]]) -> Iterator[tuple[Written, int]]:
        task, reprints = received[0], concat_tables(received[1], sifting.PRINTINGS)
        lists = store.read(files[task], SCHEMAS["lists"])
        evidence = sifting.evidence(lists, shared_vocabulary.value, reprints, lexicon.value, settings, max_terms)
        for year, rows in split_runs(evidence, "year"):
            yield store.write("evidence", year, rows), sifting.digest(rows)

    passages = shuffle(read_lists("year", "terms", "passage"), send_by_passage, len(files))
    made = shuffle(passages, send_reprints_to_their_years, len(files)).flatMap(write_evidence).collect()
    written = [store.write("vocabulary", WHOLE, vocabulary), *(file for file, _ in made)]
    yield results(keys, ["vocabulary", "evidence"], written, {file.part: {"digest": digest} for file, digest in made})
