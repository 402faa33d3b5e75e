"""The slices stage: a row of statistics for each slice."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.corpus.measure.stage import TEXT_STATISTICS
from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import INT, LONG, REAL, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.graphs.statistics.step import slices

    return slices(work, keys)


SLICES = Stage(
    name="slices",
    version=1,
    make=_make,
    reads=("measure", "extract", "cluster"),
    resources=["lexicon"],
    uses_spark=False,
    reported={"slices": "slice"},
    tables={
        "slices": Table(
            {"slice": INT, "last_year": INT, "min_count": INT}
            | dict.fromkeys(("years", "documents", "words", "lists", "terms", "edges", "clusters"), LONG)
            | dict.fromkeys(("mean_cluster_size", "mean_wordnet_terms"), REAL)
            | TEXT_STATISTICS
        )
    },
)
