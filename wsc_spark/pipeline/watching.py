"""The progress of a stage on Spark: one line that keeps changing on a terminal; in a log, a new line now and then."""

import sys
import threading
import time

from py4j.protocol import Py4JError
from pyspark.sql import SparkSession

from wsc_spark.progress import say


class Watcher(threading.Thread):
    def __init__(self, spark: SparkSession, stage: str) -> None:
        super().__init__(daemon=True)
        self.years = ""  # how many are done, in a stage that goes year by year
        self._tracker, self._stage, self._done = spark.sparkContext.statusTracker(), stage, threading.Event()

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self.join(5)

    def run(self) -> None:
        terminal, started = sys.stderr.isatty(), time.monotonic()
        while not self._done.wait(1 if terminal else 30):
            try:
                line = f"{self._stage}: {time.monotonic() - started:.0f} s{self.years or self._tasks()}"
            except (Py4JError, ConnectionError):  # the job itself reports a dead JVM
                break
            if terminal:
                print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)
            else:
                say(line)
        if terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def _tasks(self) -> str:
        running = [info for id in self._tracker.getActiveStageIds() if (info := self._tracker.getStageInfo(id))]
        finished, tasks = sum(info.numCompletedTasks for info in running), sum(info.numTasks for info in running)
        return f", {finished} of {tasks} tasks" if running else ""
