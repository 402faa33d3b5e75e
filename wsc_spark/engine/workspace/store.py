"""Parquet files under a workspace. Executors and the driver write them the same way.

Every file gets a name of its own, and counts only once a manifest lists it. So a task that is lost or run twice
leaves no trace in a table, and nothing is ever renamed, which S3 cannot do atomically.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wsc_spark.common.arrays import changes
from wsc_spark.common.sharing import bundles
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest, Result, Results
from wsc_spark.engine.workspace.reader import file_batches, select_columns
from wsc_spark.engine.workspace.tables import SCHEMAS, TABLES

# Small row groups let Spark share a year among tasks, and a reader find one word quickly.
_GROUP_ROWS, _GROUP_BYTES = 50_000, 3 << 20
# A dictionary of such a column's values would only cost time.
_SELDOM_REPEATED = frozenset(
    ("text", "quote", "before", "after", "marks", "vector", "key", "skeleton", "term", "passage")
)
_SELDOM_REPEATED |= {"position", "draw", "frame"}
_WORD = pa.field("word", pa.string())
Rows = Iterable[Mapping[str, Any]]  # or an Arrow table


class Written(NamedTuple):
    table: str
    part: str
    name: str  # relative to the workspace
    rows: int
    word_range: Sequence[str] = ()  # the lowest and the highest, in a table whose first column is `word`
    counts: Mapping[str, int] | None = None  # whatever else is to be added up for its part


class YearFile(NamedTuple):
    year: int
    name: str


@dataclass(frozen=True)
class Store:
    root: Location
    folder: str

    @property
    def location(self) -> Location:
        return self.root / self.folder

    @contextmanager
    def writer(self, table: str, part: object, schema: pa.Schema | None = None) -> Iterator["TableWriter"]:
        name = f"{self.folder}/{table}/{part}-{secrets.token_hex(6)}.parquet"
        schema = schema or SCHEMAS[table]
        repeating = [name for name in schema.names if name not in _SELDOM_REPEATED] + ["terms.list.element"]
        repeating += ["fields.key_value.key", "fields.key_value.value"]
        rising = TABLES[table].rising if table in TABLES else ()  # a scratch table has no declaration
        with (
            (self.root / name).create() as stream,
            pq.ParquetWriter(
                stream,
                schema,
                use_dictionary=repeating,
                column_encoding={f"{column}.list.element": "DELTA_BINARY_PACKED" for column in rising} or None,
                write_statistics=schema.names[:1],
                write_page_checksum=True,
            ) as file,
        ):
            writer = TableWriter(file, Written(table, str(part), name, 0))
            yield writer
            writer.flush()

    def write(self, table: str, part: object, rows: pa.Table) -> Written:
        with self.writer(table, part, SCHEMAS.get(table, rows.schema)) as writer:
            writer.add_table(rows)
        return writer.written

    def write_by(self, table: str, by: str, batches: Iterable[pa.RecordBatch]) -> Iterator[Written]:
        """A file for each run of rows with the same number in the column `by`."""
        return (file for _, file in self.write_runs(table, by, batches, lambda number: number))

    def write_runs(
        self, table: str, by: str, batches: Iterable[pa.RecordBatch], part_of: Callable[[int], int]
    ) -> Iterator[tuple[int, Written]]:
        """The same, where a part may have several runs. Each file comes with its run's number."""
        for number, pieces in groupby((run for batch in batches for run in split_runs(batch, by)), itemgetter(0)):
            with self.writer(table, part_of(number)) as writer:
                for _, piece in pieces:
                    writer.add_table(pa.table(piece))
            yield number, writer.written

    def batches(
        self, names: Iterable[str], schema: pa.Schema, columns: Sequence[str] | None = None
    ) -> Iterator[pa.RecordBatch]:
        return file_batches(self.root, names, select_columns(schema, columns))

    def read(self, names: Iterable[str], schema: pa.Schema, columns: Sequence[str] | None = None) -> pa.Table:
        return pa.Table.from_batches(self.batches(names, schema, columns), select_columns(schema, columns))


class TableWriter:
    def __init__(self, file: pq.ParquetWriter, written: Written) -> None:
        self.written = written
        self._file = file
        self._rows: list[Mapping[str, Any]] = []

    def add(self, rows: Rows) -> None:
        if isinstance(rows, pa.Table):
            self.add_table(rows)
            return
        for row in rows:
            self._rows.append(row)
            if len(self._rows) == _GROUP_ROWS // 10:
                self.flush()

    def add_table(self, rows: pa.Table) -> None:
        if len(rows):
            size = min(_GROUP_ROWS, 1 + len(rows) * _GROUP_BYTES // max(rows.nbytes, 1))
            self._file.write_table(rows.select(self._file.schema.names).cast(self._file.schema), size)
            self.written = self.written._replace(rows=self.written.rows + len(rows))
            if self._file.schema[0] == _WORD:
                words = [*self.written.word_range, *pc.min_max(rows["word"].cast(pa.string())).as_py().values()]
                self.written = self.written._replace(word_range=[min(words), max(words)])

    def flush(self) -> None:
        rows, self._rows = self._rows, []
        self.add_table(pa.Table.from_pylist(rows, self._file.schema))


def split_runs(rows: pa.Table | pa.RecordBatch, by: str) -> Iterator[tuple[int, Any]]:
    """Each run of rows with the same number in the column `by`, and that number."""
    values = rows[by].to_numpy()
    for start, end in pairwise([*np.flatnonzero(changes(values)).tolist(), len(rows)]):
        yield int(values[start]), rows[start:end]


def results(
    keys: Mapping[str, str],
    tables: Sequence[str],
    written: Iterable[Written],
    counts: Mapping[str, Mapping[str, int]] | None = None,
) -> Results:
    """A result for each part in `keys`, with its files in the order given and how many rows they hold."""
    made = {part: Result(key, {name: [] for name in tables}, dict.fromkeys(tables, 0)) for part, key in keys.items()}
    for file in (file for file in written if file.part in keys):
        made[file.part].files[file.table].append(file.name)
        made[file.part].counts[file.table] += file.rows
        for name, count in (file.counts or {}).items():
            made[file.part].counts[name] = made[file.part].counts.get(name, 0) + count
        if file.word_range:
            made[file.part].word_ranges[file.name] = list(file.word_range)
    for part, result in made.items():
        result.counts.update((counts or {}).get(part, {}))
    return made


def as_tables(batches: Iterable[Mapping[str, Rows]]) -> dict[str, pa.Table]:
    """Each table's rows, from several batches of rows by table."""
    rows: dict[str, list[Mapping[str, Any]]] = defaultdict(list)
    for batch in batches:
        for table, batch_rows in batch.items():
            rows[table] += batch_rows
    return {table: pa.Table.from_pylist(table_rows, SCHEMAS[table]) for table, table_rows in rows.items()}


def files_by_rows(manifest: Manifest, stage: str, table: str, most_rows: int, cores: int) -> list[list[YearFile]]:
    """A table's files, in order, for each task."""
    sizes = {
        YearFile(int(year), name): made.counts[table] // len(made.files[table])
        for year, made in manifest.results(stage).items()
        for name in made.files[table]
    }
    return bundles(sizes, most_rows, cores)
