"""The stages, in the order in which they run. Importing `wsc_spark` imports this."""

from wsc_spark.corpus.index.stage import INDEX
from wsc_spark.corpus.ingest.stage import INGEST
from wsc_spark.corpus.measure.stage import MEASURE
from wsc_spark.engine.stage import add_stages, add_tables
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.events.stage import EVENTS, TEST
from wsc_spark.graphs.clusters.stage import CLUSTER
from wsc_spark.graphs.edges.stage import GRAPH
from wsc_spark.graphs.statistics.stage import SLICES
from wsc_spark.lists.extract.stage import EXTRACT
from wsc_spark.lists.sift.stage import SIFT
from wsc_spark.senses.format_1.tables import FORMAT_1_TABLES
from wsc_spark.senses.stage import TRACK
from wsc_spark.senses.uses.stage import ATTEST, FIND, POOL
from wsc_spark.tracing.stage import TRACE

__all__ = [
    "ATTEST",
    "EVENTS",
    "EXTRACT",
    "FIND",
    "INDEX",
    "INGEST",
    "MEASURE",
    "POOL",
    "TEST",
    "TRACE",
    "TRACK",
    "stale_years",
]

add_stages(
    INGEST, INDEX, MEASURE, EXTRACT, SIFT, GRAPH, CLUSTER, SLICES, TRACK, FIND, POOL, ATTEST, TEST, TRACE, EVENTS
)
add_tables(FORMAT_1_TABLES)


def stale_years(manifest: Manifest) -> list[str]:
    """The years whose lists, and so everything after them, do not answer to the documents."""
    is_only_traced = TRACE.name in manifest.stages and EXTRACT.name not in manifest.stages
    stage = TRACE if is_only_traced else EXTRACT
    wanted, made = stage.keys(manifest), {part: result.key for part, result in manifest.results(stage.name).items()}
    if is_only_traced:  # each word depends on all years
        return list(manifest.results(INGEST.name)) if wanted != made else []
    return sorted(year for year in wanted.keys() | made.keys() if wanted.get(year) != made.get(year))
