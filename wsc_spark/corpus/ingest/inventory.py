"""The input files in order, beside what a workspace knows of them. It streams, since files can be millions."""

import heapq
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import groupby, islice
from operator import itemgetter
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from wsc_spark.common.grouping import Row
from wsc_spark.corpus.ingest.listing import Source
from wsc_spark.engine.workspace.manifest import fingerprint

_IN_MEMORY = 200_000  # files


class File(NamedTuple):
    source: str
    listed: Source | None  # None if it is gone
    known: Row | None  # its row of `sources`, or None if it is new
    unchanged: bool

    @property
    def years(self) -> list[int]:
        return self.known["years"] if self.known else []


class Inventory:
    def __init__(self, sources: Iterable[Source], cleanup: ExitStack) -> None:
        self._runs: list[IO[bytes]] = []
        found = iter(sources)
        while run := sorted(islice(found, _IN_MEMORY), key=_preference):
            self._runs.append(cleanup.enter_context(TemporaryFile()))  # noqa: SIM115
            for start in range(0, len(run), 1000):
                pickle.dump(run[start : start + 1000], self._runs[-1])
        self.count, stamps = 0, 0
        for source in self:
            self.count, stamps = self.count + 1, stamps + int(source.stamp, 16)
        self.key = fingerprint(stamps)

    def __iter__(self) -> Iterator[Source]:
        """Each file once: inputs may overlap, and links may lead to one file."""
        merged = heapq.merge(*map(_load_sources, self._runs), key=_preference)
        return (next(names) for _, names in groupby(merged, lambda source: source.source))

    def against(self, known: Iterable[Row], retried: Iterable[Row]) -> Iterator[File]:
        """`known` are the rows of `sources`. The files in `retried` count as changed. Both are in order."""
        streams: list[Iterable[tuple[str, int, Any]]] = [
            ((source.source, 0, source) for source in self),
            ((row["source"], 1, row) for row in known),
            ((row["source"], 2, row) for row in retried),
        ]
        for source, items in groupby(heapq.merge(*streams, key=itemgetter(0)), itemgetter(0)):
            found = {stream: item for _, stream, item in items}
            listed, row = found.get(0), found.get(1)
            yield File(source, listed, row, bool(listed and row and listed.stamp == row["stamp"]) and 2 not in found)


def _preference(source: Source) -> tuple[str, str, str]:
    return source.source, source.reason or "", source.name


def _load_sources(run: IO[bytes]) -> Iterator[Source]:
    place = 0
    with suppress(EOFError):
        while True:
            run.seek(place)  # another pass may be under way
            sources, place = pickle.load(run), run.tell()
            yield from sources
