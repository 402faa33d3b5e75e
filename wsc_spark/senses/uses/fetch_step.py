"""The Spark step that takes drawn uses to their sections, and brings their text back to their words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.common.grouping import sort_rows
from wsc_spark.concordance.lines import lines_of
from wsc_spark.concordance.search import Hits
from wsc_spark.concordance.sections import Section, sections_by_task
from wsc_spark.corpus.documents import section_id
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.fetch import as_uses, list_files, with_companions
from wsc_spark.senses.uses.sample import Use

Drawn = tuple[str, int, Use]  # the word, and the use's place in its sample
Fetched = dict[str, dict[int, Use]]  # by word and by place, both in order


def fetch(work: Work, draws: "RDD[pa.Table]", task_words: Sequence[Sequence[str]], with_lists: bool) -> "RDD[Fetched]":
    """For each task's words, their uses among some rows of `draws`."""
    manifest, engine = work.manifest, work.engine
    tasks = sections_by_task(work.workspace, manifest.results("ingest"), engine.cores)
    first_ids = np.array([task[0].id for task in tasks])
    lists = {
        section.id: list_files(manifest, section.year, section.number) if with_lists else []
        for task in tasks
        for section in task
    }
    shared = engine.share((tasks, lists, {word: task for task, words in enumerate(task_words) for word in words}))

    def send_to_sections(rows: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        return partition_rows(rows, np.searchsorted(first_ids, _section_ids(rows), "right") - 1)

    def send_to_words(received: tuple[int, list[pa.Table]]) -> Iterator[tuple[int, list[Drawn]]]:
        (all_tasks, list_names, task_of_word), by_task = shared.value, defaultdict(list)
        sections = {section.id: section for section in all_tasks[received[0]]}
        rows = concat_tables(received[1], SCHEMAS["draws"])
        for id, section_rows in partition_rows(rows, _section_ids(rows)):
            for drawn in _fetch_uses(sections[id], sort_rows(section_rows, "position"), list_names[id]):
                by_task[task_of_word[drawn[0]]].append(drawn)
        yield from by_task.items()

    at_sections = shuffle(draws, send_to_sections, len(tasks))
    return shuffle(at_sections, send_to_words, len(task_words)).values().map(_by_word)


def _section_ids(draws: pa.Table) -> np.ndarray:
    return np.asarray(section_id(draws["year"].to_numpy().astype(np.int64), draws["section"].to_numpy()))


def _fetch_uses(section: Section, draws: pa.Table, lists: Sequence[str]) -> Iterator[Drawn]:
    positions, words = draws["position"].to_numpy(), draws["word"].to_pylist()
    uses = list(as_uses(lines_of(Hits.at(section, positions, positions))))
    return zip(words, draws["place"].to_pylist(), with_companions(uses, words, section.root, lists), strict=True)


def _by_word(parts: Sequence[Sequence[Drawn]]) -> Fetched:
    fetched: Fetched = {}
    for word, place, use in sorted((drawn for part in parts for drawn in part), key=itemgetter(0, 1)):
        fetched.setdefault(word, {})[place] = use
    return fetched
