"""Format 1's senses in lists, as readers get them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from wsc_spark.common.grouping import Row
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.senses.model import (
    CHARTED_TERMS,
    Facet,
    Query,
    Reading,
    Sense,
    SenseSource,
    as_quote,
    clearest_of_each_year,
    sum_by_year,
)
from wsc_spark.senses.published.source import listed_spellings, path_units, tracked_words, unit_signatures

TermYears = Mapping[str, dict[str, list[int]]]  # by sense, and then by term


def _read(query: Query) -> dict[str, Reading]:
    workspace, words = query.workspace, query.words
    names = ("units", "paths", "senses", "votes", *["shares"] * (query.detail == "entry"))
    tables = {name: workspace.rows_by_word(name, words) for name in names}
    term_years = _term_years(workspace, words) if query.detail == "page" else {}
    readings = {}
    for word in words:
        if tables["units"][word]:
            rows = {name: by_word[word] for name, by_word in tables.items()}
            readings[word] = _reading(rows, query.facets.get(word, ()), term_years)
        elif forms := workspace.between("vocabulary", word, word).to_pylist():
            why = _why_no_senses(workspace, forms[0])
            readings[word] = Reading(evidence="lists", senses=[], seen=forms[0]["lists"], used=0, why_none=why)
    return readings


def _reading(rows: Mapping[str, Sequence[Row]], facets: Sequence[tuple[str, int]], term_years: TermYears) -> Reading:
    """`rows` are one word's, by table."""
    described, shares = {row["sense"]: row for row in rows["senses"]}, rows.get("shares", ())
    votes = defaultdict(list)
    for row in rows["votes"]:
        votes[row["sense"]].append(row)

    def sense(unit: Row, number: int) -> Sense:
        id = unit["unit_id"]
        clearest = sorted(votes[id], key=lambda row: -row["fit"])[:1]
        return Sense(
            id=id,
            label=f"s{number}",
            name=described[id]["name"] if id in described else ", ".join(unit["representative"][:3]),
            terms=unit["representative"],
            first=unit["first"],
            last=unit["last"],
            years=sum_by_year(votes[id], "votes"),
            share=described[id]["share"] if id in described else 0.0,
            documents=sum(row["documents"] for row in shares if row["sense"] == id),
            examples={"clearest": list(map(as_quote, clearest))},
            quotes=clearest_of_each_year(votes[id]),
            term_years=term_years.get(id, {}),
        )

    def facet(sense: str, number: int) -> Facet:
        facet_votes = [row for row in votes[sense] if row["facet"] == number]
        return Facet(sum_by_year(facet_votes, "votes"), clearest_of_each_year(facet_votes))

    totals = sum_by_year(rows["votes"], "votes")
    return Reading(
        evidence="lists",
        senses=[sense(unit, number) for number, unit in enumerate(rows["units"], 1)],
        seen=sum(row["lists"] for row in shares),
        used=sum(row["lists"] for row in shares if row["sense"]),
        documents=totals,
        examined=totals,
        paths=path_units(rows["paths"]),
        facets={wanted: facet(*wanted) for wanted in facets if wanted[0] in votes},
    )


def _term_years(workspace: Workspace, words: Sequence[str]) -> TermYears:
    import pyarrow as pa
    import pyarrow.compute as pc  # which an entry does without, since it is slow to load

    units = workspace.between("units", words[0], words[-1], ["word", "unit_id", "representative"])
    companions = workspace.between("companions", words[0], words[-1], ["word", "sense", "year", "term"])
    terms = pc.list_slice(units["representative"], 0, CHARTED_TERMS).combine_chunks()
    wanted = pa.table({"sense": units["unit_id"].take(pc.list_parent_indices(terms)), "term": terms.flatten()})
    found = companions.join(wanted, ["sense", "term"], join_type="left semi", use_threads=False)
    years: dict[str, dict[str, list[int]]] = defaultdict(dict)
    for row in found.group_by(["sense", "term"], use_threads=False).aggregate([("year", "distinct")]).to_pylist():
        years[row["sense"]][row["term"]] = sorted(row["year_distinct"])
    return years


def _why_no_senses(workspace: Workspace, form: Row) -> str:
    settings = workspace.manifest.settings
    if form["kind"] == "name" and settings["sift"]["names"] == "drop":
        return "it is a name. --set sift.names=keep tracks names too."
    if form["kind"] == "adjective":
        return "it is mostly an adjective."
    if settings["track"]["words"] and form["term"] not in settings["track"]["words"]:
        return "it was not among the words tracked (track.words)."
    needed = settings["track"]["min_word_documents"]
    return f"it needs recurring company in {needed} documents (track.min_word_documents)."


LISTED = SenseSource(
    evidence="lists",
    is_in=lambda manifest: manifest.has("votes"),
    words=tracked_words,
    read=_read,
    signatures=unit_signatures,
    spellings=listed_spellings,
)
