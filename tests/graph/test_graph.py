import random
from collections import Counter
from itertools import combinations

from wsc_spark.graph.stage import edges, sliced, terms
from wsc_spark.settings import GraphSettings


def test_edges_and_terms_are_a_plain_count_by_slice(spark):
    chance = random.Random(3)
    rows = [(chance.randrange(1893, 1925), chance.sample("abcdefghijklmnoé", chance.randint(2, 6))) for _ in range(200)]
    settings = GraphSettings(slice_years=10, slice_origin=1905, max_list_terms=5)
    lists = sliced(spark.createDataFrame(rows, "year int, terms array<string>"), settings)

    by_slice = [(max(start for start in range(1885, 1925, 10) if start <= year), found) for year, found in rows]
    pairs = Counter(
        (start, *pair) for start, found in by_slice if len(found) <= 5 for pair in combinations(sorted(found), 2)
    )
    assert {2, 3} <= set(pairs.values())
    assert sorted(map(tuple, edges(lists, settings).collect())) == sorted(
        (*pair, n) for pair, n in pairs.items() if n >= 3
    )
    counts = Counter((start, term) for start, found in by_slice for term in found)
    assert {(row.slice, row.term): row["count"] for row in terms(lists).collect()} == counts
