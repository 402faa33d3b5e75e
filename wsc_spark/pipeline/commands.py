"""The ways to write a workspace: `run`, `ingest`, `trace` and `track`."""

from collections.abc import Iterator, Set
from contextlib import nullcontext
from dataclasses import replace

from wsc_spark.errors import InputError, UsageError, WorkspaceError
from wsc_spark.ingest.clusters import read_clusters
from wsc_spark.pipeline import keys
from wsc_spark.pipeline.ingest_step import check_input, ingest
from wsc_spark.pipeline.provenance import record_resources, record_trace
from wsc_spark.pipeline.run import Outcome, Run
from wsc_spark.pipeline.stages import ON_DRIVER, STAGES, step, wanted_stages
from wsc_spark.progress import say
from wsc_spark.views.update import fault_lines
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Results, fingerprint


def run_all(run: Run, skip_bad: bool, until: str = STAGES[-1]) -> Outcome:
    """Only a run that goes to the last stage publishes."""
    return run.publish(run.manifest) if _run_until(run, skip_bad, until) else run.stop_short()


def _run_until(run: Run, skip_bad: bool, until: str) -> bool:
    """Whether that was the last stage."""
    record_resources(run.manifest, run.settings)
    for line in fault_lines(run.draft.published_faults()):
        say(line)
    ingest(run, skip_bad)
    for stage in set(STAGES) - set(wanted_stages(run.manifest)):
        run.manifest.stages.pop(stage, None)
    stages = wanted_stages(run.manifest, until)[1:]
    for number, stage in enumerate(stages):
        if set(stages[number:]) <= set(ON_DRIVER):
            run.stop_spark()  # what is left would hold a cluster idle
        _update(run, stage)
    if until != STAGES[-1]:
        return False
    for stage in run.manifest.stages.keys() - {"sources", *STAGES}:  # work that a stopped run left waiting
        del run.manifest.stages[stage]
    return True


def ingest_only(run: Run, skip_bad: bool) -> Outcome:
    """Publish the documents beside whatever later tables readers see now; `status` calls those stale."""
    _run_until(run, skip_bad, "measure")
    shown = run.draft.published
    if not shown or not {"extract", "trace"} & shown.stages.keys():
        shown = replace(run.manifest, stages={})
    return run.publish(
        replace(
            shown,
            release=run.manifest.release,
            run=run.id,
            inputs=run.manifest.inputs,
            links=run.manifest.links,
            first_addresses=run.manifest.first_addresses,
            chosen=run.manifest.chosen,
            stage_versions=shown.stage_versions | {stage: keys.VERSIONS[stage] for stage in ("ingest", "measure")},
            settings=shown.settings | {name: run.manifest.settings[name] for name in ("ingest", "select", "ocr")},
            resources=shown.resources | run.manifest.resources,
            stages=shown.stages | {stage: run.manifest.stages[stage] for stage in ("sources", "ingest", "measure")},
        )
    )


def trace_words(run: Run, words: Set[str], forget: bool) -> Outcome:
    """Add words to those that are traced, or take them out. All else stays as readers see it."""
    manifest = run.manifest
    if not manifest.results("ingest"):
        raise WorkspaceError(f"{run.draft.root} has no documents to trace words in. `wsc ingest` reads them.")
    before = set(manifest.trace.get("words", ())) | set(run.settings.trace.words)
    if unknown := words - before if forget else None:
        raise UsageError(f"{', '.join(sorted(unknown))}: not among the traced words.")
    if not words | before:
        raise UsageError("name the words to trace, as in: wsc trace DIR train")
    wanted = sorted(before - words if forget else before | words)
    record_trace(manifest, run.settings.trace.model_copy(update={"words": tuple(wanted)}))
    for stage in ("find", "trace"):
        if wanted:
            _update(run, stage)
        else:
            manifest.stages.pop(stage)
        run.stop_spark()
    return run.publish(manifest)


def track_file(run: Run, skip_bad: bool) -> Outcome:
    """Track the clusters in the run's one input, which another tool made."""
    (source,) = map(Location, run.manifest.inputs)
    if not (entry := source.entry()) or entry.is_folder:
        raise InputError(f"{source}: there is no such file. `wsc track` takes a table of years and words.")
    if run.draft.published and run.draft.published.results("ingest"):
        raise WorkspaceError(f"{run.draft.root} holds an archive's results. Give these clusters another --out.")
    clusters, problems = read_clusters(source, run.settings.ingest)
    skipped = [vars(problem) | {"source": source.address} for problem in problems]
    key = fingerprint(clusters, skipped)
    if not run.draft.current("cluster", {WHOLE: key}):
        left_out = run.draft.write_tables(key, ["skipped"], [{"skipped": skipped}])
        left_out[WHOLE].counts["bad"] = sum(problem.rows for problem in problems if problem.bad)
        left_out[WHOLE].counts["left_out"] = sum(problem.rows for problem in problems)
        run.manifest.stages.clear()
        run.draft.finish(sources=left_out, cluster=run.draft.write_tables(key, ["clusters"], [{"clusters": clusters}]))
    check_input(run, skip_bad, len(clusters), "no cluster")
    record_resources(run.manifest, run.settings, reads_text=False)
    _update(run, "track")
    _update(run, "events")
    return run.publish(run.manifest)


def _update(run: Run, stage: str) -> None:
    def make(missing: keys.Keys) -> Iterator[Results]:
        with nullcontext() if stage in ON_DRIVER else run.engine.job(stage):
            yield from step(stage)(run, missing)

    run.update(stage, keys.stage_keys(stage, run.manifest), make)
