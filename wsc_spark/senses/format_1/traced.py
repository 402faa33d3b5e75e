"""Format 1's traced senses, as readers get them."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from wsc_spark.common.grouping import Row
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.senses.model import Facet, Query, Reading, Sense, SenseSource, as_quote, sum_by_year


def _read(query: Query) -> dict[str, Reading]:
    names = ("traced_senses", "use_counts", "use_shares", *["uses"] * (query.detail == "page"))
    tables = {name: query.workspace.rows_by_word(name, query.words) for name in names}
    return {
        word: _reading({name: by_word[word] for name, by_word in tables.items()}, query.facets.get(word, ()))
        for word in query.words
        if tables["traced_senses"][word]
    }


def _reading(rows: Mapping[str, Sequence[Row]], facets: Sequence[tuple[str, int]]) -> Reading:
    """`rows` are one word's, by table."""
    uses = rows.get("uses", ())

    def sense(row: Row, number: int) -> Sense:
        return Sense(
            id=row["sense"],
            label=f"t{number}",
            years=sum_by_year((share for share in rows["use_shares"] if share["sense"] == row["sense"]), "documents"),
            examples={kind: row[kind] for kind in ("earliest", "typical")},
            quotes=[as_quote(use) for use in uses if use["sense"] == row["sense"]],
            unit_ids=list(filter(None, [row["unit_id"]])),
            **{name: row[name] for name in ("name", "terms", "first", "last", "share", "related")},
        )

    def facet(sense: str, number: int) -> Facet:
        facet_uses = [use for use in uses if (use["sense"], use["facet"]) == (sense, number)]
        return Facet(sum_by_year(facet_uses, "weight"), list(map(as_quote, facet_uses)))

    ids = {row["sense"] for row in rows["traced_senses"]}
    return Reading(
        evidence="uses",
        senses=[sense(row, number) for number, row in enumerate(rows["traced_senses"], 1)],
        seen=sum(row["uses"] for row in rows["use_counts"]),
        used=sum(row["uses"] for row in rows["traced_senses"]),
        documents=sum_by_year(rows["use_counts"], "documents"),
        examined=sum_by_year(rows["use_shares"], "uses"),
        facets={wanted: facet(*wanted) for wanted in facets if wanted[0] in ids},
    )


def _words(workspace: Workspace) -> list[str]:
    words: list[str] = workspace.table("traced_senses", columns=["word"])["word"].to_pylist()
    return words


def _signatures(workspace: Workspace) -> pa.Table:
    senses = workspace.table("traced_senses", columns=["word", "sense", "substitutes"])
    return senses.rename_columns(["word", "sense", "terms"])


TRACED = SenseSource(
    evidence="uses",
    is_in=lambda manifest: manifest.has("traced_senses"),
    words=_words,
    read=_read,
    signatures=_signatures,
)
