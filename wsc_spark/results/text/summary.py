"""The few lines that end a run and open `wsc status`."""

from wsc_spark.common.progress import counted, listed
from wsc_spark.corpus.ingest.left_out import bad_lines, harmless_lines
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.graphs.edges.slices import years_by_slice
from wsc_spark.results.text.quality import not_english
from wsc_spark.senses.format_1.traced import TRACED
from wsc_spark.senses.uses.source import USES
from wsc_spark.senses.uses.stage import TESTED_LOOKS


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
        lines.append(
            f"{total('extract', 'list')}, {total('graph', 'edge')} and {total('cluster', 'cluster')}; "
            f"clusters in {clustered:,} of {counted(len(slices), 'slice')}"
        )
        lines.append(_chosen(manifest))
    elif "cluster" in manifest.stages:
        lines.append(f"{total('cluster', 'cluster')} from {manifest.inputs[0]}")
    if "track" in manifest.stages:
        lines.append(f"{total('track', 'unit')}, {total('track', 'path')} and {total('events', 'event')}")
    lines += _use_lines(workspace)
    if warning := not_english(workspace) or ("track" in manifest.stages and why_empty(workspace)):
        lines.append(warning)
    lines += traced_summary(workspace)
    lines += break_lines(workspace)
    if overlong := manifest.total("graph", "overlong"):
        limit = manifest.settings["graph"]["max_list_terms"]
        lines.append(
            f"Left out of the graphs: {counted(overlong, 'list')} of over {limit:,} terms (graph.max_list_terms)"
        )
    if manifest.total("sources", "skipped") + manifest.total("ingest", "skipped"):
        left_out, bad = (
            manifest.total("sources", "left_out") + manifest.total("ingest", "skipped"),
            manifest.total("sources", "bad"),
        )
        lines.append(
            f"Left out, as `wsc export DIR skipped` lists in full: {left_out:,} files or rows"
            + (f", of which {bad:,} could not be read" if bad else "")
        )
        lines += [*bad_lines(workspace, 20), *harmless_lines(workspace)]
    return lines


def traced_summary(workspace: Workspace) -> list[str]:
    manifest = workspace.manifest
    if not (words := manifest.trace.get("words")):
        return []
    table = "traced_senses" if TRACED.is_in(manifest) else "senses"
    senses = {word: len(workspace.table(table, word, ["word"])) for word in words}
    events = sum(len(workspace.table("events", word, ["word"])) for word in words)
    lines = [f"Traced {listed(words, 10)}: {counted(sum(senses.values()), 'sense')} and {counted(events, 'event')}"]
    if unused := [word for word in words if not senses[word]]:
        lines.append(f"No use was found of {listed(unused, 10)}")
    return lines


def _use_lines(workspace: Workspace) -> list[str]:
    manifest = workspace.manifest
    if not USES.is_in(manifest):
        return []
    found, names, halves, garbled = (manifest.total("find", name) for name in ("found", "names", "halves", "garbled"))
    samples = workspace.table("samples").to_pydict()
    close = sum(look in TESTED_LOOKS for look in samples["look"])
    senses = len(workspace.table("senses", columns=["word"]))
    all_uses = (
        f"{counted(found, 'use')}, not counting {names:,} in names, {halves:,} halves of words or compounds, "
        f"and {garbled:,} in garbled or foreign text"
    )
    return [
        *[all_uses] * ("find" in manifest.stages),
        f"{counted(len(samples['word']), 'word')} examined, {close:,} of them closely: "
        f"{counted(senses, 'sense')} in {counted(sum(samples['read']), 'use')} read, "
        f"not counting {counted(sum(samples['repeats']), 'reprint')}, {counted(sum(samples['names']), 'name')} "
        f"and {sum(samples['other_words']):,} of other words",
    ]


def break_lines(workspace: Workspace) -> list[str]:
    return [
        f"A break in the archive in {row['year']}: {row['unrelated']} unrelated words change at once, "
        f"where {row['usual']:.0f} is usual. Their events are marked."
        for row in workspace.rows("breaks")
    ]


def _chosen(manifest: Manifest) -> str:
    def spread(values: list[int]) -> str:
        return f"{min(values)}" if min(values) == max(values) else f"{min(values)} to {max(values)}"

    graph = manifest.settings["graph"]
    widths = [years[-1] - start + 1 for start, years in years_by_slice(manifest).items()]
    width = spread(widths if graph["slice_years"] == "auto" else [graph["slice_years"]])
    counts = spread([result.counts["min_count"] for result in manifest.results("graph").values()])
    how = ", as suits the amount of text" if "auto" in (graph["slice_years"], graph["min_count"]) else ""
    return f"A slice spans {width} year{'s' * (width != '1')} and an edge needs {counts} lists{how}"


def why_empty(workspace: Workspace) -> str | None:
    """Where the results ran out, and what would change that."""
    manifest = workspace.manifest
    graph, track = manifest.settings["graph"], manifest.settings["track"]
    is_pooled = track["senses"] == "pooled"
    if manifest.rows("senses") if is_pooled else manifest.total("track", "units"):
        return None
    if cause := not_english(workspace):
        return cause
    if is_pooled:
        return (
            f"No senses: {'none of the named words has a use' if track['words'] else 'no word has enough uses'}, once "
            "names and garbled text are left out. Add text, lower pool.min_uses, or name words with `wsc trace`."
        )
    if "extract" in manifest.stages and not manifest.total("extract", "lists"):
        return 'No clusters: the text has no lists of English nouns, such as "iron, tin and lead". Add text that has.'
    if manifest.total("cluster", "clusters"):
        return (
            f"No units: {'none of the named words' if track['words'] else 'no word'} has similar clusters in "
            f"{track['min_clusters']} slices or more. --set track.min_clusters=1 keeps single units."
        )
    min_count = min(result.counts["min_count"] for result in manifest.results("graph").values())
    remedies = []
    if len(manifest.results("graph")) > 1 and graph["slice_years"] != "auto":
        remedies.append(f"pool years with --set graph.slice_years={10 * graph['slice_years']}")
    if min_count > 1:
        remedies.append(f"try --set graph.min_count={min_count - 1}")
    remedy = f"To get some, {', or '.join([*remedies, 'add text'])}."
    if not manifest.total("graph", "edges"):
        return f"No clusters: no two terms share {min_count} lists in one slice. {remedy}"
    curvature = manifest.settings["cluster"]["min_curvature"]
    return f"No clusters: the edges form too few triangles for a curvature of {curvature}. {remedy}"
