"""The index stage: where each token stands, and what can be told of it without a model."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pyarrow as pa

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import INT, LONG, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

GAP = 64  # positions between two documents, so that no phrase or neighbourhood runs from one into the next
_RISING = pa.list_(INT)


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.corpus.index.step import index

    return index(work, keys)


INDEX = Stage(
    name="index",
    version=4,
    make=_make,
    reads=["ingest"],
    resources=("lexicon", "dictionary"),
    part="year",
    reported={"tokens": "token"},
    tables={
        "term_positions": Table(
            {"term": TEXT, "count": INT, "lemmas": TEXTS, "forms": TEXTS, "positions": _RISING},
            rising=["positions"],
        ),
        "document_tokens": Table(
            {"document": LONG, "position": INT, "starts": _RISING, "marks": pa.binary()}, rising=["starts"]
        ),
    },
)
