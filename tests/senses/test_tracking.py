import random
import subprocess
import sys
from collections import Counter

import pytest
from papers import cluster, tape_clusters

from wsc_spark.senses.published.similarity import TermScores
from wsc_spark.senses.published.tracking import track
from wsc_spark.senses.published.units import Unit, build_units
from wsc_spark.settings import TrackSettings


def tracked(clusters, word="w", taxonomy=None, **settings):
    """Units as lists of cluster names, paths as lists of their units' first clusters, and the units' rows."""
    settings = TrackSettings(**{"similarity": "jaccard", "words": [word]} | settings)
    (rows,) = track([word], clusters, settings, taxonomy)
    paths = [[name.partition("@")[2] for name in path["unit_ids"]] for path in rows["paths"]]
    return [unit["cluster_ids"] for unit in rows["units"]], paths, rows["units"]


def test_tape_has_three_concepts_before_single_units_are_dropped():
    units, paths, _ = tracked(tape_clusters(), "tape", min_clusters=1)
    assert units == [["u1", "u3", "u5"], ["u2"], ["u4"]]
    assert paths == [["u1"], ["u2"], ["u4"]]
    assert tracked(tape_clusters(), "tape")[:2] == ([["u1", "u3", "u5"]], [["u1"]])


def test_tape_representative_keeps_radio_though_the_paper_prints_it_without():
    (unit,) = tracked(tape_clusters()[:3], "tape")[2]
    assert set(unit["representative"]) == {"cassette", "tape", "record", "radio"}


def test_under_lin_the_sewing_tape_merges_with_the_unrelated_cable(taxonomy):
    units, _, _ = tracked(tape_clusters(), "tape", taxonomy, similarity="lin")
    assert units == [["u1", "u3", "u5"], ["u2", "u4"]]


@pytest.mark.parametrize(
    ("curvature", "clusters", "kept"),
    [(0.7, 1, True), (0.69, 4, False), (0.0, 6, True), (0.39, 5, False), (0.4, 5, True)],
)
def test_the_three_rules(curvature, clusters, kept):
    members = [{"w": 0.0, "term": curvature} if year < clusters else {"w": 0.0} for year in range(10)]
    unit = Unit(cluster(0, members[0]))
    for year in range(1, 10):
        unit.add(cluster(year, members[year]), TrackSettings())
    assert ("term" in unit.representative) is kept


def test_merging_is_one_to_one_and_crosses_gaps():
    clusters = [cluster(1900, "w aaa bbb ccc"), cluster(1950, "w aaa xxx", "far"), cluster(1950, "w aaa bbb", "near")]
    assert tracked(clusters, min_clusters=1)[:2] == ([["1900", "near"], ["far"]], [["1900", "far"]])


def test_similarity_is_normalised_before_it_meets_alpha():
    rivals = [cluster(1900, f"w aaa x{n:02}x", f"r{n:02}") for n in range(10)]
    late = cluster(1901, "w aaa")
    assert tracked([*rivals, late])[0] == []  # a tenth each is not above 0.1
    assert len(tracked([*rivals[:9], late])[0]) == 1
    faint = [cluster(1900, "w aaa " + " ".join(f"x{n:02}x" for n in range(30))), late]
    assert tracked(faint)[0] == [["1900", "1901"]]  # a lone candidate passes with any score
    assert tracked(faint, min_similarity=0.1)[0] == []


def test_a_cluster_like_many_units_is_not_compared_with_all_of_them():
    rivals = [cluster(1900, f"w aaa x{n:03}x", f"r{n:03}") for n in range(900)]
    clusters = [*rivals, cluster(1900, "w bbb", "old"), cluster(1901, "w aaa"), cluster(1901, "w bbb", "new")]
    terms, settings = {term for each in clusters for term in each.curvatures}, TrackSettings(similarity="jaccard")
    similarity, comparisons = TermScores(terms, settings, None).similarity("w", terms), Counter()

    def counting(singles, units):
        comparisons.update(dict.fromkeys(singles, len(units)))
        return similarity(singles, units)

    merged = [unit for unit in build_units(clusters, counting, settings) if len(unit.clusters) > 1]
    assert [[each.id for each in unit.clusters] for unit in merged] == [["old", "new"]]
    assert 0 < comparisons[frozenset({"w", "aaa"})] < 100


def test_paths_may_share_a_unit_as_in_table_2():
    clusters = [
        cluster(1908, "w airship balloon", "u1"),
        cluster(1908, "w balloon gun tank", "u2"),
        cluster(1908, "w lorry train", "u3"),
        cluster(1908, "w gun tank train lorry", "u4"),
    ]
    assert tracked(clusters, min_clusters=1)[1] == [["u1", "u2", "u4"], ["u3", "u4"]]


def test_a_unit_related_to_the_middle_of_a_path_branches_off():
    clusters = [cluster(1900, "w aaa bbb", "u1"), cluster(1900, "w bbb ccc", "u2"), cluster(1900, "w aaa ddd", "u3")]
    assert tracked(clusters, min_clusters=1)[1] == [["u1", "u2"], ["u1", "u3"]]


@pytest.mark.parametrize("seed", range(20))
def test_invariants_on_random_clusters(seed):
    chance = random.Random(seed)
    terms = [f"x{n:02}x" for n in range(40)]
    years = sorted(chance.choices(range(1900, 1915), k=40))
    clusters = [cluster(year, ["w", *chance.sample(terms, 4)], f"{year}-{n:02}") for n, year in enumerate(years)]
    every = tracked(clusters, min_clusters=1)[0]
    assert sorted(name for unit in every for name in unit) == [cluster.id for cluster in clusters]
    assert all(len({name[:4] for name in unit}) == len(unit) for unit in every)
    units, paths, _ = tracked(clusters)
    assert units == [unit for unit in every if len(unit) > 1]
    assert {name for path in paths for name in path} == {unit[0] for unit in units}
    assert all(path == sorted(path) for path in paths)
    earlier = tracked([cluster for cluster in clusters if cluster.slice < 1910])[0]
    assert {unit[0] for unit in earlier} <= {unit[0] for unit in units}  # ids outlast later years


def test_tracking_imports_no_spark():
    code = "import sys, wsc_spark.senses.step; sys.exit('pyspark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
