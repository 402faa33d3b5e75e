import random
from collections import Counter

import pyarrow as pa
import pytest

from wsc_spark.language.english.resources import language
from wsc_spark.senses.uses.change import change
from wsc_spark.senses.uses.find import EARLIEST, Finder, counts, shortlist, sightings
from wsc_spark.senses.uses.sample import quota, sample


@pytest.fixture(scope="module")
def finder(lexicon):
    return Finder(["train", "motor car", "goose", "sulphur", "plan"], lexicon, language().load("variants"))


@pytest.mark.parametrize(
    ("text", "found"),
    [("🙂 The Train's here; TRAINS go", ["Train", "TRAINS"]), ("a railway-train", ["train"]), ("geese", ["geese"]),
     ("motor\ncars, a motor-car, a motorcar", ["motor\ncars", "motor-car", "motorcar"]), ("sulfur", ["sulfur"]),
     ("training strains, a motor. Car planes", []), ("", [])],
)  # fmt: skip
def test_uses_are_found_in_any_form(finder, text, found):
    spans = sorted(span[2:] for span in finder.spans(["a motor", text]))
    assert [text[start:end] for start, end in spans] == found


def sampled(finder, sizes, most):
    """`sizes` has each year's documents, as their numbers of uses."""
    chance = random.Random(0)
    rows = [
        {"id": f"{year}-{n:03}", "key": f"{year}-{n}", "date": str(year), "year": year}
        | {"text": " ".join(f"train {''.join(chance.choices('abcdefgh', k=9))}" for _ in range(uses))}
        for year, documents in sizes.items()
        for n, uses in enumerate(documents)
    ]
    found = sightings(pa.RecordBatch.from_pylist(rows), finder, seed=0)
    counted = {row["year"]: row for row in counts(found).to_pylist()}
    assert {year: (row["uses"], row["documents"]) for year, row in counted.items()} == {
        year: (sum(own), len(own)) for year, own in sizes.items()
    }
    each_year = quota([row["uses"] for row in counted.values()], most)
    return sample(shortlist(found, most).to_pylist(), each_year, {y: row["documents"] for y, row in counted.items()})


def test_a_sample_keeps_thin_years_and_the_earliest_uses_and_weighs_the_rest(finder):
    uses = sampled(finder, {1800: [1] * 3, 1801: [1] * 200, 1802: [300] + [1] * 40, 1803: [2] * 4}, 71)
    by_year = Counter(use["year"] for use in uses)
    assert (by_year[1800], by_year[1802], by_year[1803]) == (3, 30, 8)
    assert [use["doc_id"] for use in uses[3:EARLIEST]] == [f"1801-{n:03}" for n in range(EARLIEST - 3)]
    assert len({use["doc_id"] for use in uses if use["year"] == 1802}) == 30  # the long document takes no more
    for year, documents in {1800: 3, 1801: 200, 1802: 41, 1803: 4}.items():
        assert sum(use["weight"] for use in uses if use["year"] == year) == pytest.approx(documents)


def test_a_new_year_adds_nothing_to_an_old_years_sample(finder):
    chance, sizes, before = random.Random(1), {}, set()
    for year in range(1800, 1812):
        sizes[year] = [chance.randint(1, 4) for _ in range(chance.choice([2, 60]))]
        now = {(use["year"], use["doc_id"], use["start"]) for use in sampled(finder, sizes, 100)}
        assert {use for use in now if use[0] < year} <= before and len(now) <= 100 + EARLIEST
        before = now


def test_change_is_0_for_the_same_shares_and_1_for_no_sense_in_common():
    rows = [("a", 1800, 6), ("b", 1800, 6), ("a", 1850, 3), ("b", 1850, 3), ("c", 1900, 9)]
    shares = [{"sense": sense, "year": year, "uses": uses, "documents": uses} for sense, year, uses in rows]
    assert change(shares, (1800, 1810), (1850, 1850)) == (0, False, (12, 6))
    assert change(shares, (1800, 1850), (1900, 1999)) == (1, True, (18, 9))
    assert change(shares, (1700, 1799), (1900, 1999)).score is None
