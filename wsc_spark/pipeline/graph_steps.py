"""The steps that make each slice's graph and clusters. Each makes the slices that it is given the keys of."""

from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from wsc_spark.cluster.stage import clusters
from wsc_spark.graph import stage as graphs
from wsc_spark.graph.slices import min_count
from wsc_spark.pipeline.keys import Keys, years_by_slice
from wsc_spark.pipeline.run import Run
from wsc_spark.workspace.manifest import Results
from wsc_spark.workspace.store import results
from wsc_spark.workspace.tables import SCHEMAS


def graph(run: Run, keys: Keys) -> Iterator[Results]:
    engine, settings, store = run.engine, run.settings.graph, run.draft.store
    table, stage = ("evidence", "sift") if settings.source == "evidence" else ("lists", "extract")
    slices = {start: years for start, years in years_by_slice(run.manifest).items() if str(start) in keys}

    def files(table: str, stage: str, years: Sequence[int]) -> list[str]:
        return [file for year in years for file in run.manifest.results(stage)[str(year)].files[table]]

    def sizes(table: str, stage: str) -> dict[int, int]:
        by_year = run.manifest.by_year(stage, table)
        return {start: sum(by_year[year] for year in years) for start, years in slices.items()}

    def overlong(names: Sequence[str]) -> int:
        lengths = (pc.list_value_length(batch[0]) for batch in store.batches(names, SCHEMAS["lists"], ["terms"]))
        return sum(pc.greater(own, settings.max_list_terms).true_count for own in lengths)

    thresholds = {start: min_count(size, vars(settings)) for start, size in sizes("lists", "extract").items()}
    all_lists = engine.spark.sparkContext.parallelize([files("lists", "extract", years) for years in slices.values()])
    counts = {
        str(start): {"min_count": thresholds[start]} | ({"overlong": left_out} if left_out else {})
        for start, left_out in zip(slices, all_lists.map(overlong).collect(), strict=True)
    }
    slice_of = {year: start for start, years in slices.items() for year in years}
    lists = graphs.sliced(engine.read(table, files(table, stage, list(slice_of))), slice_of)
    written = engine.write(graphs.terms(lists), "terms", "slice", ["term"])
    terms = engine.read("terms", (file.name for file in written))
    edges = graphs.edges(lists, terms, sizes(table, stage), thresholds, settings)
    yield results(keys, ["terms", "edges"], written + engine.write(edges, "edges", "slice", ["a", "b"]), counts)


def cluster(run: Run, keys: Keys) -> Iterator[Results]:
    engine, written = run.engine, []
    if files := [file for part in keys for file in run.manifest.results("graph")[part].files["edges"]]:
        engine.keep_checkpoints_in(run.draft.root / run.draft.scratch.folder / "checkpoints")
        found = clusters(engine.read("edges", files), run.settings.cluster)
        written = engine.write(found, "clusters", "slice", ["cluster_id"])
    yield results(keys, ["clusters"], written)
