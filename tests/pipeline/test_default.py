import json
from collections import Counter

import pytest
from archives import write_long_archive

from wsc_spark.cli import main
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.stage import FIND, TRACED_TABLES


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_long_archive(tmp_path_factory.mktemp("long") / "archive.jsonl")


@pytest.fixture(scope="module")
def workspace(spark, archive):
    assert main(["run", str(archive), "--out", str(archive.parent / "out")]) == 0
    return archive.parent / "out"


def test_the_real_changes_are_found_and_dated_and_the_seeming_ones_are_not(wsc, workspace):
    events = {(event["word"], event["type"]): event for event in wsc.table(workspace, "events")}
    for key, year in {("rock", "new_unrelated"): 1915, ("crane", "loss"): 1912, ("mango", "new_word"): 1920}.items():
        assert events[key]["year_from"] <= year <= events[key]["year_to"]
        assert abs(events[key]["year"] - year) <= 1 and events[key]["q_value"] < 1e-6
    assert not {word for word, _ in events} & {"quartz", "honor", "honour", "horse", "paris", "lima", "tiger"}
    rock = events["rock", "new_unrelated"]
    assert (rock["first_attested"], rock["share_before"], rock["thin_before"]) == (1915, 0, False)
    assert rock["effect"] == pytest.approx(0.5, abs=0.1)
    assert {"jazz", "opera", "waltz"} <= set(rock["terms"]) and "sand" not in rock["terms"]
    assert max(quote["year"] for quote in rock["quotes_before"]) < 1915 <= min(q["year"] for q in rock["quotes_after"])


def test_senses_have_names_and_separate_paths(wsc, workspace):
    mineral, music = wsc.table(workspace, "senses", "--word", "rock")
    assert (mineral["name"], music["hypernym"], music["name"].count(",")) == ("mineral", None, 2)
    paths = [row["unit_ids"] for row in wsc.table(workspace, "paths", "--word", "rock")]
    assert paths == [[mineral["sense"]], [music["sense"]]]


def test_counts_are_exactly_the_attestations_and_quotations_are_the_texts(wsc, workspace):
    texts = {row["id"]: row["text"] for row in wsc.table(workspace, "documents")}
    rows = wsc.table(workspace, "attestations")
    assert all(row["quote"] in texts[row["doc_id"]] for row in rows)
    assert len({row["doc_id"] for row in rows if row["doc_id"].startswith("ad")}) == 1
    lists = Counter((row["word"], row["sense"], row["year"]) for row in rows)
    documents = Counter(key[:3] for key in {(row["word"], row["sense"], row["year"], row["doc_id"]) for row in rows})
    shares = wsc.table(workspace, "shares")
    placed = {(row["word"], row["sense"], row["year"]): row for row in shares if row["sense"]}
    assert {key: (row["lists"], row["documents"]) for key, row in placed.items()} == {
        key: (lists[key], documents[key]) for key in lists
    }
    assert sum(row["share"] for row in shares if (row["word"], row["year"]) == ("rock", 1920)) == pytest.approx(1)


def test_show(wsc, workspace):
    ranked = wsc("show", workspace).out
    assert "rock: new unrelated sense in 191" in ranked and "mango (1920)" in ranked
    rock = wsc("show", workspace, "rock").out
    assert "s1  mineral" in rock and "1900 " + "_" * 15 in rock and "before:" in rock
    assert "honour counts as a spelling of honor." in wsc("show", workspace, "honour").out
    assert "it is a name" in wsc("show", workspace, "Paris").out
    assert "Did you mean rock" in wsc("show", workspace, "rokc", code=2).err


def test_a_new_test_threshold_redoes_only_the_events(wsc, archive, workspace):
    assert wsc("run", archive, "--out", workspace, "--set", "events.min_rise=4").err.count("up to date") == 10
    assert wsc("run", archive, "--out", workspace, "--reset").err.count("up to date") == 10


def test_order_and_partitioning_leave_no_trace(wsc, spark, archive, workspace, tmp_path):
    lines = archive.read_text().splitlines(keepends=True)[::-1]
    (tmp_path / "in").mkdir()
    for number in range(3):
        (tmp_path / "in" / f"{number}.jsonl").write_text("".join(lines[number::3]))
    spark.conf.set("spark.sql.shuffle.partitions", 3)
    try:
        wsc("run", tmp_path / "in", "--out", tmp_path / "out")
    finally:
        spark.conf.set("spark.sql.shuffle.partitions", 2)
    for table in SCHEMAS.keys() - {"sources", "documents", *TRACED_TABLES, *FIND.tables}:
        assert wsc.table(tmp_path / "out", table) == wsc.table(workspace, table), table


def test_evaluate(wsc, workspace, tmp_path):
    (tmp_path / "known.csv").write_text(
        "Word;Class;Year;Cues\n"
        "rock;new sense;1913;jazz, opera\n"
        "crane;loss;1912;goat, pig\n"
        "apple;broadening;1920;hammer, anvil\n"
        "pear;stable;;plum, cherry\n"
        "zeppelin;new_word;1900;balloon\n"
    )
    before = wsc("status", workspace).out
    options = ("--test-set", tmp_path / "known.csv", "--calibrate", "--format", "json")
    report = json.loads(wsc("evaluate", workspace, *options).out)
    known, calibration = report["test_set"], report["calibration"]
    assert known["absent"] == ["zeppelin"]
    assert known["classes"]["changes"]["all_classes"]["recall"] == pytest.approx(2 / 3)
    assert known["classes"]["new_unrelated"]["all_classes"]["delay_from_definition"] == 2
    assert known["stable_words"]["events_per_word"] == 0
    assert calibration["shuffled"]["words"] == [] and calibration["shuffled"]["tracked"] > 40
    assert calibration["planted"]["smallest"] <= 40
    assert wsc("status", workspace).out == before
    assert "Absent from the archive's lists: zeppelin" in wsc("evaluate", workspace, *options[:2]).out


def test_too_little_text_is_an_ordinary_run(wsc, spark, tmp_path):
    (tmp_path / "1900.txt").write_text("They sold iron and tin.")
    assert "No senses and no clusters" in wsc("run", tmp_path / "1900.txt", "--out", tmp_path / "out").out
    assert wsc.table(tmp_path / "out", "events") == []
    assert "Cluster precision" in wsc("evaluate", tmp_path / "out").out
