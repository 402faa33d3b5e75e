"""The pool stage, before tracking, and the attest stage, after it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Manifest, Results
from wsc_spark.engine.workspace.tables import INT, LONG, REAL, TEXT, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

FACET = {"word": TEXT, "sense": TEXT, "facet": INT}


def is_pooled(manifest: Manifest) -> bool:
    """Whether the workspace's settings ask for pooled senses, and not for the published method's."""
    return bool(manifest.settings["track"]["senses"] == "pooled")


def _pool(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.pooled.steps import pool

    return pool(work, keys)


def _attest(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.pooled.steps import attest

    return attest(work, keys)


POOL = Stage(
    name="pool",
    version=2,
    make=_pool,
    reads=["sift"],
    settings=["pool"],
    is_wanted=is_pooled,
    reported={"neighbours": "pair"},
    tables={
        "neighbours": Table(
            {"word": TEXT, "term": TEXT, "documents": LONG, "first": INT, "last": INT, "word_documents": LONG}
        )
    },
)
ATTEST = Stage(
    name="attest",
    version=2,
    make=_attest,
    reads=("track", "measure"),
    resources=("lexicon", "variants"),
    is_wanted=is_pooled,
    reported={"attestations": "attestation"},
    tables={
        "attestations": Table(
            {"word": TEXT, "sense": TEXT, "doc_id": TEXT, "year": INT, "quote": TEXT, "start": INT, "doc_key": TEXT}
        ),
        "shares": Table({"word": TEXT, "sense": TEXT, "year": INT, "lists": LONG, "documents": LONG, "share": REAL}),
        "votes": Table(
            FACET | {"year": INT, "votes": REAL, "formula_votes": REAL, "fit": REAL, "doc_id": TEXT, "quote": TEXT}
        ),
        "companions": Table(FACET | {"year": INT, "term": TEXT, "votes": REAL, "hypernym_votes": REAL}),
        "occurrences": Table({"word": TEXT, "year": INT, "documents": LONG}),
    },
)
