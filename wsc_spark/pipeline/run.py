"""What the steps of one run share."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wsc_spark import __version__
from wsc_spark.pipeline.bundles import bundles
from wsc_spark.pipeline.keys import Keys
from wsc_spark.progress import counted, say
from wsc_spark.settings import Settings
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Results
from wsc_spark.workspace.writer import Draft, new_run_id

if TYPE_CHECKING:
    from wsc_spark.pipeline.engine import Engine

_WAVE_WORDS = 6_000_000  # for each core: some seconds' work, which is what a killed run loses


class Run:
    def __init__(self, inputs: Sequence[Location], out: Location, preset: str, settings: Settings) -> None:
        self.inputs = inputs
        self.settings = settings
        self.id = new_run_id()
        self.seconds: dict[str, float] = {}  # by stage
        self.draft = Draft(out, self.id)
        self.manifest = self.draft.manifest
        self.manifest.release, self.manifest.preset = __version__, preset
        self.manifest.inputs = [location.address for location in inputs]
        # Spark's settings change no table, and may hold credentials.
        self.manifest.settings = settings.model_dump(mode="json", exclude={"spark"})
        self._engine: Engine | None = None

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.stop_spark()
        finally:
            self.draft.clear_scratch()

    @property
    def engine(self) -> "Engine":
        from wsc_spark.pipeline.engine import Engine  # a run with nothing to do need not load PySpark

        if not self._engine:
            self._engine = Engine(self.draft.store, self.id, self.settings.spark)
        return self._engine

    def stop_spark(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def update(self, stage: str, keys: Keys, make: Callable[[Keys], Iterable[Results]]) -> None:
        """Bring a stage up to date. `make` gets the keys of the parts that are not, and what it yields is saved."""
        results = self.draft.current(stage, keys)
        if missing := {part: key for part, key in keys.items() if part not in results}:
            if WHOLE not in keys:
                parts = counted(len(keys), "year" if stage in ("measure", "extract") else "slice")
                say(f"{stage}: {len(missing):,} of {parts} to do")
            with self.timed(stage):
                for made in make(missing):
                    results |= made
                    self.draft.finish(**{stage: results})
        else:
            self.draft.finish(**{stage: results})
            say(f"{stage}: up to date")

    def in_waves(self, keys: Keys, words: Mapping[str, int], make: Callable[[Keys], Results]) -> Iterator[Results]:
        """Make some years at a time. Two waves are under way at once, so that the end of one leaves no core idle."""
        waves = bundles(words, _WAVE_WORDS * self.engine.cores)
        threads = ThreadPoolExecutor(2)
        try:
            for done in as_completed([threads.submit(make, {part: keys[part] for part in wave}) for wave in waves]):
                yield done.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started = time.monotonic()
        yield
        self.seconds[stage] = round(time.monotonic() - started, 2)
        if made := [counted(self.manifest.total(stage, count), noun) for count, noun in _REPORTED[stage].items()]:
            say(f"{stage}: {' and '.join(made)} ({self.seconds[stage]:.0f} s)")


_REPORTED: dict[str, dict[str, str]] = {
    "list": {},
    "ingest": {"documents": "document", "words": "word"},
    "measure": {"years": "year"},
    "extract": {"lists": "list"},
    "sift": {"evidence": "kept list"},
    "graph": {"edges": "edge"},
    "cluster": {"clusters": "cluster"},
    "slices": {"slices": "slice"},
    "pool": {"neighbours": "pair"},
    "track": {"units": "unit", "paths": "path"},
    "attest": {"attestations": "attestation"},
    "events": {"events": "event"},
}
