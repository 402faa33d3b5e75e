"""Small Arrow idioms."""

import pyarrow as pa
import pyarrow.compute as pc


def summed(rows: pa.Table, keys: list[str], *columns: str) -> pa.Table:
    sums = rows.group_by(keys, use_threads=False).aggregate([(column, "sum") for column in columns])
    return sums.rename_columns({f"{column}_sum": column for column in columns})


def ordered(rows: pa.Table, *columns: str) -> pa.Table:
    return rows.take(pc.sort_indices(rows, [(column, "ascending") for column in columns]))
