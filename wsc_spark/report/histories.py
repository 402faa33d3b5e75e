"""All that a word's page shows, as plain data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.grouping import grouped
from wsc_spark.track.clusters import holding
from wsc_spark.views.published_lists import published_lists
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.tables import SCHEMAS

Row = dict[str, Any]
_TERMS = 12
_TABLES = ("units", "paths", "senses", "events", "traced_senses", "use_counts", "use_shares", "uses")


def histories(workspace: Workspace, words: Sequence[str]) -> Iterator[Row]:
    """`words` are in order. A sense's `years` are pairs of a year and its documents then."""
    tables = {name: workspace.between(name, words[0], words[-1]) for name in _TABLES}
    if workspace.manifest.has("votes"):
        tables["votes"] = workspace.between("votes", words[0], words[-1])
        companions = workspace.between("companions", words[0], words[-1], ["word", "sense", "year", "term"])
        term_years = _term_years(companions, tables["units"])
    else:
        units = tables["units"].to_pylist()
        tables["votes"], term_years = _published_votes(workspace, units), _cluster_years(workspace, words, units)
    forms = workspace.table("vocabulary", columns=["form", "term"])
    forms = forms.filter(pc.is_in(forms["term"], pa.array(words, pa.string()))).rename_columns(["form", "word"])
    rows = {name: grouped(table.to_pylist(), "word") for name, table in (tables | {"forms": forms}).items()}
    for word in words:
        own = {name: by_word[word] for name, by_word in rows.items()}
        yield {
            "word": word,
            "forms": sorted({word, *(row["form"] for row in own["forms"])}),
            "senses": [*_listed_senses(own, term_years), *_traced_senses(own)],
            "facets": list(_changing_facets(own)),
            "totals": {"lists": _by_year(own["votes"], "votes"), "uses": _by_year(own["use_counts"], "documents")},
            "read": {"lists": _by_year(own["votes"], "votes"), "uses": _by_year(own["use_shares"], "uses")},
            "uses": sum(row["uses"] for row in own["use_counts"]),
            "paths": [{"id": path["path_id"], "units": path["unit_ids"]} for path in own["paths"]],
            "events": sorted(own["events"], key=lambda event: event["year"]),
        }


def _listed_senses(own: Mapping[str, list[Row]], term_years: Mapping[tuple[str, str], list[int]]) -> Iterator[Row]:
    votes, names = grouped(own["votes"], "sense"), {row["sense"]: row["name"] for row in own["senses"]}
    for number, unit in enumerate(own["units"], 1):
        sense, terms = unit["unit_id"], [term for term in unit["representative"] if term != unit["word"]][:_TERMS]
        yield {
            "id": sense,
            "label": f"s{number}",
            "evidence": "lists",
            "name": names.get(sense) or ", ".join(terms[:3]),
            "terms": terms,
            "first": unit["first"],
            "last": unit["last"],
            "years": _by_year(votes[sense], "votes"),
            "term_years": [[term, term_years.get((sense, term), [])] for term in terms],
            "quotes": _clearest(votes[sense]),
        }


def _traced_senses(own: Mapping[str, list[Row]]) -> Iterator[Row]:
    shares, uses = grouped(own["use_shares"], "sense"), grouped(own["uses"], "sense")
    for number, sense in enumerate(own["traced_senses"], 1):
        kept = {
            name: sense[name]
            for name in ("name", "terms", "verbs", "substitutes", "first", "last", "related", "unit_id")
        }
        yield kept | {
            "id": sense["sense"],
            "label": f"t{number}",
            "evidence": "uses",
            "years": _by_year(shares[sense["sense"]], "documents"),
            "quotes": list(map(_quote, uses[sense["sense"]])),
        }


def _changing_facets(own: Mapping[str, list[Row]]) -> Iterator[Row]:
    """A facet can rise while its whole sense holds steady, so its event needs a timeline of its own."""
    events = {(event["sense"], event["facet"]): event for event in own["events"] if event["facet"] is not None}
    for (sense, facet), event in events.items():
        table, column = ("uses", "weight") if event["evidence"] == "uses" else ("votes", "votes")
        rows = [row for row in own[table] if (row["sense"], row["facet"]) == (sense, facet)]
        quotes = list(map(_quote, rows)) if table == "uses" else _clearest(rows)
        yield {
            "sense": sense,
            "facet": facet,
            "terms": event["terms"][:4],
            "years": _by_year(rows, column),
            "quotes": quotes,
        }


def _term_years(companions: pa.Table, units: pa.Table) -> dict[tuple[str, str], list[int]]:
    terms = pc.list_slice(units["representative"], 0, _TERMS).combine_chunks()
    wanted = pa.table({"sense": units["unit_id"].take(pc.list_parent_indices(terms)), "term": terms.flatten()})
    found = companions.join(wanted, ["sense", "term"], join_type="left semi", use_threads=False)
    years = found.group_by(["sense", "term"], use_threads=False).aggregate([("year", "distinct")])
    return {(row["sense"], row["term"]): sorted(row["year_distinct"]) for row in years.to_pylist()}


def _cluster_years(workspace: Workspace, words: Sequence[str], units: list[Row]) -> dict[tuple[str, str], list[int]]:
    clusters = {row["cluster_id"]: row for row in holding(workspace.table("clusters"), words).to_pylist()}
    return {
        (unit["unit_id"], term): [
            clusters[name]["slice"] for name in unit["cluster_ids"] if term in clusters[name]["members"]
        ]
        for unit in units
        for term in unit["representative"][: _TERMS + 1]
    }


def _published_votes(workspace: Workspace, units: list[Row]) -> pa.Table:
    """The published method counts lists, and not documents."""
    votes: dict[tuple[str, str | None, int], Row] = {}
    for row in published_lists(workspace, units) if units else ():
        best = votes.get(key := (row["word"], row["sense"], row["year"]), row | {"votes": 0})
        votes[key] = max(best, row, key=lambda own: own["fit"]) | {"votes": best["votes"] + 1}
    return pa.Table.from_pylist(list(votes.values()), SCHEMAS["votes"])


def _by_year(rows: Iterable[Row], column: str) -> list[tuple[int, float]]:
    return [(year, round(sum(row[column] for row in own), 3)) for year, own in sorted(grouped(rows, "year").items())]


def _clearest(votes: Iterable[Row]) -> list[Row]:
    return [_quote(max(own, key=lambda row: row["fit"])) for _, own in sorted(grouped(votes, "year").items())]


def _quote(row: Row) -> Row:
    return {name: row[name] for name in ("year", "doc_id", "quote")} | {"fit": round(row["fit"], 3)}
