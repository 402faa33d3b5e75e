"""Spark's side of a run: a session that starts when first needed, and tables to and from the workspace."""

import re
import shutil
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
from py4j.protocol import Py4JError
from pyspark import RDD, Broadcast
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.common.secrets import handed_over, redact_log, redact_secrets
from wsc_spark.common.sharing import bundles
from wsc_spark.engine.spark.clusters import cores_to_plan_for
from wsc_spark.engine.spark.session import callers_session, start_spark
from wsc_spark.engine.spark.suitability import require_suitable
from wsc_spark.engine.spark.watching import Watcher
from wsc_spark.engine.storage.variables import for_executors
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.reader import select_columns
from wsc_spark.engine.workspace.store import Store, Written
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.engine.workspace.writer import LOGS
from wsc_spark.errors import NoSpaceError, SparkError, is_no_space

Item = TypeVar("Item")
_TASK_FILES = 16
_JOB_NAME = "spark.job.description"
_UNSHARED = (
    "an executor cannot find a file of the workspace. A plain path is on each machine's own disk, so it must be a "
    "shared one. For HDFS, write hdfs:///folder."
)
WRITTEN = pa.schema(
    dict.fromkeys(("table", "part", "name"), pa.string()) | {"rows": pa.int64(), "word_range": pa.list_(pa.string())}
)


