"""What the steps of one run share."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from wsc_spark.errors import WorkspaceError
from wsc_spark.ingest.listing import require_input
from wsc_spark.pipeline.bundles import bundles
from wsc_spark.pipeline.differences import differences
from wsc_spark.pipeline.keys import Keys
from wsc_spark.pipeline.provenance import record_settings
from wsc_spark.progress import counted, say
from wsc_spark.runtime.object_store import share_s3_settings
from wsc_spark.settings import Settings
from wsc_spark.workspace.clearing import clear
from wsc_spark.workspace.lease import Lease
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Manifest, Results, next_number
from wsc_spark.workspace.notes import summary_file, write_note
from wsc_spark.workspace.reader import MANIFESTS, Workspace
from wsc_spark.workspace.writer import Draft, new_run_id, require_folder

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from wsc_spark.pipeline.engine import Engine

_WAVE_WORDS = 6_000_000  # for each core: some seconds' work, which is what a killed run loses


def prepared(settings: Settings, inputs: Sequence[Location], out: Location) -> Settings:
    """`settings` with what S3 needs. The inputs are looked for now, since set-up may take minutes."""
    if any(location.is_s3 for location in (*inputs, out)):
        settings = settings.model_copy(update={"spark": share_s3_settings(settings.spark)})
    for location in inputs:
        require_input(location)
    return settings


class Outcome(NamedTuple):
    workspace: Workspace | None  # None if the run stopped short of publishing
    summary: dict[str, Any]


class Run:
    """It holds the workspace's lease from when it is entered. With no inputs, it adds to the published version."""

    def __init__(
        self,
        inputs: Sequence[Location],
        out: Location,
        preset: str,
        settings: Settings,
        spark: "SparkSession | None" = None,
    ) -> None:
        self._spark = spark
        self.inputs, self.settings, self.id = inputs, settings, new_run_id()
        self.files: dict[str, Any] = {}  # how the input has changed
        self.stages: dict[str, dict[str, Any]] = {}  # the work done
        self._out, self._preset, self._started = out, preset, time.monotonic()
        self._engine: Engine | None = None

    def __enter__(self) -> "Run":
        require_folder(self._out)
        with ExitStack() as stack:
            lease = stack.enter_context(Lease(self._out, self.id))

            def clear_up() -> None:
                lease.require()
                clear(self._out, self.settings.workspace.keep_hours)

            clear_up()  # a dead run's files may be what fills the disk
            self.draft = Draft(self._out, self.id, lease.require)
            self.manifest = self.draft.manifest
            if self.inputs:
                record_settings(self.manifest, self.inputs, self._preset, self.settings)
            else:  # the draft may be half way to another
                self.manifest = replace(Workspace.open(self._out.address).manifest, run=self.id)
            stack.callback(clear_up)
            stack.callback(self.stop_spark)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def publish(self, manifest: Manifest) -> Outcome:
        """Make `manifest` the version that readers see, unless they see it already."""
        root, before = self.draft.root, self.draft.published
        if before and manifest == before:
            return Outcome(Workspace(root, before), self.summary("unchanged", before))
        manifest.number = next_number(root / MANIFESTS)
        summary = self.summary("updated", manifest)
        if before and before.has("events") and before.files("events") != manifest.files("events"):
            with suppress(WorkspaceError):  # the run may be mending a workspace that has lost files
                changes = differences(Workspace(root, before), Workspace(root, manifest))
                summary |= {"previous_version": before.number} | changes
        write_note(summary_file(root, self.id), summary)
        return Outcome(self.draft.publish(manifest), summary)

    def summary(self, status: str, shown: Manifest | None) -> dict[str, Any]:
        made = shown or Manifest()
        return {
            "status": status,
            "run": self.id,
            "workspace": self._out.address,
            "version": made.number or None,
            "seconds": round(time.monotonic() - self._started, 2),
            "files": self.files,
            "stages": self.stages,
            "totals": {count: made.total(stage, count) for stage, own in _REPORTED.items() for count in own}
            | {"skipped": made.total("sources", "skipped"), "bad": made.total("sources", "bad")},
        }

    @property
    def workspace(self) -> Workspace:
        """The version being made, in a form that other processes can be given."""
        return Workspace(self.draft.root, self.manifest)

    @property
    def engine(self) -> "Engine":
        from wsc_spark.pipeline.engine import Engine  # a run with nothing to do need not load PySpark

        if not self._engine:
            self._engine = Engine(self.draft.store, self.id, self.settings.spark, self._spark)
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
                parts = counted(len(keys), "year" if stage in ("measure", "extract", "find") else "slice")
                say(f"{stage}: {len(missing):,} of {parts} to do")
                self.stages[stage] = {"parts": list(missing)}
            with self.timed(stage):
                for made in make(missing):
                    results |= made
                    self._save(stage, results)
        else:
            self._save(stage, results)
            say(f"{stage}: up to date")

    def _save(self, stage: str, results: Results) -> None:
        self.draft.finish(**{stage: results})
        self.manifest.stages[stage] = self.draft.manifest.stages[stage]

    def in_waves(self, keys: Keys, words: Mapping[str, int], make: Callable[[Keys], Results]) -> Iterator[Results]:
        """Make some years at a time. Two waves are under way at once, so that the end of one leaves no core idle."""
        waves = bundles(words, _WAVE_WORDS * self.engine.cores)
        threads, years = ThreadPoolExecutor(2), 0
        try:
            for done in as_completed([threads.submit(make, {part: keys[part] for part in wave}) for wave in waves]):
                yield done.result()
                years += len(done.result())
                self.engine.watcher.years = f", {years} of {len(keys)} years"
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started, work = time.monotonic(), self.stages.setdefault(stage, {})
        yield
        work["seconds"] = round(time.monotonic() - started, 2)
        if made := [counted(self.manifest.total(stage, count), noun) for count, noun in _REPORTED[stage].items()]:
            say(f"{stage}: {' and '.join(made)} ({work['seconds']:.0f} s)")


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
    "find": {},
    "trace": {"traced_senses": "sense"},
}
