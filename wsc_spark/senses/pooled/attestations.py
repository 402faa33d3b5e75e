"""The attest stage: some words' evidence and facets to attestations, and their counts by word, sense and year."""

from typing import Any

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import Ints, Reals, best_of_runs, changes
from wsc_spark.common.tokens import Forms
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.pooled.uses import ONE, Uses


def attestations(uses: Uses) -> pa.Table:
    order = np.lexsort((uses.lists, uses.senses[uses.facet]))
    order = order[_has_sense(uses)[order]]
    lists = uses.evidence.select(["doc_id", "year", "quote", "start", "doc_key"]).take(uses.lists[order])
    return _table("attestations", uses, uses.facet[order], **dict(zip(lists.schema.names, lists.columns, strict=True)))


def shares(uses: Uses) -> pa.Table:
    """Exact counts by year. A row with no `sense` holds the lists that fit none."""
    years = _years(uses)
    order = np.lexsort((uses.lists, years, uses.senses[uses.facet]))
    facets, years, documents = uses.facet[order], years[order], uses.listed.documents[uses.lists[order]]
    at = np.flatnonzero(changes(uses.senses[facets], years))
    votes = np.add.reduceat(uses.weight[order], at)
    words = Forms.of(uses.facets["word"]).ids
    word_year = np.unique(words[facets[at]] * 10_000 + years[at], return_inverse=True)[1]
    return _table(
        "shares",
        uses,
        facets[at],
        year=years[at],
        lists=np.diff(at, append=len(order)),
        documents=np.add.reduceat(changes(uses.senses[facets], documents).astype(np.int64), at),
        share=np.round(votes / np.bincount(word_year, votes)[word_year], 6),
    )


def votes(uses: Uses) -> pa.Table:
    """What the tests need: each facet's votes by year, those cast by its formula, and its clearest quotation."""
    years = _years(uses)
    order = np.lexsort((years, uses.facet))
    opens, lists = changes(uses.facet[order], years[order]), uses.lists[order]
    typicality = np.round(uses.fit[order] / ONE / np.sqrt(np.bincount(uses.listed.lists)[lists] - 1), 6)
    at, best = np.flatnonzero(opens), best_of_runs(np.cumsum(opens), typicality)
    return _table(
        "votes",
        uses,
        uses.facet[order[at]],
        year=years[order[at]],
        votes=_sums(uses.weight[order], at),
        formula_votes=_sums((uses.weight * uses.formula)[order], at),
        fit=pa.array(typicality[best], mask=~_has_sense(uses)[order[best]]),
        doc_id=uses.evidence["doc_id"].take(lists[best]),
        quote=uses.evidence["quote"].take(lists[best]),
    )


def companions(uses: Uses) -> pa.Table:
    """The votes that each term shares in, by facet and year, and those in which it is the hypernym."""
    placed, terms = np.flatnonzero(_has_sense(uses)), uses.listed.terms.in_order()
    rows, others = uses.listed.company(uses.places[placed])
    rows = placed[rows]
    keys = (uses.facet[rows] * 10_000 + _years(uses)[rows]) * len(terms.forms) + terms.ids[others]
    order = np.argsort(keys)
    rows, others, at = rows[order], others[order], np.flatnonzero(changes(keys[order]))
    return _table(
        "companions",
        uses,
        uses.facet[rows[at]],
        year=_years(uses)[rows[at]],
        term=terms.strings(others[at]),
        votes=_sums(uses.weight[rows], at),
        hypernym_votes=_sums(uses.weight[rows] * uses.listed.is_hypernym[others], at),
    )


TABLES = {"attestations": attestations, "shares": shares, "votes": votes, "companions": companions}


def _table(name: str, uses: Uses, facets: Ints, **columns: Any) -> pa.Table:
    named = {
        field: uses.facets[field].take(facets) for field in uses.facets.schema.names if field in SCHEMAS[name].names
    }
    return pa.Table.from_pydict(named | columns, SCHEMAS[name])


def _has_sense(uses: Uses) -> Any:
    return uses.facets["sense"].is_valid().to_numpy()[uses.facet]


def _years(uses: Uses) -> Ints:
    years: Ints = uses.evidence["year"].to_numpy()[uses.lists]
    return years


def _sums(weights: Ints, at: Ints) -> Reals:
    return np.add.reduceat(weights, at) / ONE
