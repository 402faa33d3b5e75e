"""Count each slice's terms and pairs in Spark SQL."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import add

import pyarrow.compute as pc

from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.graphs.edges import pairs as graphs
from wsc_spark.graphs.edges.slices import min_count, years_by_slice
from wsc_spark.graphs.edges.stage import lists_table


def graph(work: Work, keys: Keys) -> Iterator[Results]:
    engine, settings, store = work.engine, work.settings.graph, work.store
    stage, table = lists_table(work.manifest)
    slices = {start: years for start, years in years_by_slice(work.manifest).items() if str(start) in keys}

    def files(table: str, stage: str, years: Sequence[int]) -> list[str]:
        return [file for year in years for file in work.manifest.results(stage)[str(year)].files[table]]

    def sizes(table: str, stage: str) -> dict[int, int]:
        by_year = work.manifest.by_year(stage, table)
        return {start: sum(by_year[year] for year in years) for start, years in slices.items()}

    def count_overlong(start_and_name: tuple[int, str]) -> Counter[int]:
        start, name = start_and_name
        lengths = (pc.list_value_length(batch[0]) for batch in store.batches([name], SCHEMAS["lists"], ["terms"]))
        return Counter({start: sum(pc.greater(terms, settings.max_list_terms).true_count for terms in lengths)})

    thresholds = {start: min_count(size, vars(settings)) for start, size in sizes("lists", "extract").items()}
    all_lists = [(start, name) for start, years in slices.items() for name in files("lists", "extract", years)]
    overlong = engine.spark.sparkContext.parallelize(all_lists, engine.cores).map(count_overlong).fold(Counter(), add)
    counts = {
        str(start): {"min_count": thresholds[start]} | ({"overlong": overlong[start]} if overlong[start] else {})
        for start in slices
    }
    slice_of = {year: start for start, years in slices.items() for year in years}
    lists = graphs.assign_slices(engine.read(table, files(table, stage, list(slice_of)), ["year", "terms"]), slice_of)
    written = engine.write(graphs.terms(lists), "terms", "slice", ["term"])
    terms = engine.read("terms", (file.name for file in written))
    edges = graphs.edges(lists, terms, sizes(table, stage), thresholds, settings)
    yield results(keys, ["terms", "edges"], written + engine.write(edges, "edges", "slice", ["a", "b"]), counts)
