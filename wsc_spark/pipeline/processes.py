"""Share the driver's word-by-word work among its cores."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

from wsc_spark.pipeline.bundles import bundles

Made = TypeVar("Made")
_MOST_PROCESSES = 8  # each takes some hundred megabytes


def by_words(task: Callable[[list[str]], Made], sizes: Mapping[str, int], most: int) -> Iterator[Made]:
    """What `task` makes of runs of the words, in order. A run's sizes add up to about `most`: a second or two."""
    shares = bundles(sizes, most)
    processes = min(cpu_count(), _MOST_PROCESSES, max(1, len(shares) // 2))  # a process takes a second to start
    made: Iterator[Made] = Parallel(processes, return_as="generator")(map(delayed(task), shares))
    return made
