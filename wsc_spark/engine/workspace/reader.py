"""Read one version of a workspace with pyarrow. No Java is needed."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from posixpath import basename, dirname
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.common.progress import warn
from wsc_spark.engine.workspace.damage import DATA, Inspection
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import MANIFESTS, Manifest, manifest_file, manifest_numbers, read_manifest
from wsc_spark.engine.workspace.migrations import ADDED_COLUMNS
from wsc_spark.engine.workspace.tables import SCHEMAS, TABLES, word_columns
from wsc_spark.errors import UsageError, WorkspaceError


@dataclass(frozen=True)
class Workspace:
    root: Location
    manifest: Manifest

    @classmethod
    def open(cls, address: str | Path, version: int | None = None) -> "Workspace":
        """The current version, or a kept one."""
        root = Location.of(address)
        numbers = manifest_numbers(root / MANIFESTS)
        if not numbers:
            cause = "no run has finished there" if root.entry() else "it does not exist"
            raise WorkspaceError(f"{root} is not a workspace: {cause}. `wsc run INPUT --out DIR` makes one.")
        if version is None and (manifest := current_manifest(root)):
            return cls(root, manifest)
        if version is not None and version not in numbers:
            raise UsageError(f"{root} has no version {version}. `wsc versions` lists them.")
        number = numbers[0] if version is None else version
        if not (manifest := read_manifest(root / MANIFESTS, number)):
            remedy = " `wsc run` publishes the workspace again." * (version is None)
            raise WorkspaceError(f"{manifest_file(root / MANIFESTS, number)} is damaged.{remedy}")
        present = {f"{DATA}/{name}" for name in (root / DATA).files()}
        if number != numbers[0] and not present.issuperset(manifest.files(*SCHEMAS)):
            raise WorkspaceError(
                f"version {number} of {root} has been cleared. `wsc versions` lists those that are kept, "
                "and `wsc pin` keeps one for good."
            )
        return cls(root, manifest)

    def faults(self, verify: bool = False) -> dict[str, str]:
        """What is wrong with each file that is missing or damaged. To `verify` is to read every one whole."""
        published = manifest_file(self.root / MANIFESTS, self.manifest.number).entry()
        inspection = Inspection(self.root, published.modified if published and not verify else 0)
        return inspection.faults(self.manifest.files(*SCHEMAS))

    def only(self, part: object) -> "Workspace":
        """One year or slice of it."""
        name = str(part)
        stages = {stage: {name: results[name]} for stage, results in self.manifest.stages.items() if name in results}
        return Workspace(self.root, Manifest(stages=stages))

    def require(self, table: str, word: str | None = None) -> None:
        """Refuse a table that is not there, or a `word` in one that names none."""
        if table not in SCHEMAS:
            names = ", ".join(name for name in TABLES if not TABLES[name].successor)
            raise UsageError(f"there is no table {table!r}. The tables are {names}.")
        if word is not None and not word_columns(table):
            raise UsageError(f"a word can be chosen in {', '.join(filter(word_columns, TABLES))}, and not in {table}.")
        if not self.manifest.has(table):
            if successor := TABLES[table].successor:
                raise UsageError(
                    f"only workspaces of format 1 have the table {table}. Its place is taken by {successor}."
                )
            raise UsageError(f"{self.root} has no {table} table yet. `wsc run` makes it.")

    def batches(
        self, table: str, word: str | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.RecordBatch]:
        """A table's rows, or those that name `word`, a row group at a time."""
        if word is not None and word_columns(table) == ["word"]:
            yield from self.between(table, word, word, columns).to_batches()
            return
        schema, replaced = select_columns(SCHEMAS[table], columns), self.manifest.replaced_words(table)
        with_word = select_columns(SCHEMAS[table], list(dict.fromkeys(["word", *schema.names]))) if replaced else schema
        for name in self.manifest.files(table):
            for batch in file_batches(self.root, [name], with_word):
                for rows in (part.select(schema.names) for part in _without_words(batch, replaced.get(name, ()))):
                    yield rows if word is None else _rows_with_word(rows, word_columns(table), word)

    def rows(self, table: str, word: str | None = None) -> Iterator[dict[str, Any]]:
        for batch in self.batches(table, word):
            yield from batch.to_pylist()

    def rows_by_word(self, table: str, words: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
        """Of a table that is sorted by `word`, for words that are in order. A word with no rows gives an empty list."""
        by_word = defaultdict(list)
        for row in self.between(table, words[0], words[-1]).to_pylist():
            by_word[row["word"]].append(row)
        return by_word

    def table(self, table: str, word: str | None = None, columns: Sequence[str] | None = None) -> pa.Table:
        return pa.Table.from_batches(self.batches(table, word, columns), select_columns(SCHEMAS[table], columns))

    def between(self, table: str, first: str, last: str, columns: Sequence[str] | None = None) -> pa.Table:
        """The rows from one word to another, of a table whose files are sorted by their first column."""
        schema, found = select_columns(SCHEMAS[table], columns), list[pa.RecordBatch]()
        replaced = self.manifest.replaced_words(table)
        for name in self.manifest.files_between(table, first, last):
            for batch in rows_between(self.root, name, schema, first, last):
                found += _without_words(batch, replaced.get(name, ()))
        return pa.Table.from_batches(found, schema)


def current_manifest(root: Location) -> Manifest | None:
    """The newest that can be read, with a warning if that is not the newest."""
    numbers = manifest_numbers(root / MANIFESTS)
    manifest = next(filter(None, (read_manifest(root / MANIFESTS, number) for number in numbers)), None)
    if manifest and manifest.number != numbers[0]:
        warn(
            f"wsc: warning: {manifest_file(root / MANIFESTS, numbers[0])} is damaged, or is still being written, so "
            f"this is the older version {manifest.number}. `wsc run` publishes the workspace again."
        )
    return manifest


def file_batches(root: Location, names: Iterable[str], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    for name in names:
        with parquet_file(root / name) as file:
            for group in range(file.num_row_groups):
                yield from row_group(name, file, group, schema).to_batches()


def rows_between(root: Location, name: str, schema: pa.Schema, first: str, last: str) -> Iterator[pa.RecordBatch]:
    """Of a file that is sorted by its first column."""
    with parquet_file(root / name) as file:
        for group in range(file.num_row_groups):
            held = file.metadata.row_group(group).column(0).statistics
            if not (held and held.has_min_max) or (held.min <= last and first <= held.max):
                rows = row_group(name, file, group, schema)
                start, end = bisect_left(rows[0], first, key=_python), bisect_right(rows[0], last, key=_python)
                yield from rows[start:end].to_batches()


def select_columns(schema: pa.Schema, columns: Sequence[str] | None) -> pa.Schema:
    return pa.schema(map(schema.field, columns)) if columns else schema


@contextmanager
def parquet_file(location: Location) -> Iterator[pq.ParquetFile]:
    try:
        with location.open() as stream:
            yield pq.ParquetFile(stream, pre_buffer=False, page_checksum_verification=True)
    except FileNotFoundError as error:
        raise WorkspaceError(
            f"cannot read {location}: it is gone. If the workspace was opened before an update, open it again. "
            "`wsc run` remakes missing files."
        ) from error
    except (OSError, pa.ArrowException) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise WorkspaceError(f"cannot read {location}: {cause}. `wsc run --verify` remakes damaged files.") from error


def row_group(name: str, file: pq.ParquetFile, group: int, schema: pa.Schema) -> pa.Table:
    added = ADDED_COLUMNS.get(basename(dirname(name)), {})  # a file lies in its table's folder
    rows = file.read_row_group(group, columns=schema.names, use_threads=False)
    for column in set(schema.names) - set(rows.schema.names):
        if column not in added:
            raise pa.ArrowInvalid(f"it has no column {column}")
        rows = rows.append_column(column, pa.repeat(pa.scalar(added[column], schema.field(column).type), len(rows)))
    columns = [rows[column] for column in schema.names]
    return pa.Table.from_arrays(columns, schema=schema)


def _without_words(rows: pa.RecordBatch, words: Sequence[str]) -> Iterator[pa.RecordBatch]:
    """The stretches between them. The rows are sorted by their first column, and so are the words."""
    if words and len(rows):
        for word in words[bisect_left(words, rows[0][0].as_py()) : bisect_right(words, rows[0][-1].as_py())]:
            yield rows[: bisect_left(rows[0], word, key=_python)]
            rows = rows[bisect_right(rows[0], word, key=_python) :]
    yield rows


def _python(value: pa.Scalar) -> Any:
    return value.as_py()


def _rows_with_word(batch: pa.RecordBatch, columns: list[str], word: str) -> pa.RecordBatch:
    import pyarrow.compute as pc  # a third of what `wsc show WORD` may take

    rows: set[int] = set()
    for name in columns:
        column = batch[name]
        if pa.types.is_list(column.type):
            found = pc.list_parent_indices(column).filter(pc.equal(column.flatten(), word))
        else:
            found = pc.indices_nonzero(pc.equal(column, word))
        rows.update(found.to_pylist())
    return batch.take(pa.array(sorted(rows), pa.int64()))
