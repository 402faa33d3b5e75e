"""The track stage: each word's units and paths."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Manifest, Results
from wsc_spark.engine.workspace.tables import INT, REAL, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.step import track

    return track(work, keys)


def _resources(manifest: Manifest) -> list[str]:
    return ["taxonomy"] if manifest.settings["track"]["similarity"] == "lin" else []


TRACK = Stage(
    name="track",
    version=3,
    make=_make,
    reads=["cluster"],
    settings=["track"],
    resources=_resources,
    uses_spark=False,
    reported={"units": "unit", "paths": "path"},
    tables={
        "units": Table(
            {"word": TEXT, "unit_id": TEXT, "cluster_ids": TEXTS, "first": INT, "last": INT}
            | {"representative": TEXTS, "distinctness": REAL}
        ),
        "paths": Table({"word": TEXT, "path_id": TEXT, "unit_ids": TEXTS}),
    },
)
