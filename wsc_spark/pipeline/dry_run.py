"""What a run would do, and why. Nothing is written, and no Spark is started."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from wsc_spark.pipeline import keys
from wsc_spark.pipeline.input_changes import InputChanges
from wsc_spark.pipeline.provenance import record_resources
from wsc_spark.pipeline.request import Request
from wsc_spark.pipeline.run import plan, prepare
from wsc_spark.pipeline.stages import wanted_stages
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Manifest
from wsc_spark.workspace.writer import Draft, new_run_id


def dry_run(request: Request, out: Location, skip_bad: bool, until: str) -> dict[str, Any]:
    prepare(request, out)
    draft = Draft(out, new_run_id(), verify=request.verify)
    before = draft.published or Manifest()
    _, settings = plan(request, draft)
    record_resources(draft.manifest, settings)
    with ExitStack() as cleanup:
        changes = InputChanges(draft, skip_bad, cleanup)
        files = changes.summary()
    stages: dict[str, dict[str, Any]] = {}
    for stage in wanted_stages(draft.manifest, until):
        why = list(_own_changes(stage, before, draft.manifest))
        if stage == "ingest":
            if changes:
                why += [f"files {kind}: {count:,}" for kind, count in changes.counts.items() if not why]
                stages[stage] = {
                    "parts": list(map(str, sorted(changes.outdated))),
                    "why": why or ["its files are missing or damaged"],
                }
        elif after := [other for other in keys.reads(stage, draft.manifest) if other in stages]:
            stages[stage] = {"parts": None, "why": why or [f"where {' or '.join(after)} comes out differently"]}
        else:
            wanted = keys.stage_keys(stage, draft.manifest)
            draft.manifest.stages[stage] = current = draft.current(stage, wanted)
            if parts := [part for part in wanted if part not in current]:
                why = why or ["it is not made yet, or its files are missing or damaged"]
                stages[stage] = {"parts": None if WHOLE in wanted else parts, "why": why}
    return {"status": "dry run", "workspace": out.address, "files": files, "stages": stages}


def _own_changes(stage: str, before: Manifest, now: Manifest) -> Iterator[str]:
    if not before.results(stage):
        return
    for section in ("ingest", "select", "ocr") if stage == "ingest" else (stage,):
        for name, value in now.settings.get(section, {}).items():
            if (old := before.settings.get(section, {}).get(name, value)) != value:
                yield f"{section}.{name} was {old} and is {value}"
    if before.stage_versions.get(stage) != now.stage_versions[stage]:
        yield "this release makes it differently"
    elif stage in ("ingest", "measure", "extract"):
        names = ("lexicon", "dictionary") if stage == "ingest" else ("lexicon", "tagger", "variants")
        yield from (f"the {name} has changed" for name in names if before.resources.get(name) != now.resources[name])
