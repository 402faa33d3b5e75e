"""Share the driver's work among its cores."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

from wsc_spark.common.garbage import rare_collections
from wsc_spark.common.progress import with_progress
from wsc_spark.common.sharing import bundles

Item = TypeVar("Item")
Made = TypeVar("Made")
_MOST_PROCESSES = 8  # each takes some hundred megabytes


def map_batches(stage: str, task: Callable[[list[Item]], Made], sizes: Mapping[Item, int], most: int) -> Iterator[Made]:
    """What `task` makes of each batch of the words or years, in order. A batch's `sizes` add up to about `most`."""
    batches = bundles(sizes, most)
    processes = min(cpu_count(), _MOST_PROCESSES, max(1, len(batches) // 2))  # a process takes a second to start
    jobs = (delayed(_do_batch)(task, batch) for batch in batches)
    made: Iterator[Made] = Parallel(processes, return_as="generator")(jobs)
    return with_progress(stage, made, len(batches))


def _do_batch(task: Callable[[list[Item]], Made], batch: list[Item]) -> Made:
    with rare_collections():
        return task(batch)
