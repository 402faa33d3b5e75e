"""The find stage: every use of the traced words. And the tables of their senses, which the trace stage writes."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Manifest, Results, fingerprint
from wsc_spark.engine.workspace.tables import INT, LONG, QUOTES, REAL, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

_HALVES = pa.list_(pa.float16())
TRACED_TABLES = {
    "encodings": Table(
        {"word": TEXT, "key": TEXT, "vector": _HALVES, "substitutes": TEXTS, "scores": _HALVES}, command="trace"
    ),
    "uses": Table(
        {"word": TEXT, "sense": TEXT, "doc_id": TEXT, "year": INT, "start": INT, "end": INT}
        | {"quote": TEXT, "doc_key": TEXT, "weight": REAL, "fit": REAL, "facet": INT},
        command="trace",
    ),
    "use_shares": Table(
        {"word": TEXT, "sense": TEXT, "year": INT, "uses": LONG, "documents": REAL, "share": REAL}, command="trace"
    ),
    "traced_senses": Table(
        {"word": TEXT, "sense": TEXT, "name": TEXT, "share": REAL, "uses": LONG, "first": INT, "last": INT}
        | dict.fromkeys(("terms", "verbs", "substitutes", "related"), TEXTS)
        | {"unit_id": TEXT, "path_id": TEXT, "earliest": QUOTES, "typical": QUOTES},
        command="trace",
    ),
}
ENCODING_VERSION = 1  # raise it when the same model would encode a use differently


def has_traced_words(manifest: Manifest) -> bool:
    return bool(manifest.trace)


def model_key(model: str) -> str:
    """A model in a folder may be replaced under its name."""
    files = sorted((file.name, file.stat().st_size, file.stat().st_mtime) for file in Path(model).glob("*.*"))
    return fingerprint(ENCODING_VERSION, model, files if Path(model).is_absolute() else None)


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.uses.find_step import find

    return find(work, keys)


FIND = Stage(
    name="find",
    version=1,
    make=_make,
    reads=["ingest"],
    resources=["variants"],
    part="year",
    also_depends_on=lambda manifest: [manifest.trace[name] for name in ("words", "seed", "max_uses")],
    is_wanted=has_traced_words,
    tables={
        "use_counts": Table({"word": TEXT, "year": INT, "uses": LONG, "documents": LONG}, command="trace"),
        "sightings": Table(
            {"word": TEXT, "year": INT, "start": INT, "end": INT, "turn": LONG, "lot": LONG}
            | dict.fromkeys(("date", "doc_id", "doc_key", "before", "form", "after"), TEXT),
            command="trace",
        ),
    },
)
