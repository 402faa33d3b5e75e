"""Write a workspace's next version: new files under new names, then a manifest that publishes them."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.errors import WorkspaceError
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Manifest, Result, Results, read_latest, write_next
from wsc_spark.workspace.reader import MANIFESTS, Workspace
from wsc_spark.workspace.tables import SCHEMAS

_DRAFTS = "drafts"
_ROW_GROUP = 20_000


class Draft(Workspace):
    """The version being built. It is saved after each stage, so a failed run's finished work is kept."""

    def __init__(self, root: Location) -> None:
        if (entry := root.entry()) and not entry.is_folder:
            raise WorkspaceError(f"{root} is a file, and --out needs a folder.")
        self.published = read_latest(root / MANIFESTS)
        latest = read_latest(root / _DRAFTS) or read_latest(root / MANIFESTS) or Manifest()
        super().__init__(root, latest)
        self.run_id = f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"
        self.folder = f"data/{self.run_id}"
        self.scratch = root / self.folder / "scratch"

    def intact(self, result: Result) -> bool:
        return all((self.root / file).entry() for files in result.files.values() for file in files)

    def current(self, stage: str, keys: Mapping[str, str]) -> Results:
        """The stage's results that need no work: their key is unchanged and their files are there."""
        return {
            part: result
            for part, result in self.manifest.results(stage).items()
            if keys.get(part) == result.key and self.intact(result)
        }

    def finish(self, **stages: Results) -> None:
        if any(results != self.manifest.stages.get(stage) for stage, results in stages.items()):
            for stage, results in stages.items():
                in_order = sorted(results, key=lambda part: 0 if part == WHOLE else int(part))
                self.manifest.stages[stage] = {part: results[part] for part in in_order}
            write_next(self.root / _DRAFTS, self.manifest)

    def publish(self, manifest: Manifest) -> Workspace:
        """Make `manifest` the version that readers see, unless they see it already."""
        if self.published and manifest == self.published:
            return Workspace(self.root, self.published)
        write_next(self.root / MANIFESTS, manifest)
        return Workspace(self.root, manifest)

    def clear_scratch(self) -> None:
        self.scratch.remove_folder()
        if not any((self.root / self.folder).files()):
            (self.root / self.folder).remove_folder()


class TableWriter:
    """Rows from the driver into one Parquet file, a row group at a time."""

    def __init__(self, location: Location, schema: pa.Schema) -> None:
        self.count = 0
        self._rows: list[Mapping[str, Any]] = []
        self._schema = schema
        self._stream = location.create()
        self._writer = pq.ParquetWriter(self._stream, schema)

    def __enter__(self) -> "TableWriter":
        return self

    def __exit__(self, *_: object) -> None:
        with self._stream, self._writer:
            self._flush()

    def add(self, rows: Iterable[Mapping[str, Any]]) -> None:
        for row in rows:
            self._rows.append(row)
            self.count += 1
            if len(self._rows) == _ROW_GROUP:
                self._flush()

    def _flush(self) -> None:
        if self._rows:
            self._writer.write_table(pa.Table.from_pylist(self._rows, self._schema))
            self._rows = []


def write_tables(
    draft: Draft, key: str, tables: Iterable[str], chunks: Iterable[Mapping[str, Iterable[Mapping[str, Any]]]]
) -> Result:
    """Write several tables side by side from `chunks`, each of which maps tables to rows."""
    files = {table: f"{draft.folder}/{table}/{key}.parquet" for table in tables}
    with ExitStack() as stack:
        writers = {
            table: stack.enter_context(TableWriter(draft.root / file, SCHEMAS[table])) for table, file in files.items()
        }
        for chunk in chunks:
            for table, rows in chunk.items():
                writers[table].add(rows)
    counts = {table: writer.count for table, writer in writers.items()}
    return Result(key, {table: [file] for table, file in files.items()}, counts)
