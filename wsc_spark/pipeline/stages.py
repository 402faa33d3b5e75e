"""The stages, in order. Their steps are imported when needed, so a run with nothing to do loads no PySpark."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wsc_spark.pipeline.keys import Keys
    from wsc_spark.pipeline.run import Run
    from wsc_spark.workspace.manifest import Manifest, Results

STAGES = (
    *("ingest", "measure", "extract", "find"),
    *("sift", "graph", "cluster", "slices", "pool", "track", "attest", "events", "trace"),
)
ON_DRIVER = ("slices", "track", "events", "trace")


def wanted_stages(manifest: "Manifest", until: str = STAGES[-1]) -> list[str]:
    pooled, traced = manifest.settings["track"]["senses"] == "pooled", bool(manifest.trace)
    wanted = {"sift": pooled or manifest.settings["graph"]["source"] == "evidence", "pool": pooled, "attest": pooled}
    wanted |= {"find": traced, "trace": traced}
    return [stage for stage in STAGES[: STAGES.index(until) + 1] if wanted.get(stage, True)]


def step(stage: str) -> Callable[["Run", "Keys"], Iterator["Results"]]:
    if stage == "trace":
        from wsc_spark.pipeline.trace_step import trace

        return trace
    if stage in ON_DRIVER:
        from wsc_spark.pipeline.driver_steps import events, slices, track

        return {"slices": slices, "track": track, "events": events}[stage]
    from wsc_spark.pipeline.find_step import find
    from wsc_spark.pipeline.graph_steps import cluster, graph
    from wsc_spark.pipeline.pooled_steps import attest, pool, sift
    from wsc_spark.pipeline.text_steps import extract, measure

    return {step.__name__: step for step in (measure, extract, find, sift, graph, cluster, pool, attest)}[stage]
