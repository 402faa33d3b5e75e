"""Spark's side of a run: a session that starts when first needed, and tables to and from the workspace."""

import re
import shutil
import sys
import tempfile
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from wsc_spark.errors import SparkError
from wsc_spark.progress import say
from wsc_spark.runtime.session import start_spark
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Manifest, Result, Results
from wsc_spark.workspace.tables import SCHEMAS
from wsc_spark.workspace.writer import Draft

Files = dict[str, list[str]]  # by part
# Small row groups let Spark share one large year among tasks, however long its documents are.
_PARQUET = {"parquet.block.size": str(2 << 20), "parquet.page.size.row.check.min": "1"}


class Engine:
    def __init__(self, draft: Draft, settings: Mapping[str, str]) -> None:
        self._draft = draft
        self._settings = settings
        self._log = draft.root / "logs" / f"{draft.run_id}.log"
        self._cleanup = ExitStack()

    def close(self) -> None:
        self._cleanup.close()

    @cached_property
    def spark(self) -> SparkSession:
        """The caller's session if there is one; else our own, which `close` stops."""
        spark = SparkSession.getActiveSession()
        if not spark:
            spark = start_spark(self._local_log, self._settings)
            self._cleanup.callback(spark.stop)
        spark.sparkContext.setCheckpointDir((self._draft.scratch / "checkpoints").uri)
        return spark

    @contextmanager
    def job(self, stage: str) -> Iterator[None]:
        """Show the progress of a stage's Spark jobs, and turn their failure into a plain message."""
        done = threading.Event()
        try:
            watcher = threading.Thread(target=_watch, args=(self.spark, stage, done), daemon=True)
            watcher.start()
            try:
                yield
            finally:
                done.set()
                watcher.join(5)
        except (Py4JError, PySparkException, ConnectionError) as error:
            detail = traceback.format_exc()
            with self._local_log.open("a", encoding="utf-8") as log:
                log.write(detail)
            raise SparkError(f"Spark failed in {stage}: {_cause(detail)}\nIts log is {self._log}") from error

    def read(self, table: str, results: Iterable[Result]) -> DataFrame:
        files = [self._draft.root / file for result in results for file in result.files.get(table, [])]
        return self.read_files(files, SCHEMAS[table])

    def whole(self, table: str, manifest: Manifest) -> DataFrame:
        return self.read_files([self._draft.root / file for file in manifest.files(table)], SCHEMAS[table])

    def read_files(self, files: Sequence[Location], schema: pa.Schema | StructType) -> DataFrame:
        reader = self.spark.read.schema(schema if isinstance(schema, StructType) else from_arrow_schema(schema))
        # Spark takes a path for a pattern, and a folder may be named "run [2]".
        return reader.parquet(*(re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", file.uri) for file in files))

    def kept(self, rows: DataFrame, name: str) -> DataFrame:
        """`rows`, computed once and held on disk until the run ends."""
        folder = self._draft.scratch / name
        rows.write.options(**_PARQUET).parquet(folder.uri)
        return self.read_files([folder], rows.schema)

    def batches(self, rows: DataFrame, name: str, order: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """`rows` in order on the driver, a batch at a time."""
        self.kept(rows.repartition(1).sortWithinPartitions(*order), name)
        folder = self._draft.scratch / name
        with (folder / next(file for file in folder.files() if file.startswith("part-"))).open() as stream:
            yield from pq.ParquetFile(stream).iter_batches()

    def rows(self, rows: DataFrame, name: str) -> Iterator[dict[str, Any]]:
        """`rows` on the driver, word by word."""
        order = [column for column in ("word", "sense", "facet", "year", "term") if column in rows.columns]
        return (row for batch in self.batches(rows, name, order) for row in batch.to_pylist())

    def write(self, rows: DataFrame, table: str, by: str | None, order: Sequence[str]) -> Files:
        """Write one sorted file for each value of `by`, so that partitioning leaves no trace."""
        folder = f"{self._draft.folder}/{table}" + ("" if by else f"-{WHOLE}")
        (
            rows.select(*SCHEMAS[table].names, (F.col(by) if by else F.lit(WHOLE)).alias("part"))
            .repartition("part")
            .sortWithinPartitions("part", *map(F.expr, order))
            .write.options(**_PARQUET)
            .partitionBy("part")
            .parquet((self._draft.root / folder).uri)
        )
        files: Files = defaultdict(list)
        for name in sorted((self._draft.root / folder).files()):
            if match := re.fullmatch(r"part=([^/]+)/part-[^/]*\.parquet", name):
                files[match[1]].append(f"{folder}/{name}")
        return files

    def results(
        self, keys: Mapping[str, str], counts: Mapping[str, Mapping[str, int]] | None = None, **tables: Files
    ) -> Results:
        """A result for each part in `keys`, with its files and how many rows they hold."""
        results = {}
        for part, key in keys.items():
            files = {table: written.get(part, []) for table, written in tables.items()}
            rows = {table: sum(map(self._row_count, names)) for table, names in files.items()}
            results[part] = Result(key, files, rows | dict((counts or {}).get(part, {})))
        return results

    def _row_count(self, name: str) -> int:
        with (self._draft.root / name).open() as file:
            return int(pq.read_metadata(file).num_rows)

    @cached_property
    def _local_log(self) -> Path:
        self._log.create().close()
        if self._log.is_local:
            return Path(self._log.address)
        # The JVM can append only to a local file, so a remote workspace gets its log at the end.
        local = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "spark.log")
        local.touch()
        self._cleanup.callback(_upload, local, self._log)
        return local


def _upload(path: Path, target: Location) -> None:
    with path.open("rb") as source, target.create() as copy:
        shutil.copyfileobj(source, copy)


def _watch(spark: SparkSession, stage: str, done: threading.Event) -> None:
    """One line that keeps changing on a terminal; in a log, a new line now and then."""
    terminal, started = sys.stderr.isatty(), time.monotonic()
    tracker = spark.sparkContext.statusTracker()
    while not done.wait(1 if terminal else 30):
        try:
            running = [info for id in tracker.getActiveStageIds() if (info := tracker.getStageInfo(id))]
        except (Py4JError, ConnectionError):  # the job itself reports a dead JVM
            break
        line = f"{stage}: {time.monotonic() - started:.0f} s"
        if running:
            finished, tasks = (
                sum(info.numCompletedTasks for info in running),
                sum(info.numTasks for info in running),
            )
            line += f", {finished} of {tasks} tasks"
        if terminal:
            print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)
        else:
            say(line)
    if terminal:
        print("\r\033[K", end="", file=sys.stderr, flush=True)


def _cause(detail: str) -> str:
    if "OutOfMemoryError" in detail:
        return "it ran out of memory. Give it more, as with --set spark.driver.memory=8g."
    causes = re.findall(r"^(?:Caused by: |: |\s*)[\w.]+(?:Error|Exception): (\S.*)$", detail, re.MULTILINE)
    return str(causes[-1])[:400] if causes else "its JVM stopped answering."
