"""Bring a draft's stages up to date, one after another."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from wsc_spark.common.progress import counted, say
from wsc_spark.engine.stage import Stage
from wsc_spark.engine.work import Work, held_name
from wsc_spark.engine.workspace.manifest import Manifest, Results
from wsc_spark.engine.workspace.writer import Draft
from wsc_spark.settings import Settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from wsc_spark.engine.spark.jobs import Engine


class Runner:
    def __init__(
        self,
        draft: Draft,
        manifest: Manifest,
        settings: Settings,
        spark_settings: Mapping[str, str],
        session: "SparkSession | None" = None,
    ) -> None:
        """`manifest` is the version being made. `session` is the caller's, if there is one."""
        self._draft, self._manifest, self._settings = draft, manifest, settings
        self._spark_settings, self._session = spark_settings, session
        self._engine: Engine | None = None
        self.summaries: dict[str, dict[str, Any]] = {}  # of the stages that did work

    def engine(self) -> "Engine":
        from wsc_spark.engine.spark.jobs import Engine  # a run with nothing to do need not load PySpark

        if not self._engine:
            store, manifest = self._draft.store, self._manifest
            self._engine = Engine(store, manifest.run, self._spark_settings, self._session, manifest.inputs)
        return self._engine

    def stop_spark(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def update(self, stages: Sequence[Stage]) -> None:
        for number, stage in enumerate(stages):
            if not any(later.uses_spark for later in stages[number:]):
                self.stop_spark()  # what is left would hold a cluster idle
            self._update(stage)

    @contextmanager
    def working_on(self, stage: Stage) -> Iterator[Work]:
        """Time a stage, turn Spark's failures into plain messages, and say what was made."""
        started = time.monotonic()
        with ExitStack() as job:

            @cache
            def engine() -> "Engine":
                job.enter_context(self.engine().job(stage.name))
                return self.engine()

            work = Work(stage.name, self._draft, self._manifest, self._settings, engine)
            self.summaries[stage.name] = work.summary
            yield work
        seconds = work.summary["seconds"] = round(time.monotonic() - started, 2)
        if made := [counted(self._manifest.total(stage.name, count), noun) for count, noun in stage.reported.items()]:
            say(f"{stage.name}: {' and '.join(made)} ({seconds:.0f} s)")

    def save(self, **stages: Results) -> None:
        """In one draft, and in place of whatever these stages held."""
        for name in stages:
            self._draft.manifest.stages.pop(held_name(name), None)
        self._draft.finish(**stages)
        self._manifest.stages |= {name: self._draft.manifest.stages[name] for name in stages}

    def _update(self, stage: Stage) -> None:
        assert stage.make, "the stage that reads the input is run by its own code"
        keys = stage.keys(self._manifest)
        results = self._draft.current(stage.name, keys)
        missing = {part: key for part, key in keys.items() if part not in results}
        if not missing:
            self.save(**{stage.name: results})
            say(f"{stage.name}: up to date")
            return
        if stage.part:
            say(f"{stage.name}: {len(missing):,} of {counted(len(keys), stage.part)} to do")
        with self.working_on(stage) as work:
            work.summary |= {"parts": list(missing)} if stage.part else {}
            for made in stage.make(work, missing):
                results |= made
                self.save(**{stage.name: results})
