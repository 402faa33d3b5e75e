"""One run on a workspace: its lease, its inputs and settings, and the version that it publishes."""

import time
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from wsc_spark.common.progress import say
from wsc_spark.corpus.ingest.listing import require_input
from wsc_spark.engine.runner import Runner
from wsc_spark.engine.spark.clusters import is_application_master, is_submitted
from wsc_spark.engine.stage import STAGES
from wsc_spark.engine.storage.variables import adopt_spark_settings
from wsc_spark.engine.workspace.clearing import clear
from wsc_spark.engine.workspace.lease import Lease
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import MANIFESTS, Manifest, next_number
from wsc_spark.engine.workspace.notes import summary_file, write_note
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.writer import Draft, is_scratch, new_run_id, require_folder
from wsc_spark.errors import UsageError
from wsc_spark.pipeline.differences import changes_since
from wsc_spark.pipeline.inputs import Inputs, resolve_inputs
from wsc_spark.pipeline.provenance import record_settings
from wsc_spark.pipeline.request import Request, changed_settings, kept_lines, settings_lines
from wsc_spark.settings import Settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def prepare_stores(request: Request, spark: "SparkSession | None" = None) -> None:
    """What spark-submit or a caller's session was given wins over the request's own settings."""
    theirs = dict(spark.sparkContext.getConf().getAll()) if spark else {}
    if is_submitted():
        from wsc_spark.engine.spark.session import submit_settings

        theirs |= submit_settings()
    adopt_spark_settings({**request.given, **theirs})


def prepare(request: Request, out: Location, spark: "SparkSession | None" = None) -> None:
    """What can be refused at once is, since set-up may take minutes."""
    prepare_stores(request, spark)
    if is_application_master():
        from wsc_spark.engine.spark.session import start_before_any_work

        start_before_any_work(request.settings({"preset": "default"}).spark)
    inputs = list(map(Location.of, request.inputs))
    for location in inputs:
        if not is_scratch(location.address):
            require_input(location)
    require_folder(out)
    if not request.inputs and not out.entry():
        raise UsageError(f"name the files or folders to read: {out} is no workspace yet.")


def plan(request: Request, draft: Draft) -> tuple[Inputs, Settings]:
    """Record in the draft what a run reads and with which settings, from what it was given and what stands."""
    before = draft.standing
    inputs = None if before or request.inputs else Inputs(dict.fromkeys(draft.manifest.inputs))
    if inputs and inputs.links:  # the first run was stopped, and this one repeats it
        before = draft.manifest
    else:
        inputs = resolve_inputs(request, Workspace(draft.root, before) if before else None)
    chosen = request.chosen(before)
    settings = request.settings(chosen)
    inputs.record(draft.manifest)
    record_settings(draft.manifest, chosen, settings)
    changed = changed_settings(draft.standing, draft.manifest) if draft.standing else {}
    for line in (*kept_lines(chosen, request.given), *settings_lines(changed)):
        say(line)
    return inputs, settings


class Outcome(NamedTuple):
    workspace: Workspace | None  # None if the run stopped short of publishing
    summary: dict[str, Any]


class Run:
    """It holds the workspace's lease from when it is entered."""

    def __init__(
        self,
        request: Request,
        out: Location,
        spark: "SparkSession | None" = None,
        adds_to_published: bool = False,
        run_id: str | None = None,
    ) -> None:
        """A run that `adds_to_published` reads no input, and leaves the workspace's settings as they are."""
        self.request, self.id = request, run_id or new_run_id()
        self.files: dict[str, Any] = {}  # how the input has changed
        self._out, self._spark, self._adds_to_published = out, spark, adds_to_published
        self._started = time.monotonic()

    def __enter__(self) -> "Run":
        prepare(self.request, self._out, self._spark)
        with ExitStack() as stack:
            lease = stack.enter_context(Lease(self._out, self.id))
            self.draft = Draft(self._out, self.id, lease.require, self.request.verify)
            if self._adds_to_published:  # the draft may be half way to another version
                self.manifest = replace(Workspace.open(self._out.address).manifest, run=self.id)
                self.settings = self.request.settings(self.request.chosen(self.manifest))
            else:
                self.manifest = self.draft.manifest
                self.inputs, self.settings = plan(self.request, self.draft)

            self.runner = Runner(self.draft, self.manifest, self.settings, self.settings.spark, self._spark)

            def clear_up() -> None:
                lease.require()
                clear(self._out, self.settings.workspace.keep_hours)

            clear_up()  # a dead run's files may be what fills the disk
            stack.callback(clear_up)
            stack.callback(self.runner.stop_spark)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def publish(self, manifest: Manifest) -> Outcome:
        """Make `manifest` the version that readers see, unless they see it already."""
        root, before = self.draft.root, self.draft.published
        is_unchanged = manifest == before and self.draft.is_published_newest
        manifest.number = before.number if before and is_unchanged else next_number(root / MANIFESTS)
        if not self._adds_to_published:
            self.draft.stand(manifest.number)
        if before and is_unchanged:
            return Outcome(Workspace(root, before), self.summary("unchanged", before))
        summary = self.summary("updated", manifest) | changes_since(before, Workspace(root, manifest))
        write_note(summary_file(root, self.id), summary)
        return Outcome(self.draft.publish(manifest), summary)

    def stop_short(self) -> Outcome:
        """End a run that was asked to go only so far. The next goes on with its inputs and settings."""
        published = self.draft.published
        self.draft.stand(published.number if published else 0)
        changes = changes_since(published, Workspace(self.draft.root, self.manifest), with_findings=False)
        return Outcome(None, self.summary("partial", published) | changes)

    def summary(self, status: str, shown: Manifest | None) -> dict[str, Any]:
        made, years = shown or Manifest(), list(map(int, self.manifest.results("ingest")))
        return {
            "status": status,
            "run": self.id,
            "workspace": self._out.address,
            "version": made.number or None,
            "seconds": round(time.monotonic() - self._started, 2),
            "files": self.files,
            "years": {"added": [] if self.draft.published else years, "removed": []},
            "settings": {},
            "stages": self.runner.summaries,
            "totals": {count: made.total(name, count) for name, stage in STAGES.items() for count in stage.reported}
            | {"skipped": made.total("sources", "left_out"), "bad": made.total("sources", "bad")},
        }
