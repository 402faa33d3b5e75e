"""Find a workspace's files that are missing or damaged, without reading all that it holds."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq

from wsc_spark.common.progress import counted
from wsc_spark.engine.workspace.location import Location

DATA = "data"
MISSING = "it is missing"


class Inspection:
    """Every file's footer is read, which shows one that was cut short. On an object store, none can be.

    A file that has changed since the time `listed` is read whole, against its pages' checksums.
    """

    def __init__(self, root: Location, listed: float) -> None:
        self._root, self._listed = root, listed
        self._modified = {f"{DATA}/{name}": time for name, time in (root / DATA).times_of_files()}
        self._known: dict[str, str | None] = {}

    def faults(self, names: Iterable[str]) -> dict[str, str]:
        """What is wrong with those of these files that are not sound."""
        names = list(names)
        unknown = [name for name in names if name not in self._known]
        if unknown:
            with ThreadPoolExecutor(1 if self._root.is_local else 16) as threads:
                self._known.update(zip(unknown, threads.map(self._fault, unknown), strict=True))
        return {name: fault for name in names if (fault := self._known[name])}

    def _fault(self, name: str) -> str | None:
        if name not in self._modified:
            return MISSING
        if self._root.is_on_object_store and self._modified[name] <= self._listed:
            return None
        with (self._root / name).open() as stream:
            try:
                file = pq.ParquetFile(stream, pre_buffer=False, page_checksum_verification=True)
            except (OSError, pa.ArrowException, UnicodeError):
                return "it is cut short, or is no Parquet file"
            try:
                for group in range(file.num_row_groups) if self._modified[name] > self._listed else ():
                    file.read_row_group(group, use_threads=False).validate(full=True)
            except (OSError, pa.ArrowException, UnicodeError):
                return "its content is corrupt"
        return None


def fault_lines(faults: Mapping[str, str]) -> Iterator[str]:
    if faults:
        yield f"Missing or damaged: {counted(len(faults), 'file')}, which `wsc run` remakes"
        yield from (f"  {name}: {fault}" for name, fault in islice(faults.items(), 20))
