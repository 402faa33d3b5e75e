"""The measure stage: each year's statistics, and an index of its words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pyarrow as pa

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import INT, LONG, REAL, TEXT, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

RATES = ("unique_share", "wordnet_rate", "wordnet_stop_rate", "dictionary_rate", "noun_share", "lemmatised_share")
TEXT_STATISTICS = (
    {"tokens": LONG, "foreign_documents": LONG}
    | dict.fromkeys(("mean_length", *RATES), REAL)
    | {"categories": pa.list_(pa.struct({"category": TEXT, "documents": LONG, "mean_length": REAL}))}
)


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.corpus.measure.step import measure

    return measure(work, keys)


MEASURE = Stage(
    name="measure",
    version=3,
    make=_make,
    reads=["ingest"],
    resources=("tagger", "lexicon", "variants"),
    part="year",
    reported={"years": "year"},
    tables={
        "years": Table({"year": INT, "documents": LONG} | TEXT_STATISTICS),
        "mentions": Table({"year": INT, "skeleton": TEXT, "noun": TEXT, "documents": LONG}),
    },
)
