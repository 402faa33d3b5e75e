"""What a run would do, and why. Nothing is written, and no Spark is started."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from wsc_spark.corpus.ingest.changes import InputChanges
from wsc_spark.engine.stage import Stage, wanted_stages
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.writer import Draft, new_run_id
from wsc_spark.pipeline.provenance import record_resources
from wsc_spark.pipeline.request import Request
from wsc_spark.pipeline.run import plan, prepare
from wsc_spark.pipeline.stages import INGEST
from wsc_spark.settings import flatten_settings


def dry_run(request: Request, out: Location, skip_bad: bool, until: str | None) -> dict[str, Any]:
    prepare(request, out)
    draft = Draft(out, new_run_id(), verify=request.verify)
    before, manifest = draft.published or Manifest(), draft.manifest
    plan(request, draft)
    record_resources(manifest, wanted_stages(manifest))
    with ExitStack() as cleanup:
        changes = InputChanges(draft, skip_bad, cleanup)
        files = changes.summary()

    due: dict[str, dict[str, Any]] = {}
    for stage in wanted_stages(manifest, until):
        why = list(_reasons_of_its_own(stage, before, manifest))
        if stage is INGEST:
            if changes:
                why = why or [f"files {kind}: {count:,}" for kind, count in changes.counts.items()]
                years = list(map(str, sorted(changes.outdated)))
                due[stage.name] = {"parts": years, "why": why or ["its files are missing or damaged"]}
        elif due_earlier := [name for name in stage.reads_in(manifest) if name in due]:
            why = why or [f"where {' or '.join(due_earlier)} comes out differently"]
            due[stage.name] = {"parts": None, "why": why}
        else:
            keys = stage.keys(manifest)
            manifest.stages[stage.name] = current = draft.current(stage.name, keys)
            if parts := [part for part in keys if part not in current]:
                why = why or ["it is not made yet, or its files are missing or damaged"]
                due[stage.name] = {"parts": parts if stage.part else None, "why": why}
    return {"status": "dry run", "workspace": out.address, "files": files, "stages": due}


def _reasons_of_its_own(stage: Stage, before: Manifest, now: Manifest) -> Iterator[str]:
    if not before.results(stage.name):
        return
    old_settings = dict(flatten_settings(stage.settings_in(before)))
    for name, value in flatten_settings(stage.settings_in(now)):
        if old_settings.get(name, value) != value:
            yield f"{name} was {old_settings[name]} and is {value}"
    if before.stage_versions.get(stage.name) != stage.version:
        yield "this release makes it differently"
        return
    for name in stage.resources_in(now):
        if before.resources.get(name, now.resources[name]) != now.resources[name]:
            yield f"the {name} has changed"
