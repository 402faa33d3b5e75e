"""The stages that find senses in all of a word's uses: find, pool and attest."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal

import pyarrow as pa

from wsc_spark.corpus.index.marks import KINDS_OF_MATCH
from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Manifest, Results
from wsc_spark.engine.workspace.tables import BY_NAME, INT, LONG, QUOTES, REAL, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

# A brief look names a word's main sense, and a first look may lead to a close one.
Look = Literal["brief", "first", "close", "traced"]
TESTED_LOOKS = ("close", "traced")
MOST_CAPITALS = 0.8  # a word or a sense with more, where capitals say something, is a name
_NAMES_FOR_A_USE = 20  # so is a word whose few uses are likely to be names that were missed
_SMALL = pa.int8()
_PLACE = {"word": TEXT, "year": INT, "section": INT, "position": INT}  # in the index
_DRAWS = Table(_PLACE | {"place": INT})
_VECTORS = Table({"word": TEXT, "key": LONG, "vector": pa.binary()})
_LEFT_OUT = dict.fromkeys(KINDS_OF_MATCH[1:], LONG)


def is_pooled(manifest: Manifest) -> bool:
    """Whether the settings ask for senses from the uses of all years, and not for the published method's."""
    return bool(manifest.settings["track"]["senses"] == "pooled")


def examines_vocabulary(manifest: Manifest) -> bool:
    """A workspace that has only been ingested has senses for its traced words alone."""
    return is_pooled(manifest) and "track" in manifest.stages


def screens_vocabulary(manifest: Manifest) -> bool:
    """It does not, if the settings name the only words to examine."""
    return is_pooled(manifest) and not manifest.settings["track"]["words"]


def is_name(counts: Mapping[str, int]) -> bool:
    """Of a word, from the sums of its `use_counts`."""
    is_capitalised = counts["capitals"] > MOST_CAPITALS * (counts["capitals"] + counts["lower_case"])
    return is_capitalised or counts["capitals"] + counts["names"] > _NAMES_FOR_A_USE * counts["uses"]


def _find(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.uses.find_step import find

    return find(work, keys)


def _pool(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.uses.pool_step import pool

    return pool(work, keys)


def _attest(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.senses.uses.attest_step import attest

    return attest(work, keys)


FIND = Stage(
    name="find",
    version=7,
    make=_find,
    reads=["index"],
    resources=("lexicon", "dictionary"),
    part="year",
    is_wanted=screens_vocabulary,
    reported={"found": "use"},
    tables={
        "use_counts": Table(
            {"word": TEXT, "year": INT, "uses": LONG, "documents": LONG}
            | _LEFT_OUT
            | {"capitals": LONG, "lower_case": LONG}
        ),
        "use_index": Table(
            _PLACE
            | {
                "document": LONG,
                "turn": INT,
                "draw": INT,
                "frame": INT,
                "company": pa.list_(INT),
                "construction": pa.list_(_SMALL),
            }
        ),
    },
)
POOL = Stage(
    name="pool",
    version=11,
    make=_pool,
    reads=["find"],
    settings=("pool", "sift.spellings", "sift.names"),
    resources=("variants", "glosses", "encoder"),
    is_wanted=screens_vocabulary,
    reported={"screen": "screened word"},
    tables={
        "screen": Table({"word": TEXT, "spellings": TEXTS, "uses": LONG} | _LEFT_OUT | {"score": REAL, "look": TEXT}),
        "occurrences": Table({"word": TEXT, "year": INT, "documents": LONG, "uses": LONG}),
        "draws": _DRAWS,
        "probes": _DRAWS,
    },
)
ATTEST = Stage(
    name="attest",
    version=12,
    make=_attest,
    reads=("pool", "track", "extract"),
    settings=("senses", "sift.reprints"),
    resources=("lexicon", "glosses", "encoder"),
    is_wanted=screens_vocabulary,
    reported={"uses": "read use", "senses": "sense"},
    tables={
        "senses": Table(
            {"word": TEXT, "sense": TEXT, "name": TEXT, "hypernym": TEXT, "share": REAL}
            | {"part_of_speech": TEXT, "gloss": TEXT, "uses": LONG, "first": INT, "last": INT}
            | dict.fromkeys(("terms", "phrases", "companions", "related", "unit_ids", "path_ids"), TEXTS)
            | {"earliest": QUOTES, "typical": QUOTES, "centre": pa.binary(), "decided": TEXTS}
        ),
        "uses": Table(
            {"word": TEXT, "sense": TEXT, "doc_id": TEXT, "year": INT, "start": INT, "end": INT}
            | {"quote": TEXT, "doc_key": TEXT, "weight": REAL, "fit": REAL, "facet": INT, "offset": INT}
            | {"vector": LONG, "left_out": TEXT, "date": TEXT, "case": _SMALL, "listed_with": TEXTS}
            | {"fields": BY_NAME, "decided": TEXTS}
        ),
        "use_shares": Table({"word": TEXT, "sense": TEXT, "year": INT, "uses": LONG, "documents": REAL, "share": REAL}),
        "samples": Table(
            {"word": TEXT, "look": TEXT}
            | dict.fromkeys(("read", "unassigned", "repeats", "names", "other_words"), LONG)
        ),
        "use_groups": Table(
            {"word": TEXT, "sense": TEXT, "facet": INT, "name": TEXT, "terms": TEXTS}
            | {"gloss_vectors": pa.list_(LONG), "capitals": REAL, "in_one_phrase": REAL}
        ),
        "vectors": _VECTORS,
        "early_vectors": _VECTORS,
        "probe_vectors": _VECTORS,
    },
)
