"""Follow a stage's Spark jobs, and show how far they are."""

import threading

from py4j.protocol import Py4JError
from pyspark.sql import SparkSession

from wsc_spark.common.progress import Progress


class Watcher(threading.Thread):
    def __init__(self, spark: SparkSession, stage: str) -> None:
        super().__init__(daemon=True)
        self.progress = Progress(stage)
        self._tracker, self._done = spark.sparkContext.statusTracker(), threading.Event()

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self.join(5)
        self.progress.close()

    def run(self) -> None:
        while not self._done.wait(2):
            try:
                if self.progress.unit in ("", "tasks"):  # a stage that counts its own years or words says more
                    self._count_tasks()
            except (Py4JError, ConnectionError):  # the job itself reports a dead JVM
                return
            self.progress.show()

    def _count_tasks(self) -> None:
        running = [info for id in self._tracker.getActiveStageIds() if (info := self._tracker.getStageInfo(id))]
        finished, tasks = sum(info.numCompletedTasks for info in running), sum(info.numTasks for info in running)
        self.progress.update(finished, tasks, "tasks")
