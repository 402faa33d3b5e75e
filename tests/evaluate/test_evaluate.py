import random
from pathlib import Path

import pytest

from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import InputError
from wsc_spark.evaluate.test_set import read_test_set
from wsc_spark.graphs.clusters.quality import cluster_quality, correctness

GOOD = [["horse", "cow", "sheep", "dog"], ["iron", "gold", "copper", "silver"], ["courage", "wisdom", "honesty"]]
POOR = [["horse", "copper", "wisdom"], ["sheep", "honesty", "tuesday"]]


def test_a_cluster_is_correct_if_it_answers_to_a_synset(taxonomy):
    assert [correctness(members, taxonomy, random.Random(0)) for members in GOOD + POOR] == [1, 1, 1, 0, 0]


def test_precision_by_slice_and_period(taxonomy, lexicon):
    by_slice = {1: GOOD, 2: GOOD + POOR[:1], 3: POOR, 4: POOR + GOOD[:1], 5: [["zorb", "horse"]]}
    clusters = [{"slice": year, "members": members} for year, own in by_slice.items() for members in own]
    quality = cluster_quality(clusters, lexicon.nouns, taxonomy, 0)
    assert quality == cluster_quality(clusters, lexicon.nouns, taxonomy, 0)
    assert [row["precision"] for row in quality["slices"]] == pytest.approx([1, 3 / 4, 0, 1 / 3])
    assert quality["precision"] == pytest.approx(7 / 12)
    assert quality["periods"][1]["t"] == pytest.approx(-3.4)


def test_our_test_sets_read():
    sets = list((Path(__file__).parents[2] / "benchmarks/testsets").glob("*.csv"))
    assert sets and all(len(read_test_set(Location.of(path))) > 20 for path in sets)


def test_a_bad_test_set_names_each_fault(tmp_path):
    (tmp_path / "a.csv").write_text("word,class,year,cues\nrock,shift,1950,jazz\ntape,loss,1950,\n")
    with pytest.raises(InputError, match=r"(?s)a.csv, line 2: its class 'shift'.*a.csv, line 3: it has no cues"):
        read_test_set(Location.of(tmp_path / "a.csv"))
