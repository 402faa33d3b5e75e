"""Sum, sort and group rows."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc


def summed(rows: pa.Table, keys: list[str], *columns: str) -> pa.Table:
    sums = rows.group_by(keys, use_threads=False).aggregate([(column, "sum") for column in columns])
    return sums.rename_columns({f"{column}_sum": column for column in columns})


def ordered(rows: pa.Table, *columns: str) -> pa.Table:
    return rows.take(pc.sort_indices(rows, [(column, "ascending") for column in columns]))


def grouped(rows: Iterable[dict[str, Any]], column: str) -> dict[Any, list[dict[str, Any]]]:
    """A value that no row has gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups
