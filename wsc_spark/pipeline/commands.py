"""The three ways to write a workspace: `run`, `ingest` and `track`."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from importlib.metadata import version

from wsc_spark.errors import InputError, WorkspaceError
from wsc_spark.ingest.clusters import read_clusters
from wsc_spark.ingest.listing import require_input
from wsc_spark.pipeline import keys
from wsc_spark.pipeline.ingest_step import check_input, ingest
from wsc_spark.pipeline.run import Run
from wsc_spark.runtime.language import Resource, language
from wsc_spark.workspace.manifest import WHOLE, Results, fingerprint
from wsc_spark.workspace.reader import Workspace

_ON_DRIVER = ("slices", "track", "events")


def run_all(run: Run, skip_bad: bool) -> Workspace:
    _documents(run, skip_bad)
    pooled = run.settings.track.senses == "pooled"
    sifted = pooled or run.settings.graph.source == "evidence"
    wanted = {"sift": sifted, "pool": pooled, "attest": pooled}
    for stage in ("extract", "sift", "graph", "cluster", "slices", "pool", "track", "attest", "events"):
        if stage == ("events" if pooled else "track"):
            run.stop_spark()  # what is left would hold a cluster idle
        if wanted.get(stage, True):
            _update(run, stage)
        else:
            run.manifest.stages.pop(stage, None)
    return run.draft.publish(run.manifest)


def ingest_only(run: Run, skip_bad: bool) -> Workspace:
    """Publish the documents beside whatever later tables readers see now; `status` calls those stale."""
    _documents(run, skip_bad)
    shown = run.draft.published
    if not shown or "extract" not in shown.stages:
        shown = replace(run.manifest, stages={})
    return run.draft.publish(
        replace(
            shown,
            release=run.manifest.release,
            inputs=run.manifest.inputs,
            settings=shown.settings | {name: run.manifest.settings[name] for name in ("ingest", "select", "ocr")},
            resources=shown.resources | run.manifest.resources,
            stages=shown.stages | {stage: run.manifest.stages[stage] for stage in ("sources", "ingest", "measure")},
        )
    )


def track_file(run: Run, skip_bad: bool) -> Workspace:
    """Track the clusters in the run's one input, which another tool made."""
    (source,) = run.inputs
    if not (entry := source.entry()) or entry.is_folder:
        raise InputError(f"{source}: there is no such file. `wsc track` takes a table of years and words.")
    if run.draft.published and run.draft.published.results("ingest"):
        raise WorkspaceError(f"{run.draft.root} holds an archive's results. Give these clusters another --out.")
    clusters, problems = read_clusters(source, run.settings.ingest)
    skipped = [vars(problem) | {"source": source.address} for problem in problems]
    key = fingerprint(clusters, skipped)
    if not run.draft.current("cluster", {WHOLE: key}):
        left_out = run.draft.write_tables(key, ["skipped"], [{"skipped": skipped}])
        left_out[WHOLE].counts["bad"] = sum(problem.bad for problem in problems)
        run.manifest.stages.clear()
        run.draft.finish(sources=left_out, cluster=run.draft.write_tables(key, ["clusters"], [{"clusters": clusters}]))
    check_input(run, skip_bad, len(clusters), "no cluster")
    _use_resources(run)
    _update(run, "track")
    _update(run, "events")
    return run.draft.publish(run.manifest)


def _documents(run: Run, skip_bad: bool) -> None:
    for location in run.inputs:  # before set-up, which may take minutes
        require_input(location)
    _use_resources(run, "tagger", "lexicon", "variants")
    run.manifest.resources["dictionary"] = f"symspellpy {version('symspellpy')}"
    ingest(run, skip_bad)
    _update(run, "measure")


def _use_resources(run: Run, *names: Resource) -> None:
    if (run.settings.track.senses, run.settings.track.similarity) == ("merged", "lin"):
        names = (*names, "taxonomy")
    run.manifest.resources = {name: language().fingerprint(name) for name in names}


def _update(run: Run, stage: str) -> None:
    def make(missing: keys.Keys) -> Iterator[Results]:
        with nullcontext() if stage in _ON_DRIVER else run.engine.job(stage):
            yield from _step(stage)(run, missing)

    run.update(stage, keys.stage_keys(stage, run.manifest), make)


def _step(stage: str) -> Callable[[Run, keys.Keys], Iterator[Results]]:
    """Imported when first needed, so that a run with nothing to do loads neither PySpark nor SciPy."""
    if stage in _ON_DRIVER:
        from wsc_spark.pipeline.driver_steps import events, slices, track

        return {"slices": slices, "track": track, "events": events}[stage]
    from wsc_spark.pipeline.graph_steps import cluster, graph
    from wsc_spark.pipeline.pooled_steps import attest, pool, sift
    from wsc_spark.pipeline.text_steps import extract, measure

    return {step.__name__: step for step in (measure, extract, sift, graph, cluster, pool, attest)}[stage]
