"""Events from counts that are written out in full."""

import pyarrow as pa

from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.events import tested
from wsc_spark.events.archive import Archive
from wsc_spark.settings import EventSettings

YEARS = range(1900, 1940)


def steps(before, after, year=1920):
    return lambda when: before if when < year else after


def events(facets, related=False, formula=(), occurs=None, years=YEARS):
    """`facets` maps (sense, facet) to its votes as a function of the year."""
    senses = sorted({sense for sense, _ in facets})
    votes = [
        {"sense": sense, "facet": facet, "year": year, "votes": count(year), "fit": 1, "doc_id": f"{sense}{year}"}
        | {"formula_votes": count(year) * (sense in formula), "quote": sense, "term": f"{sense}{facet}"}
        for (sense, facet), count in facets.items()
        for year in years
        if count(year)
    ]
    tables = {
        "units": [{"unit_id": s, "distinctness": 1, "cluster_ids": [], "representative": [s]} for s in senses],
        "paths": [{"unit_ids": senses}] if related else [{"unit_ids": [sense]} for sense in senses],
        "facets": [{"sense": sense, "facet": facet, "distinctness": 1} for sense, facet in facets],
        "votes": votes,
        "companions": votes,
        "occurrences": [{"year": year, "documents": occurs(year)} for year in years if occurs and occurs(year)],
    }
    tables = {
        name: pa.Table.from_pylist([row | {"word": "w"} for row in rows], SCHEMAS[name])
        for name, rows in tables.items()
    }
    archive = Archive(dict.fromkeys(years, 100), dict.fromkeys(years, 100_000), dict.fromkeys(years, 1000))
    found = tested.find_candidates(tables, archive, EventSettings())
    return tested.select_events([found], archive, SCHEMAS["clusters"].empty_table(), EventSettings())["events"]


def told(*args, **options):
    return [(event["type"], event["year"], event["terms"]) for event in events(*args, **options)]


def test_a_new_sense_is_related_if_it_joins_an_old_path_and_the_old_sense_is_not_said_to_narrow():
    facets = {("old", 0): steps(5, 5), ("new", 0): steps(0, 40)}
    assert told(facets) == [("new_unrelated", 1920, ["new0"])]
    assert told(facets, related=True) == [("new_related", 1920, ["new0"])]


def test_a_loss_is_not_also_a_gain_for_what_remains():
    assert told({("kept", 0): steps(2, 2), ("gone", 0): steps(20, 0)}) == [("loss", 1920, ["gone0"])]


def test_facets_broaden_and_narrow_their_sense():
    facets = {("s", 0): steps(10, 10), ("s", 1): steps(0, 5, 1910), ("s", 2): steps(5, 0, 1930)}
    assert told(facets) == [("broadening", 1910, ["s1"]), ("narrowing", 1930, ["s2"])]


def test_a_sense_may_come_and_go():
    facets = {("old", 0): steps(8, 8), ("fad", 0): lambda year: 8 * (1910 <= year < 1922)}
    assert told(facets) == [("new_unrelated", 1910, ["fad0"]), ("loss", 1922, ["fad0"])]


def test_frequency_a_set_phrase_and_one_years_news_are_no_change():
    assert told({("a", 0): steps(2, 20), ("b", 0): steps(1, 10)}, occurs=steps(5, 50)) == []
    assert told({("old", 0): steps(5, 5), ("new", 0): steps(0, 5)}, formula=["new"]) == []
    assert told({("old", 0): steps(5, 5), ("new", 0): steps(0, 60, 1939)}) == []


def test_a_word_is_new_only_if_the_whole_text_lacks_it():
    facets = {("s", 0): steps(0, 5)}
    assert told(facets, occurs=steps(0, 10)) == [("new_word", 1920, ["s"])]
    assert told(facets, occurs=steps(1, 10)) == []
    assert told({("s", 0): steps(0, 5, 1930)}, occurs=lambda year: (year in (1903, 1915)) + 50 * (year >= 1930)) == []


def test_a_gap_before_a_change_widens_its_interval_and_is_said():
    (event,) = events(
        {("old", 0): steps(5, 5), ("new", 0): steps(0, 5)}, years=[*range(1880, 1900), *range(1920, 1940)]
    )
    assert (event["year"], event["thin_before"]) == (1920, True)
    assert 1895 < event["year_from"] <= 1900
