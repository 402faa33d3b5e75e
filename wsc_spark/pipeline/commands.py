"""The ways to write a workspace: `run`, `ingest`, `trace` and `track`."""

from collections.abc import Set
from dataclasses import replace

from wsc_spark.common.progress import warn
from wsc_spark.corpus.ingest.cluster_tables import read_clusters
from wsc_spark.corpus.ingest.update import require_sound_input, update_documents
from wsc_spark.engine.stage import STAGES, wanted_stages
from wsc_spark.engine.workspace.damage import fault_lines
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import WHOLE, fingerprint
from wsc_spark.errors import InputError, UsageError, WorkspaceError
from wsc_spark.pipeline.inputs import require_moved_years
from wsc_spark.pipeline.provenance import record_resources, record_trace, resources_of
from wsc_spark.pipeline.run import Outcome, Run
from wsc_spark.pipeline.stages import ATTEST, EVENTS, EXTRACT, FIND, INDEX, INGEST, MEASURE, POOL, TEST, TRACE, TRACK
from wsc_spark.senses.uses.stage import examines_vocabulary, screens_vocabulary
from wsc_spark.tracing.stage import named_words


def run_all(run: Run, skip_bad: bool, until: str | None = None) -> Outcome:
    """Only a run that goes to the last stage publishes."""
    _run_stages(run, skip_bad, until)
    if until not in (None, list(STAGES)[-1]):
        return run.stop_short()
    for name in run.manifest.stages.keys() - {"sources", *STAGES}:  # work that a stopped run held
        del run.manifest.stages[name]
    return run.publish(run.manifest)


def ingest_only(run: Run, skip_bad: bool) -> Outcome:
    """Publish the documents beside whatever later tables readers see now; `status` calls those stale."""
    _run_stages(run, skip_bad, MEASURE.name)
    made, shown, stages = run.manifest, run.draft.published, (INGEST, INDEX, MEASURE)
    if not shown or not {EXTRACT.name, TRACE.name} & shown.stages.keys():
        shown = replace(made, stages={})
    return run.publish(
        replace(
            made,
            preset=shown.preset,
            settings=shown.settings | INGEST.settings_in(made) | {"cite": made.settings["cite"]},
            resources=shown.resources | made.resources,
            stages=shown.stages | {name: made.stages[name] for name in ("sources", *(stage.name for stage in stages))},
            stage_versions=shown.stage_versions | {stage.name: stage.version for stage in stages},
            trace=shown.trace,
        )
    )


def trace_words(run: Run, words: Set[str], forget: bool) -> Outcome:
    """Add words to those that are traced, or take them out. The documents and lists stay as readers see them."""
    manifest = run.manifest
    if not manifest.results(INGEST.name):
        raise WorkspaceError(f"{run.draft.root} has no documents to trace words in. `wsc ingest` reads them.")
    before = set(manifest.trace.get("words", ())) | set(run.settings.trace.words)
    if forget and (unknown := words - before):
        raise UsageError(f"{', '.join(sorted(unknown))}: not among the traced words.")
    if not words | before:
        raise UsageError("name the words to trace, as in: wsc trace DIR train")
    wanted = sorted(before - words if forget else before | words)
    trace = run.settings.trace.model_copy(update={"words": tuple(wanted)})
    record_trace(manifest, trace)
    sections = run.settings.model_dump(mode="json", include={"pool", "senses", "track", "events"})
    manifest.settings = {name: values for name, values in manifest.settings.items() if name != "trace"} | sections
    has_units, is_screened = (
        TRACK.name in manifest.stages,
        examines_vocabulary(manifest) and screens_vocabulary(manifest),
    )
    stages = [*[TRACK] * has_units, *[FIND, POOL, ATTEST, TEST] * is_screened, *[TRACE] * bool(named_words(manifest))]
    stages = [INDEX, *stages, *[EVENTS] * bool(stages)]
    kept = {"sources", *STAGES} - {stage.name for stage in (FIND, POOL, ATTEST, TEST, TRACE, EVENTS)}
    manifest.stages = {name: made for name, made in manifest.stages.items() if name in kept}
    manifest.stage_versions = manifest.stage_versions | {stage.name: stage.version for stage in stages}
    manifest.resources = manifest.resources | resources_of(manifest, stages)
    run.runner.update(stages)
    return run.publish(manifest)


def track_file(run: Run, skip_bad: bool) -> Outcome:
    """Track the clusters in the run's one input, which another tool made."""
    (source,) = map(Location, run.manifest.inputs)
    if not (entry := source.entry()) or entry.is_folder:
        raise InputError(f"{source}: there is no such file. `wsc track` takes a table of years and words.")
    if run.draft.published and run.draft.published.results(INGEST.name):
        raise WorkspaceError(f"{run.draft.root} holds an archive's results. Give these clusters another --out.")
    clusters, problems = read_clusters(source, run.settings.ingest)
    skipped = [vars(problem) | {"source": source.address} for problem in problems]
    key = fingerprint(clusters, skipped)
    is_sound = run.draft.current("cluster", {WHOLE: key}) and run.draft.current("sources", {WHOLE: key})
    if not is_sound:
        left_out = run.draft.write_tables(key, ["skipped"], [{"skipped": skipped}])
        left_out[WHOLE].counts["bad"] = sum(problem.rows for problem in problems if problem.bad)
        left_out[WHOLE].counts["left_out"] = sum(problem.rows for problem in problems)
        run.manifest.stages.clear()
        run.runner.save(sources=left_out, cluster=run.draft.write_tables(key, ["clusters"], [{"clusters": clusters}]))
    else:  # the draft may hold those of a file that was refused since
        run.runner.save(**{name: run.draft.current(name, {WHOLE: key}) for name in ("sources", "cluster")})
    require_sound_input(run.draft, skip_bad, len(clusters), "no cluster")
    record_resources(run.manifest, [TRACK, EVENTS])
    run.runner.update([TRACK, EVENTS])
    return run.publish(run.manifest)


def _run_stages(run: Run, skip_bad: bool, until: str | None) -> None:
    wanted = wanted_stages(run.manifest)
    record_resources(run.manifest, wanted)
    for line in fault_lines(run.draft.published_faults()):
        warn(line)
    run.files = update_documents(run.runner, run.draft, skip_bad)
    if not run.request.replace:
        require_moved_years(run.inputs, run.manifest)
    for name in STAGES.keys() - {stage.name for stage in wanted}:
        run.manifest.stages.pop(name, None)
    run.runner.update([stage for stage in wanted_stages(run.manifest, until) if stage is not INGEST])
