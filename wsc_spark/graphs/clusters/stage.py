"""The cluster stage: each slice's edges to its clusters."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import INT, REALS, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.graphs.clusters.step import cluster

    return cluster(work, keys)


CLUSTER = Stage(
    name="cluster",
    version=1,
    make=_make,
    reads=["graph"],
    settings=["cluster"],
    part="slice",
    reported={"clusters": "cluster"},
    tables={
        "clusters": Table(
            {"slice": INT, "cluster_id": TEXT, "members": TEXTS, "curvatures": REALS}, words_in=["members"]
        )
    },
)
