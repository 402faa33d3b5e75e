"""The few lines that end a run and open `wsc status`."""

from wsc_spark.progress import counted
from wsc_spark.views.skipped import skipped_lines
from wsc_spark.workspace.manifest import Manifest
from wsc_spark.workspace.reader import Workspace


def summary(workspace: Workspace) -> list[str]:
    manifest = workspace.manifest

    def total(stage: str, noun: str) -> str:
        return counted(manifest.total(stage, f"{noun}s"), noun)

    lines = []
    if years := list(manifest.results("ingest")):
        span = years[0] if len(years) == 1 else f"{counted(len(years), 'year')} of {years[0]}-{years[-1]}"
        lines.append(f"{total('ingest', 'document')} and {total('ingest', 'word')} in {span}")
    if slices := manifest.results("graph"):
        clustered = sum(result.counts["clusters"] > 0 for result in manifest.results("cluster").values())
        width = counted(manifest.settings["graph"]["slice_years"], "year")
        lines.append(
            f"{total('extract', 'list')}, {total('graph', 'edge')} and {total('cluster', 'cluster')}; "
            f"clusters in {clustered:,} of {counted(len(slices), 'slice')} of {width}"
        )
    elif "cluster" in manifest.stages:
        lines.append(f"{total('cluster', 'cluster')} from {manifest.inputs[0]}")
    if "track" in manifest.stages:
        lines.append(f"{total('track', 'unit')}, {total('track', 'path')} and {total('events', 'event')}")
        lines += filter(None, [why_empty(manifest)])
    if overlong := manifest.total("graph", "overlong"):
        limit = manifest.settings["graph"]["max_list_terms"]
        lines.append(
            f"Left out of the graphs: {counted(overlong, 'list')} of over {limit:,} terms (graph.max_list_terms)"
        )
    if skipped := manifest.total("sources", "skipped") + manifest.total("ingest", "skipped"):
        lines.append(f"Left out, as `wsc export DIR skipped` lists in full: {skipped:,}")
        lines += skipped_lines(workspace)
    return lines


def why_empty(manifest: Manifest) -> str | None:
    """Where the results ran out, and what would change that."""
    graph, track = manifest.settings["graph"], manifest.settings["track"]
    wider = ""
    if len(manifest.results("graph")) > 1:
        wider = f"pool years with --set graph.slice_years={10 * graph['slice_years']}, "
    lower = f"try --set graph.min_count={graph['min_count'] - 1}, " if graph["min_count"] > 1 else ""
    remedy = f"To get some, {wider}{lower}{'or ' if wider or lower else ''}add text."
    if manifest.total("track", "units"):
        return None
    if manifest.total("cluster", "clusters"):
        return (
            f"No units: {'none of the named words' if track['words'] else 'no word'} has similar clusters in "
            f"{track['min_clusters']} slices or more. --set track.min_clusters=1 keeps single units."
        )
    if not manifest.total("extract", "lists"):
        return 'No clusters: the text has no lists of English nouns, such as "iron, tin and lead". Add text that has.'
    if not manifest.total("graph", "edges"):
        return f"No clusters: no two terms share {graph['min_count']} lists in one slice. {remedy}"
    curvature = manifest.settings["cluster"]["min_curvature"]
    return f"No clusters: the edges form too few triangles for a curvature of {curvature}. {remedy}"
