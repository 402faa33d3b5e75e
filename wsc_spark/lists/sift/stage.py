"""The sift stage: lists to evidence. It sees all years, since one cannot tell a reprint or a usual spelling."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.engine.workspace.tables import INT, LONG, TEXT, TEXTS, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.lists.sift.step import sift

    return sift(work, keys)


def _parts(manifest: Manifest) -> dict[str, object]:
    """Each year has its files of evidence, but any year's lists can change all of them."""
    years = manifest.results("extract")
    return dict.fromkeys([WHOLE, *years], tuple(result.key for result in years.values()))


def _is_wanted(manifest: Manifest) -> bool:
    return bool(manifest.settings["graph"]["source"] == "evidence")


SIFT = Stage(
    name="sift",
    version=4,
    make=_make,
    reads=["extract"],
    settings=("sift", "graph.max_list_terms"),
    resources=("lexicon", "variants"),
    parts=_parts,
    is_wanted=_is_wanted,
    reported={"evidence": "kept list"},
    tables={
        "vocabulary": Table({"form": TEXT, "term": TEXT, "kind": TEXT, "lists": LONG}, words_in=["form", "term"]),
        "evidence": Table(
            {
                "doc_id": TEXT,
                "year": INT,
                "terms": TEXTS,
                "start": INT,
                "doc_key": TEXT,
                "hypernym": TEXT,
                "quote": TEXT,
            },
            words_in=["terms"],
        ),
    },
)
