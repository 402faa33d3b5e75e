import pyarrow as pa

from wsc_spark.pipeline.differences import compared_findings, moved_senses


def units(**senses):
    return pa.Table.from_pylist([{"word": "w", "sense": id, "terms": list(terms)} for id, terms in senses.items()])


def events(*rows):
    return [{"word": "w", "sense": sense, "type": kind, "year": year} for sense, kind, year in rows]


def test_an_id_that_is_gone_leads_to_the_sense_with_most_of_its_terms():
    before, after = (
        units(kept="abc", renamed="defg", merged="abx", gone="pqa"),
        units(kept="abc", heir="efgh", other="dey"),
    )
    assert moved_senses(before, after) == {"renamed": "heir", "merged": "kept", "gone": None}


def test_findings_are_followed_through_new_ids_years_and_types():
    old = events(("a", "new_related", 1900), ("a", "broadening", 1950), ("b", "loss", 1920), ("c", "narrowing", 1930))
    new = events(("a", "broadening", 1952), ("B", "loss", 1920), ("c", "broadening", 1930))
    assert compared_findings(old, new, {"b": "B"}) == {
        "new": [new[2]],
        "changed": [new[0] | {"was": old[1]}],
        "gone": [old[0], old[3]],
    }
