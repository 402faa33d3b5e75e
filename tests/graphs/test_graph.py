import random
from collections import Counter
from itertools import combinations

from wsc_spark.graphs.edges.pairs import assign_slices, edges, terms
from wsc_spark.graphs.edges.slices import draw_slices, min_count
from wsc_spark.settings import GraphSettings, load_settings


def test_edges_and_terms_are_a_plain_count_by_slice(spark):
    chance = random.Random(3)
    rows = [(chance.randrange(1893, 1925), chance.sample("abcdefghijklmnoé", chance.randint(2, 6))) for _ in range(200)]
    settings = GraphSettings(slice_years=10, slice_origin=1905, max_list_terms=5)
    slices = draw_slices(Counter(year for year, _ in rows), vars(settings))
    slice_of = {year: start for start, years in slices.items() for year in years}
    lists = assign_slices(spark.createDataFrame(rows, "year int, terms array<string>"), slice_of)

    by_slice = [(max(start for start in range(1885, 1925, 10) if start <= year), found) for year, found in rows]
    pairs = Counter(
        (start, *pair) for start, found in by_slice if len(found) <= 5 for pair in combinations(sorted(found), 2)
    )
    assert {2, 3} <= set(pairs.values())
    assert sorted(map(tuple, edges(lists, terms(lists), {}, dict.fromkeys(slices, 3), settings).collect())) == sorted(
        (*pair, n) for pair, n in pairs.items() if n >= 3
    )
    counts = Counter((start, term) for start, found in by_slice for term in found)
    assert {(row.slice, row.term): row["count"] for row in terms(lists).collect()} == counts


def test_association_keeps_each_terms_closest_and_leaves_no_hub(spark):
    pairs = {("salt", "pepper"): 6, ("cat", "dog"): 6} | {
        ("thing", term): 3 for term in ("salt", "pepper", "cat", "dog")
    }
    rows = [(1900, list(pair)) for pair, count in pairs.items() for _ in range(count)]
    lists = spark.createDataFrame(rows, "slice int, terms array<string>")
    found = edges(lists, terms(lists), {1900: len(rows)}, {1900: 2}, GraphSettings(neighbours=1)).collect()
    assert {(row.a, row.b) for row in found} == {("pepper", "salt"), ("cat", "dog")}


def test_slices_and_thresholds_follow_the_amount_of_text():
    settings = vars(load_settings().graph)
    assert list(draw_slices(dict.fromkeys(range(1790, 1900), 120), settings)) == [1790, 1820, 1850, 1880]
    assert draw_slices({1900: 9_000, 1901: 12_000, 1902: 50_000, 1990: 5}, settings) == {
        1900: [1900, 1901],
        1902: [1902],
        1990: [1990],
    }
    assert [min_count(lists, settings) for lists in (100, 160_000, 1_000_000)] == [2, 2, 5]


def test_a_later_year_redraws_at_most_the_last_slice():
    chance, settings, sizes = random.Random(6), vars(load_settings().graph), {1800: 10}
    for year in sorted(chance.sample(range(1801, 2000), 120)):
        *settled, last = draw_slices(sizes, settings).items()
        sizes[year] = int(chance.lognormvariate(7, 2))
        now = list(draw_slices(sizes, settings).items())
        assert now[: len(settled)] == settled and now[len(settled)][0] == last[0]
