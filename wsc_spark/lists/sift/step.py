"""Sift on the executors: first the vocabulary, then the reprints, then the evidence of each file of lists."""

from collections.abc import Iterator
from operator import add

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.common.arrays import bounds_of
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle, sum_by_word
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.store import Written, files_by_rows, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import language, load_lexicon
from wsc_spark.lists.sift import sifting

_TASK_LISTS = 300_000


def sift(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, lexicon = work.engine, work.store, work.engine.shared(load_lexicon)
    settings, max_terms = work.settings.sift, work.settings.graph.max_list_terms
    tasks = files_by_rows(work.manifest, "extract", "lists", _TASK_LISTS, engine.cores)
    first_files = bounds_of(np.array(list(map(len, tasks))))  # of each task, in the order of the text

    def cased_lists() -> "RDD[pa.Table]":
        names, columns = [[file.name for file in task] for task in tasks], ["year", "terms", "capitalised"]
        return engine.spread(names).map(lambda task_names: store.read(task_names, SCHEMAS["lists"], columns))

    cases = cased_lists().map(lambda lists: sifting.cases_of_common_nouns(lists, lexicon.value)).reduce(add)
    capitalising = sifting.capitalising_years(cases)
    listings = cased_lists().map(lambda lists: sifting.listings(lists, capitalising))
    recurring = sum_by_word(listings, sifting.LISTINGS, sifting.recurring)
    vocabulary = sifting.vocabulary(recurring, lexicon.value, language().load("variants"), settings)
    shared_vocabulary = engine.share(vocabulary)

    def send_by_passage(task: int) -> Iterator[tuple[int, pa.Table]]:
        printings = pa.concat_tables(
            sifting.printings(store.read([file.name], SCHEMAS["lists"], ["terms", "passage"]), number, max_terms)
            for number, file in enumerate(tasks[task], first_files[task])
        )
        return partition_rows(printings, printings["passage"].to_numpy() % len(tasks))

    def send_reprints_to_their_files(received: tuple[int, list[pa.Table]]) -> Iterator[tuple[int, pa.Table]]:
        reprints = sifting.reprints(concat_tables(received[1], sifting.PRINTINGS))
        return partition_rows(reprints, np.searchsorted(first_files, reprints["file"].to_numpy(), "right") - 1)

    def write_evidence(received: tuple[int, list[pa.Table]]) -> Iterator[Written]:
        task, reprints = received[0], concat_tables(received[1], sifting.PRINTINGS)
        for number, file in enumerate(tasks[task], first_files[task]):
            reprinted = reprints["row"].to_numpy()[reprints["file"].to_numpy() == number]
            lists = store.read([file.name], SCHEMAS["lists"])
            if rows := sifting.evidence(lists, shared_vocabulary.value, reprinted, capitalising, settings, max_terms):
                yield store.write("evidence", file.year, rows)._replace(counts={"digest": sifting.digest(rows)})

    passages = shuffle(engine.spread(range(len(tasks))), send_by_passage, len(tasks))
    written = shuffle(passages, send_reprints_to_their_files, len(tasks)).flatMap(write_evidence).collect()
    yield results(keys, ["vocabulary", "evidence"], [store.write("vocabulary", WHOLE, vocabulary), *written])
