"""Sum, sort and group rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

Row = dict[str, Any]  # of a table, by column
_Item = TypeVar("_Item")


def sum_by(rows: pa.Table, keys: list[str], *columns: str) -> pa.Table:
    sums = rows.group_by(keys, use_threads=False).aggregate([(column, "sum") for column in columns])
    return sums.rename_columns({f"{column}_sum": column for column in columns})


def sort_rows(rows: pa.Table, *columns: str) -> pa.Table:
    return rows.take(pc.sort_indices(rows, [(column, "ascending") for column in columns]))


def group_rows(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    """A value that no row has gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def first_of_each(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[_Item]:
    """In their order.

    >>> first_of_each(["ab", "cd", "ae"], key=lambda text: text[0])
    ['ab', 'cd']
    """
    firsts: dict[Hashable, _Item] = {}
    for item in items:
        firsts.setdefault(key(item), item)
    return list(firsts.values())


def count_values(values: pa.Array | pa.ChunkedArray) -> dict[str, int]:
    """In the order of the values."""
    distinct, counts = pc.value_counts(values).flatten()
    return dict(sorted(zip(distinct.to_pylist(), counts.to_pylist(), strict=True)))