class Engine:
    def __init__(
        self,
        store: Store,
        run_id: str,
        settings: Mapping[str, str],
        spark: SparkSession | None = None,
        inputs: Iterable[str] = (),
    ) -> None:
        """`inputs` are the addresses that tasks will read besides the workspace."""
        self._store, self._settings, self._given = store, settings, spark
        self._stores = {location.store for location in (store.root, *map(Location, inputs))}
        self._log = store.root / LOGS / f"{run_id}.log"
        self._cleanup = ExitStack()
        self._made: dict[object, Any] = {}

    def close(self) -> None:
        self._cleanup.close()

    @cached_property
    def spark(self) -> SparkSession:
        """The caller's session if there is one; else our own, which `close` stops."""
        spark = self._given or callers_session()
        if not spark:
            spark = start_spark(self._local_log, self._settings)
            self._cleanup.callback(_quietly, spark.stop)
        require_suitable(spark)
        secrets = ExitStack()
        secrets.enter_context(handed_over(spark.sparkContext, self._settings, for_executors(self._stores)))
        self._cleanup.callback(_quietly, secrets.close)
        return spark

    @property
    def cores(self) -> int:
        context = self.spark.sparkContext
        return cores_to_plan_for(dict(context.getConf().getAll()), context.defaultParallelism)

    def once(self, make: Callable[[SparkSession], Item]) -> Item:
        """What `make` builds in the session, the same for every stage that asks."""
        if make not in self._made:
            self._made[make] = make(self.spark)
        made: Item = self._made[make]
        return made

    def shared(self, load: Callable[[], Item]) -> Broadcast[Item]:
        """What `load` gives, sent to the executors once for all stages."""
        if load not in self._made:
            self._made[load] = self.share(load())
        shared: Broadcast[Item] = self._made[load]
        return shared

    def share(self, value: Item) -> Broadcast[Item]:
        shared = self.spark.sparkContext.broadcast(value)
        self._cleanup.callback(_quietly, shared.destroy)
        return shared

    def spread(self, items: Sequence[Item]) -> "RDD[Item]":
        """Each item in a task of its own."""
        return self.spark.sparkContext.parallelize(items, max(len(items), 1))

    @contextmanager
    def job(self, stage: str) -> Iterator[None]:
        """Show the progress of a stage's Spark jobs, and turn their failure into a plain message."""
        try:
            self.watcher = Watcher(self.spark, stage)
            with self.watcher, self.naming_jobs(stage):
                yield
        except (Py4JError, PySparkException, ConnectionError) as error:
            detail = redact_secrets(traceback.format_exc(), self._settings)
            with suppress(OSError), self._local_log.open("a", encoding="utf-8") as log:
                log.write(detail)
            if is_no_space(detail):
                raise NoSpaceError from error
            cause = _UNSHARED if ": it is gone." in detail and self._needs_a_shared_disk else _cause(detail)
            raise SparkError(f"Spark failed in {stage}: {cause}\nIts log is {self._log}") from error

    @contextmanager
    def naming_jobs(self, stage: str) -> Iterator[None]:
        """In Spark's pages and event log. A name holds for one thread."""
        context = self.spark.sparkContext
        before = context.getLocalProperty(_JOB_NAME)
        context.setLocalProperty(_JOB_NAME, stage)
        try:
            yield
        finally:
            _quietly(context.setLocalProperty, _JOB_NAME, before)

    @property
    def _needs_a_shared_disk(self) -> bool:
        return self._store.root.is_local and not str(self.spark.sparkContext.master).startswith("local")

    def read(self, table: str, files: Iterable[str], columns: Sequence[str] | None = None) -> DataFrame:
        store, schema = self._store, select_columns(SCHEMAS[table], columns)
        tasks = bundles(dict.fromkeys(files, 1), _TASK_FILES, self.cores)
        return self.frame(tasks, lambda names: store.batches(names, schema), schema)

    def frame(
        self, items: Sequence[Item], make: Callable[[Item], Iterable[pa.RecordBatch]], schema: pa.Schema
    ) -> DataFrame:
        """The rows that `make` gives for each item, in a task of its own.

        The JVM opens no file of the workspace, so it needs no connector to a store and no login.
        """

        def make_rows(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            return (rows for batch in batches for number in batch["id"].to_pylist() for rows in make(items[number]))

        numbers: Any = self.spark.range(len(items), numPartitions=max(len(items), 1))._jdf.toDF()
        # Spark would take the rows to be as few as the numbers, and broadcast them. Of an RDD it assumes nothing.
        unsized = DataFrame(numbers.sparkSession().createDataFrame(numbers.rdd(), numbers.schema()), self.spark)
        return unsized.mapInArrow(make_rows, from_arrow_schema(schema))

    def write(self, rows: DataFrame, table: str, by: str, order: Sequence[str]) -> list[Written]:
        """Write one sorted file for each value of `by`, so that partitioning leaves no trace."""
        store = self._store

        def write(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            for file in store.write_by(table, by, batches):
                yield pa.RecordBatch.from_pylist([file._asdict()], WRITTEN)

        ordered = rows.select(*SCHEMAS[table].names).repartition(by).sortWithinPartitions(by, *order)
        files = ordered.mapInArrow(write, from_arrow_schema(WRITTEN))
        return [Written(*row) for row in files.collect()]

    @cached_property
    def _local_log(self) -> Path:
        self._log.create().close()
        local = Path(self._log.address)
        if not self._log.is_local:  # the JVM can append only to a local file, so this is sent at the end
            local = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "spark.log")
            local.touch()
            self._cleanup.callback(_upload, local, self._log)
        self._cleanup.callback(_redact, local, self._settings)
        return local


def _redact(log: Path, settings: Mapping[str, str]) -> None:
    with suppress(OSError):
        redact_log(log, settings)


def _quietly(undo: Callable[..., object], *arguments: object) -> None:
    with suppress(Py4JError, ConnectionError):  # a dead JVM holds nothing
        undo(*arguments)


def _upload(path: Path, target: Location) -> None:
    with path.open("rb") as source, target.create() as copy:
        shutil.copyfileobj(source, copy)


def _cause(detail: str) -> str:
    if "OutOfMemoryError" in detail:
        return "it ran out of memory. Give it more, as with --set spark.driver.memory=8g."
    causes = re.findall(r"^(?:Caused by: |: |\s*)[\w.]+(?:Error|Exception): (\S.*)$", detail, re.MULTILINE)
    return str(causes[-1])[:400] if causes else "its JVM stopped answering."
