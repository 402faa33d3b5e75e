"""The published method's units, read as senses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa

from wsc_spark.common.grouping import Row
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.senses.model import (
    CHARTED_TERMS,
    ClusterLine,
    Query,
    Reading,
    Sense,
    SenseSource,
    clearest_of_each_year,
    sum_by_year,
)
from wsc_spark.senses.uses.stage import is_pooled


def tracked_words(workspace: Workspace) -> list[str]:
    words: list[str] = workspace.table("paths", columns=["word"])["word"].to_pylist()
    return words


def unit_signatures(workspace: Workspace) -> pa.Table:
    units = workspace.table("units", columns=["word", "unit_id", "representative"])
    return units.rename_columns(["word", "sense", "terms"])


def listed_spellings(workspace: Workspace) -> dict[str, str]:
    vocabulary = workspace.table("vocabulary", columns=["form", "term"])
    return dict(zip(vocabulary["form"].to_pylist(), vocabulary["term"].to_pylist(), strict=True))


def path_units(paths: Iterable[Row]) -> dict[str, list[str]]:
    return {path["path_id"]: path["unit_ids"] for path in paths}


def _read(query: Query) -> dict[str, Reading]:
    units, paths = (query.workspace.rows_by_word(table, query.words) for table in ("units", "paths"))
    if query.detail == "page":
        return _pages(query, units, paths)
    entries = {word: _entry(query.workspace, word, units[word], paths[word]) for word in query.words}
    return {word: entry for word, entry in entries.items() if entry}


def _entry(workspace: Workspace, word: str, units: Sequence[Row], paths: Sequence[Row]) -> Reading | None:
    clusters = {row["cluster_id"]: row for row in workspace.rows("clusters", word)}
    listings = list(workspace.rows("terms", word))
    if not clusters and not listings:
        return None
    edges = workspace.rows("edges", word)
    beside = {(edge["slice"], edge["b"] if edge["a"] == word else edge["a"]): edge["count"] for edge in edges}

    def cluster_lines(ids: Sequence[str]) -> list[ClusterLine]:
        participation = Counter(term for id in ids for term in clusters[id]["members"])
        lines = []
        for start, members in ((clusters[id]["slice"], clusters[id]["members"]) for id in ids):
            weights = {term: (term == word, beside.get((start, term), 0), participation[term]) for term in members}
            lines.append(ClusterLine(start, sorted(weights, key=weights.__getitem__, reverse=True)))
        return lines

    in_units = {id for unit in units for id in unit["cluster_ids"]}
    return Reading(
        evidence="clusters",
        senses=[
            unit_as_sense(unit, number, clusters=cluster_lines(unit["cluster_ids"]))
            for number, unit in enumerate(units, 1)
        ],
        seen=sum(row["count"] for row in listings),
        used=0,
        span=(listings[0]["slice"], listings[-1]["slice"]) if listings else None,
        paths=path_units(paths),
        other_clusters=cluster_lines([id for id in clusters if id not in in_units]),
        why_none=None if units else _why_no_units(workspace, word, bool(clusters)),
    )


def _pages(query: Query, units: Mapping[str, Sequence[Row]], paths: Mapping[str, Sequence[Row]]) -> dict[str, Reading]:
    """The published method counts lists, and not documents."""
    from wsc_spark.senses.published.lists import published_lists  # it loads more than an entry may take

    words = [word for word in query.words if units[word]]
    clusters = clusters_by_id(query.workspace, words)
    # For each word and sense, the clearest list of each year, with that year's number of `lists`.
    yearly: dict[str, dict[str | None, dict[int, Row]]] = defaultdict(lambda: defaultdict(dict))
    for row in published_lists(query.workspace, [unit for word in words for unit in units[word]]) if words else ():
        years = yearly[row["word"]][row["sense"]]
        best = years.get(row["year"], row | {"lists": 0})
        years[row["year"]] = {**(row if row["fit"] > best["fit"] else best), "lists": best["lists"] + 1}

    def sense(unit: Row, number: int) -> Sense:
        rows, its_clusters = (
            yearly[unit["word"]][unit["unit_id"]].values(),
            [clusters[id] for id in unit["cluster_ids"]],
        )
        term_years = slices_of_terms(unit, its_clusters)
        return unit_as_sense(
            unit, number, years=sum_by_year(rows, "lists"), quotes=clearest_of_each_year(rows), term_years=term_years
        )

    readings = {}
    for word in words:
        totals = sum_by_year((row for years in yearly[word].values() for row in years.values()), "lists")
        lists, unplaced = int(sum(totals.values())), sum(row["lists"] for row in yearly[word][None].values())
        readings[word] = Reading(
            evidence="clusters",
            senses=[sense(unit, number) for number, unit in enumerate(units[word], 1)],
            seen=lists,
            used=lists - unplaced,
            documents=totals,
            examined=totals,
            paths=path_units(paths[word]),
        )
    return readings


def clusters_by_id(workspace: Workspace, words: Sequence[str]) -> dict[str, Row]:
    """Those that have any of these words."""
    from wsc_spark.senses.published.clusters import clusters_with_words  # it loads more than an entry may take

    return {row["cluster_id"]: row for row in clusters_with_words(workspace.table("clusters"), words).to_pylist()}


def slices_of_terms(unit: Row, clusters: Sequence[Row]) -> dict[str, list[int]]:
    """When each of a unit's leading terms is in its cluster."""
    return {
        term: [cluster["slice"] for cluster in clusters if term in cluster["members"]]
        for term in unit["representative"][: CHARTED_TERMS + 1]
    }


def unit_as_sense(unit: Row, number: int, **details: Any) -> Sense:
    terms = [term for term in unit["representative"] if term != unit["word"]]
    name = ", ".join(terms[:3])
    return Sense(
        id=unit["unit_id"],
        label=f"u{number}",
        name=name,
        terms=terms,
        first=unit["first"],
        last=unit["last"],
        **details,
    )


def _why_no_units(workspace: Workspace, word: str, has_clusters: bool) -> str:
    settings = workspace.manifest.settings["track"]
    if not has_clusters:
        return "It is in no cluster: too few of its lists share terms. Wider slices may help (graph.slice_years)."
    if settings["words"] and word not in settings["words"]:
        return "It was not among the words tracked (track.words). Its clusters:"
    return f"No unit of it has {settings['min_clusters']} clusters or more (track.min_clusters). Its clusters:"


PUBLISHED = SenseSource(
    evidence="clusters",
    is_in=lambda manifest: "track" in manifest.stages and not is_pooled(manifest),
    words=tracked_words,
    read=_read,
    signatures=unit_signatures,
    spellings=listed_spellings,
)
