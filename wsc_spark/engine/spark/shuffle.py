"""Move Arrow tables between Spark tasks. The JVM passes them on as bytes, and never looks at a row.

These stages work in Python on both sides of the shuffle. A DataFrame would turn each row into the JVM's form and
back, which is slower (docs/performance.md). Stages that Spark SQL can do whole, such as the graphs, use DataFrames.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from pandas.util import hash_array
from pyspark import RDD

from wsc_spark.common.arrays import Ints
from wsc_spark.common.tokens import Forms

Payload = TypeVar("Payload")


def shuffle(
    items: "RDD[Any]", split: Callable[[Any], Iterable[tuple[int, Payload]]], groups: int
) -> "RDD[tuple[int, list[Payload]]]":
    """Each of `groups` in a task of its own, with what `split` sent it, in the order of the items."""

    def send(sender: int, task_items: Iterable[Any]) -> Iterator[tuple[int, tuple[int, Payload]]]:
        return ((group, (sender, payload)) for item in task_items for group, payload in split(item))

    def receive(group: int, messages: Iterable[tuple[int, tuple[int, Payload]]]) -> list[tuple[int, list[Payload]]]:
        by_sender = sorted((message for _, message in messages), key=itemgetter(0))
        return [(group, [payload for _, payload in by_sender])]

    return items.mapPartitionsWithIndex(send).partitionBy(max(groups, 1), int).mapPartitionsWithIndex(receive)


def partition_rows(rows: pa.Table, groups: Ints, row_numbers: Ints | None = None) -> Iterator[tuple[int, pa.Table]]:
    """The rows of each group. `groups` has one for each row, or for each of `row_numbers`, which may repeat.

    >>> table = pa.table({"word": ["iron", "tin", "lead"]})
    >>> [(group, part["word"].to_pylist()) for group, part in partition_rows(table, np.array([1, 0, 1]))]
    [(0, ['tin']), (1, ['iron', 'lead'])]
    """
    order = np.argsort(groups, kind="stable")
    present, firsts = np.unique(groups[order], return_index=True)
    rows = rows.combine_chunks()
    for group, members in zip(present.tolist(), np.split(order, firsts[1:]), strict=False):
        yield group, rows.take(members if row_numbers is None else row_numbers[members])


def word_hashes(words: pa.Array | pa.ChunkedArray) -> Ints:
    """The same in every process, and never negative."""
    distinct = Forms.of(words)
    hashes: Ints = (hash_array(np.array(distinct.forms, object), categorize=False) >> np.uint64(1)).astype(np.int64)
    return hashes[distinct.ids]


def partition_by_word(rows: pa.Table, column: str, groups: int) -> Iterator[tuple[int, pa.Table]]:
    """All rows of a word are in one group."""
    if groups == 1:
        return iter([(0, rows)])
    return partition_rows(rows, word_hashes(rows[column]) % groups)


def concat_tables(tables: Sequence[pa.Table], schema: pa.Schema) -> pa.Table:
    """Of none, an empty table."""
    return pa.concat_tables(tables) if tables else schema.empty_table()


def sum_by_word(counts: "RDD[pa.Table]", schema: pa.Schema, add_up: Callable[[pa.Table], pa.Table]) -> pa.Table:
    """What `add_up` leaves of the rows, when it sees all those of a word together. Words are in the first column."""
    tasks = counts.getNumPartitions()
    by_word = shuffle(counts, lambda rows: partition_by_word(rows, schema.names[0], tasks), tasks)
    return pa.concat_tables(by_word.map(lambda received: add_up(concat_tables(received[1], schema))).collect())
