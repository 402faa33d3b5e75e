"""What the steps of one run share."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wsc_spark import __version__
from wsc_spark.pipeline.keys import Keys
from wsc_spark.progress import counted, say
from wsc_spark.settings import Settings
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Results
from wsc_spark.workspace.writer import Draft

if TYPE_CHECKING:
    from wsc_spark.pipeline.engine import Engine


class Run:
    def __init__(self, inputs: Sequence[Location], out: Location, preset: str, settings: Settings) -> None:
        self.inputs = inputs
        self.settings = settings
        self.draft = Draft(out)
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

        self._engine = self._engine or Engine(self.draft, self.settings.spark)
        return self._engine

    def stop_spark(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def update(self, stage: str, keys: Keys, make: Callable[[Keys], Results]) -> None:
        """Bring a stage up to date: `make` gets the keys of the parts that are not."""
        results = self.draft.current(stage, keys)
        if missing := {part: key for part, key in keys.items() if part not in results}:
            if WHOLE not in keys:
                parts = counted(len(keys), "year" if stage in ("measure", "extract") else "slice")
                say(f"{stage}: {len(missing):,} of {parts} to do")
            with self.timed(stage):
                self.draft.finish(**{stage: results | make(missing)})
        else:
            self.draft.finish(**{stage: results})
            say(f"{stage}: up to date")

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started = time.monotonic()
        yield
        made = [counted(self.manifest.total(stage, count), noun) for count, noun in _REPORTED[stage].items()]
        say(f"{stage}: {' and '.join(made)} ({time.monotonic() - started:.0f} s)")


_REPORTED = {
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
