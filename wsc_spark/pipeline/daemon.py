"""Spark's daemon for Python workers, with the heavy imports done once, before it forks them."""

import gc
import zipimport
from collections.abc import Callable
from importlib import import_module
from socket import socket

from pyspark import daemon

from wsc_spark.common.garbage import rare_collections

_HEAVY = (
    "pandas",
    "pyarrow.acero",
    "wsc_spark.corpus.measure.step",
    "wsc_spark.lists.extract.step",
    "wsc_spark.senses.uses.find_step",
)
_run_task: Callable[[socket, bool], int] = daemon.worker


@rare_collections()
def run_task(connection: socket, is_authenticated: bool) -> int:
    """Spark collects garbage after each task. What outlives one is frozen, or that would walk the lexicon each time."""
    code = _run_task(connection, is_authenticated)
    gc.collect()
    gc.freeze()
    return code


if __name__ == "__main__":
    for module in _HEAVY:
        import_module(module)
    # A worker would read the index of each of Spark's archives again, many times over, for every task.
    zipimport.zipimporter.invalidate_caches = lambda _: None  # type: ignore[method-assign, assignment]
    gc.freeze()
    daemon.worker = run_task
    daemon.manager()
