"""The extract stage: documents to lists."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pyarrow as pa

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import FLAG, INT, LONG, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.lists.extract.step import extract

    return extract(work, keys)


EXTRACT = Stage(
    name="extract",
    version=5,
    make=_make,
    reads=["ingest"],
    settings=["extract"],
    resources=("tagger", "lexicon", "variants"),
    part="year",
    reported={"lists": "list"},
    tables={
        "lists": Table(
            {"doc_id": TEXT, "year": INT, "terms": TEXTS, "start": INT, "end": INT, "doc_key": TEXT}
            | {"capitalised": pa.list_(FLAG), "hypernym": TEXT, "quote": TEXT, "passage": LONG},
            words_in=["terms"],
        )
    },
)
