"""Pool and attest on the executors, over the lists of all years at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.common.arrays import distinct
from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import bundle_bounds, bundles
from wsc_spark.corpus.measure.mentions import load_mentions, occurrences
from wsc_spark.engine.spark.jobs import Engine
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle, sum_by_word
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, results, years_by_task
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.pooled import attestations as attesting
from wsc_spark.senses.pooled import neighbours as pooling
from wsc_spark.senses.pooled.company import Listed
from wsc_spark.senses.pooled.uses import uses
from wsc_spark.settings import PoolSettings

_TASK_ROWS = 300_000  # lists, or words' uses in them
_TASK_MENTIONS = 3_000_000


def pool(work: Work, keys: Keys) -> Iterator[Results]:
    store = work.store
    found = neighbours(work.engine, evidence(work.engine, store, work.manifest, pooling.COLUMNS), work.settings.pool)
    yield results(keys, ["neighbours"], found.map(lambda rows: store.write("neighbours", WHOLE, rows)).collect())


def attest(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, workspace = work.engine, work.store, work.workspace
    facets = workspace.only(WHOLE)
    words = tracked_words(workspace)
    counted = attested(
        engine,
        evidence(engine, store, work.manifest),
        words,
        lambda first, last: facets.between("facets", first, last),
        list(attesting.TABLES),
    )
    written = counted.flatMap(lambda tables: [store.write(name, WHOLE, rows) for name, rows in tables]).collect()
    _, files = years_by_task(work.manifest, "measure", "mentions", _TASK_MENTIONS, engine.cores)
    mentions = engine.spread(files).map(lambda own: store.read(own, SCHEMAS["mentions"]))
    written.append(store.write("occurrences", WHOLE, occurring(engine, mentions, words)))
    yield results(keys, [*attesting.TABLES, "occurrences"], written)


def evidence(engine: Engine, store: Store, manifest: Manifest, columns: Sequence[str] = ()) -> "RDD[pa.Table]":
    _, files = years_by_task(manifest, "sift", "evidence", _TASK_ROWS, engine.cores)
    return engine.spread(files).map(lambda own: store.read(own, SCHEMAS["evidence"], columns))


def neighbours(engine: Engine, lists: "RDD[pa.Table]", settings: PoolSettings) -> "RDD[pa.Table]":
    """The `neighbours` table, in pieces of whole words and in order."""
    counted = lists.map(pooling.documents_by_word)
    words = sort_rows(sum_by_word(counted, pooling.LISTED, lambda own: pooling.frequent(own, settings)), "word")
    shared, size = engine.share(words.combine_chunks()), len(words)
    firsts = bundle_bounds(words["documents"].to_numpy(), 4 * _TASK_ROWS, engine.cores)[1:-1]

    def split(own: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        pairs = pooling.pairs(own, shared.value["word"].combine_chunks())
        return partition_rows(pairs, np.searchsorted(firsts * size, pairs["pair"].to_numpy(), "right"))

    groups = shuffle(lists, split, len(firsts) + 1)
    return groups.map(lambda group: pooling.neighbours(concat_tables(group[1], pooling.PAIRS), shared.value, settings))


def attested(
    engine: Engine,
    lists: "RDD[pa.Table]",
    words: Mapping[str, int],
    facets: Callable[[str, str], pa.Table],
    tables: Sequence[str],
) -> "RDD[Iterator[tuple[str, pa.Table]]]":
    """`tables`, in pieces of whole words and in order. `words` have their documents; `facets` has those of a range."""
    groups = bundles(words, _TASK_ROWS, engine.cores)
    group_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    shared, ranges = engine.share((pa.array(list(words), pa.string()), group_of)), [(own[0], own[-1]) for own in groups]

    def split(own: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        listed, (names, group_of) = Listed.of(own), shared.value
        numbers = listed.numbers(names)
        places = np.flatnonzero(listed.is_term & (numbers >= 0))
        group, rows = np.divmod(distinct(group_of[numbers[places]] * len(own) + listed.lists[places]), max(len(own), 1))
        return partition_rows(own, group, rows)

    def count(group: tuple[int, list[pa.Table]]) -> Iterator[tuple[str, pa.Table]]:
        if group[1]:
            found = uses(pa.concat_tables(group[1]).combine_chunks(), facets(*ranges[group[0]]))
            yield from ((name, attesting.TABLES[name](found)) for name in tables)

    return shuffle(lists, split, len(groups)).map(count)


def occurring(engine: Engine, mentions: "RDD[pa.Table]", words: Mapping[str, int]) -> pa.Table:
    """The `occurrences` table. It has a row for a word and a year at most, so it fits the driver."""
    keys = engine.share(load_mentions().keys(words))
    found = mentions.map(lambda own: occurrences(own, keys.value)).collect()
    return sort_rows(
        sum_by(concat_tables(found, SCHEMAS["occurrences"]), ["word", "year"], "documents"), "word", "year"
    )


def tracked_words(workspace: Workspace) -> dict[str, int]:
    """In order, with their numbers of documents."""
    tracked: dict[str, Any] = dict.fromkeys(workspace.table("paths", columns=["word"])["word"].to_pylist(), 1)
    for batch in workspace.batches("neighbours", columns=["word", "word_documents"]):
        sizes = pa.table(batch).group_by(["word", "word_documents"], use_threads=False).aggregate([])
        tracked |= {word: size for word, size in zip(*sizes.to_pydict().values(), strict=True) if word in tracked}
    return tracked
