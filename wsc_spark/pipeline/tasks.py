"""Spark tasks that work on Arrow tables. The JVM moves them as bytes, and never looks at a row."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.arrays import Ints

Payload = TypeVar("Payload")


def regrouped(
    items: "RDD[Any]", split: Callable[[Any], Iterable[tuple[int, Payload]]], groups: int
) -> "RDD[tuple[int, list[Payload]]]":
    """Each of `groups` in a task of its own, with what `split` sent it, in the order of the items."""

    def sent(source: int, own: Iterable[Any]) -> Iterator[tuple[int, tuple[int, Payload]]]:
        return ((group, (source, payload)) for item in own for group, payload in split(item))

    def received(group: int, own: Iterable[tuple[int, tuple[int, Payload]]]) -> list[tuple[int, list[Payload]]]:
        return [(group, [payload for _, payload in sorted(map(itemgetter(1), own), key=itemgetter(0))])]

    return items.mapPartitionsWithIndex(sent).partitionBy(max(groups, 1), int).mapPartitionsWithIndex(received)


def dealt(rows: pa.Table, groups: Ints, numbers: Ints | None = None) -> Iterator[tuple[int, pa.Table]]:
    """The rows of each group. With `numbers`, those rows go to `groups`, so a row may go to several."""
    order = np.argsort(groups, kind="stable")
    found, firsts = np.unique(groups[order], return_index=True)
    rows = rows.combine_chunks()
    for group, own in zip(found.tolist(), np.split(order, firsts[1:]), strict=False):
        yield group, rows.take(own if numbers is None else numbers[own])


def joined(tables: Sequence[pa.Table], schema: pa.Schema) -> pa.Table:
    return pa.concat_tables(tables) if tables else schema.empty_table()
