"""Read one version of a workspace with pyarrow. No Java is needed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wsc_spark.errors import WorkspaceError
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import Manifest, read_latest
from wsc_spark.workspace.tables import SCHEMAS

MANIFESTS = "manifests"
# The columns in which a table names words.
WORD_COLUMNS = {
    "lists": ["terms"],
    "vocabulary": ["form", "term"],
    "evidence": ["terms"],
    "terms": ["term"],
    "edges": ["a", "b"],
    "clusters": ["members"],
    "breaks": ["words"],
} | {table: ["word"] for table, schema in SCHEMAS.items() if "word" in schema.names}


@dataclass(frozen=True)
class Workspace:
    root: Location
    manifest: Manifest

    @classmethod
    def open(cls, address: str | Path) -> "Workspace":
        root = Location.of(address)
        if manifest := read_latest(root / MANIFESTS):
            return cls(root, manifest)
        cause = "no run has finished there" if root.entry() else "it does not exist"
        raise WorkspaceError(f"{root} is not a workspace: {cause}. `wsc run INPUT --out DIR` makes one.")

    def batches(
        self, table: str, word: str | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.RecordBatch]:
        """A table's rows, or those that name `word`, a row group at a time."""
        schema = _schema(table, columns)
        for name in self.manifest.files(table):
            try:
                with (self.root / name).open() as stream:
                    file = pq.ParquetFile(stream)
                    for group in range(file.num_row_groups):
                        if word is not None and schema.names[0] == "word" and not _may_hold(file, group, word):
                            continue
                        rows = file.read_row_group(group, columns=schema.names).cast(schema)
                        for batch in rows.to_batches():
                            yield batch if word is None else _naming(batch, WORD_COLUMNS[table], word)
            except (OSError, pa.ArrowException) as error:
                raise WorkspaceError(
                    f"cannot read {self.root / name}: {error}. If it is damaged, delete it; "
                    "`wsc run` remakes missing files."
                ) from error

    def rows(self, table: str, word: str | None = None) -> Iterator[dict[str, Any]]:
        for batch in self.batches(table, word):
            yield from batch.to_pylist()

    def table(self, table: str, word: str | None = None, columns: Sequence[str] | None = None) -> pa.Table:
        return pa.Table.from_batches(self.batches(table, word, columns), _schema(table, columns))


def _schema(table: str, columns: Sequence[str] | None) -> pa.Schema:
    return pa.schema(SCHEMAS[table].field(name) for name in columns) if columns else SCHEMAS[table]


def _may_hold(file: pq.ParquetFile, group: int, word: str) -> bool:
    """Tables that start with `word` are sorted by it, so most row groups need not be read."""
    statistics = file.metadata.row_group(group).column(0).statistics
    return not (statistics and statistics.has_min_max) or bool(statistics.min <= word <= statistics.max)


def _naming(batch: pa.RecordBatch, columns: list[str], word: str) -> pa.RecordBatch:
    rows: set[int] = set()
    for name in columns:
        column = batch[name]
        if pa.types.is_list(column.type):
            found = pc.list_parent_indices(column).filter(pc.equal(column.flatten(), word))
        else:
            found = pc.indices_nonzero(pc.equal(column, word))
        rows.update(found.to_pylist())
    return batch.take(pa.array(sorted(rows), pa.int64()))
