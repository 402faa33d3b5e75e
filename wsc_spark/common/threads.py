"""Read files on all cores. Arrow and NumPy let go of Python's lock while they work."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Made = TypeVar("Made")


def in_threads(make: Callable[[Item], Made], items: Iterable[Item]) -> Iterator[Made]:
    """In order. An executor's own `map` would take all the items at once, and hold all that is made of them.

    >>> list(in_threads(len, ["iron", "tin"]))
    [4, 3]
    """
    under_way = deque[Future[Made]]()
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        for item in items:
            under_way.append(threads.submit(make, item))
            if len(under_way) > 4 * pa.cpu_count():
                yield under_way.popleft().result()
        yield from (made.result() for made in under_way)
