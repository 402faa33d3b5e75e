"""The graph stage: lists to each slice's terms and edges."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Manifest, Results
from wsc_spark.engine.workspace.tables import INT, LONG, TEXT, Table
from wsc_spark.graphs.edges.slices import years_by_slice

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.graphs.edges.step import graph

    return graph(work, keys)


def lists_table(manifest: Manifest) -> tuple[str, str]:
    """The stage and the table whose lists make the graphs."""
    return ("sift", "evidence") if manifest.settings["graph"]["source"] == "evidence" else ("extract", "lists")


def _parts(manifest: Manifest) -> dict[str, object]:
    """Sifting is redone for all years, but a year whose terms come out the same keeps its graph."""
    is_sifted = lists_table(manifest)[0] == "sift"

    def lists_key(year: str) -> object:
        return manifest.results("extract")[year].key, is_sifted and manifest.results("sift")[year].counts.get("digest")

    return {str(start): [lists_key(str(year)) for year in years] for start, years in years_by_slice(manifest).items()}


GRAPH = Stage(
    name="graph",
    version=1,
    make=_make,
    reads=lambda manifest: lists_table(manifest)[:1],
    settings=["graph"],
    part="slice",
    parts=_parts,
    reported={"edges": "edge"},
    tables={
        "terms": Table({"slice": INT, "term": TEXT, "count": LONG}, words_in=["term"]),
        "edges": Table({"slice": INT, "a": TEXT, "b": TEXT, "count": LONG}, words_in=["a", "b"]),
    },
)
