"""Share the driver's word-by-word work among its cores."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

from wsc_spark.common.progress import with_progress
from wsc_spark.common.sharing import bundles

Made = TypeVar("Made")
_MOST_PROCESSES = 8  # each takes some hundred megabytes


def map_words(stage: str, task: Callable[[list[str]], Made], sizes: Mapping[str, int], most: int) -> Iterator[Made]:
    """What `task` makes of each batch of the words, in order. A batch's `sizes` add up to about `most`."""
    batches = bundles(sizes, most)
    processes = min(cpu_count(), _MOST_PROCESSES, max(1, len(batches) // 2))  # a process takes a second to start
    made: Iterator[Made] = Parallel(processes, return_as="generator")(map(delayed(task), batches))
    return with_progress(stage, made, len(batches))
