"""Spark's daemon for Python workers, with the heavy imports done once, before it forks them."""

import gc
import zipimport
from importlib import import_module

from pyspark.daemon import manager

_HEAVY = (
    "pandas",
    "pyarrow.acero",
    "wsc_spark.corpus.measure.step",
    "wsc_spark.lists.extract.step",
    "wsc_spark.senses.uses.find_step",
)

if __name__ == "__main__":
    for module in _HEAVY:
        import_module(module)
    # A worker would read the index of each of Spark's archives again, many times over, for every task.
    zipimport.zipimporter.invalidate_caches = lambda _: None  # type: ignore[method-assign, assignment]
    gc.freeze()
    gc.set_threshold(50_000)  # workers make many lists and tuples, and few cycles
    manager()
