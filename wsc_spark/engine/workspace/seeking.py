"""Read a few rows of a large table, and no row group that lacks them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.common.arrays import Ints
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.reader import parquet_file, row_group


def rows_at(root: Location, name: str, schema: pa.Schema, numbers: Ints) -> Iterator[pa.Table]:
    """A file's rows with these numbers, which are in order."""
    if not len(numbers):
        return
    with parquet_file(root / name) as file:
        first = 0
        for group in range(file.num_row_groups):
            end = first + file.metadata.row_group(group).num_rows
            if len(wanted := numbers[slice(*np.searchsorted(numbers, [first, end]))]):
                yield row_group(name, file, group, schema).take(wanted - first)
            first = end


class SortedFile:
    """An open file whose first column is sorted, and has no value twice."""

    def __init__(self, name: str, file: pq.ParquetFile, schema: pa.Schema) -> None:
        self._name, self._file, self._schema = name, file, schema
        self._groups: dict[int, pa.Table] = {}

    def groups_of(self, keys: Iterable[str]) -> Iterator[tuple[str, pa.Table]]:
        """Each key, and the row group that would have it."""
        metadata, groups = self._file.metadata, range(self._file.num_row_groups)

        def last_key(group: int) -> str:
            held = metadata.row_group(group).column(0).statistics
            # Parquet keeps no statistics of a very long value.
            return str(held.max if held and held.has_min_max else self._group(group)[0][-1])

        for key in keys:
            if (group := bisect_left(groups, key, key=last_key)) < len(groups):
                yield key, self._group(group)

    def _group(self, group: int) -> pa.Table:
        if group not in self._groups:
            self._groups[group] = row_group(self._name, self._file, group, self._schema)
        return self._groups[group]
