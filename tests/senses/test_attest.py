import pyarrow as pa
import pytest

from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.pooled.attestations import attestations, companions, shares, votes
from wsc_spark.senses.pooled.uses import uses


@pytest.fixture
def rock():
    lists = [("long", ["rock", "sand"], None)] * 2 + [
        ("long", ["clay", "rock", "sand"], None),
        ("long", ["jazz", "reggae", "rock", "sand"], None),
        ("hearst", ["rock", "zorb"], "genre"),
        ("odd", ["rock", "zorb"], None),
        ("other", ["jazz", "sand"], "rock"),
    ]
    evidence = [
        {"doc_key": name, "doc_id": name, "start": start, "year": 1900, "terms": terms, "hypernym": kind}
        for start, (name, terms, kind) in enumerate(lists)
    ]
    facets = [
        {"word": "rock", "sense": "stone", "facet": 0, "cues": ["sand"], "weights": [0.9]},
        {"word": "rock", "sense": "music", "facet": 0, "cues": ["jazz"], "weights": [0.6]},
        {"word": "rock", "sense": "music", "facet": 1, "cues": ["reggae", "genre"], "weights": [0.5, 0.5]},
    ]
    return uses(pa.Table.from_pylist(evidence, SCHEMAS["evidence"]), pa.Table.from_pylist(facets, SCHEMAS["facets"]))


def columns(table, *names):
    return [tuple(row.values()) for row in table.select(names).to_pylist()]


def test_a_long_document_has_one_vote(rock):
    assert columns(shares(rock), "sense", "lists", "documents", "share") == [
        (None, 1, 1, 0.333333),
        ("music", 2, 2, 0.416667),
        ("stone", 3, 1, 0.25),
    ]


def test_a_list_goes_to_the_sense_whose_facets_together_weigh_most(rock):
    assert columns(attestations(rock), "sense", "start") == [
        ("music", 3),
        ("music", 4),
        *(("stone", n) for n in range(3)),
    ]


def test_the_commonest_list_is_the_formula(rock):
    assert columns(votes(rock), "sense", "votes", "formula_votes", "fit")[-1] == ("stone", 0.75, 0.5, 0.9)


def test_a_hypernym_is_a_companion(rock):
    found = columns(companions(rock), "sense", "facet", "term", "votes", "hypernym_votes")
    assert [row for row in found if row[4]] == [("music", 1, "genre", 1, 1)]
    assert ("stone", 0, "sand", 0.75, 0) in found
