"""A growing archive, in which a *train* is now and then a retinue, and from 1835 mostly runs on rails."""

import json
import random
import shutil

import pytest
from archives import small_talk, tables, use_of

from wsc_spark.cli import main
from wsc_spark.evaluate.dwug import adjusted_rand

SMALL = ("--set", "trace.max_uses=200")
DRINKS = ("a glass of red", "a bottle of sweet", "a cup of white", "a jug of cheap")


def write_years(folder, years):
    folder.mkdir(exist_ok=True)
    for year in years:
        chance = random.Random(year)
        senses = ["retinue"] * (year % 2 == 0) + ["railway"] * 120 * (year >= 1835)
        uses = [use_of(chance, sense, "train") for sense in senses] + [
            f"He drank {chance.choice(DRINKS)} wine. {small_talk(chance)}"
        ]
        with (folder / f"{year}.jsonl").open("w") as out:
            for number, use in enumerate(uses):
                out.write(json.dumps({"id": f"{year}-{number}", "year": year, "text": use}) + "\n")
    return folder


@pytest.fixture(scope="module")
def workspace(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trace")
    assert main(["ingest", str(write_years(folder / "in", range(1800, 1843))), "--out", str(folder / "out")]) == 0
    assert main(["trace", str(folder / "out"), "Train", "wine", "zeppelin", *SMALL]) == 0
    return folder / "out"


def changes_of_sense(wsc, workspace):
    return [event for event in wsc.table(workspace, "events") if event["type"] != "topic_shift"]


def test_a_word_that_was_rare_gains_a_sense_and_loses_none(wsc, workspace):
    senses = wsc.table(workspace, "senses", "--word", "train")
    (event,) = changes_of_sense(wsc, workspace)
    (railway,) = (sense for sense in senses if sense["sense"] == event["sense"])
    assert {"railway", "station", "engine", "passenger", "express", "platform"} & set(railway["terms"][:8])
    assert "locomotive" in railway["gloss"] and senses[0]["first"] < 1810
    assert railway["first"] == railway["earliest"][0]["year"] == event["first_attested"] == event["year"] == 1835
    assert (event["type"], event["evidence"], event["share_before"]) == ("new_related", "uses", 0)
    assert event["share_after"] > 0.8


def test_counts_are_exact_and_uses_point_into_the_text(wsc, workspace):
    counted = {row["year"]: row["uses"] for row in wsc.table(workspace, "use_counts", "--word", "train")}
    assert (sum(uses for year, uses in counted.items() if year < 1835), counted[1835], counted[1836]) == (18, 120, 121)
    texts = {row["id"]: row["text"] for row in wsc.table(workspace, "documents")}
    uses = wsc.table(workspace, "uses", "--word", "train")
    assert {texts[use["doc_id"]][use["start"] : use["end"]] for use in uses} == {"train"}
    assert all(use["quote"][use["offset"] :].startswith("train") for use in uses)
    assert sum(use["weight"] for use in uses if use["year"] == 1840) == pytest.approx(121, abs=0.01)


def test_show_and_change(wsc, workspace, tmp_path):
    shown = wsc("show", workspace, "train").out
    assert all(text in shown for text in ("senses in 982 uses", "earliest:", "typical:", "as in:"))
    assert "train: new related sense in 1835" in wsc("show", workspace).out
    assert "does not occur in this archive" in wsc("show", workspace, "zeppelin", code=2).err
    assert "No use was found of zeppelin" in wsc("status", workspace).out
    wsc("change", workspace, "1800-1834", "1835–1850", "train_nn", "wine_nn", "--semeval", tmp_path)
    assert (tmp_path / "answer/task1/english.txt").read_text() == "train_nn\t1\nwine_nn\t0\n"
    scores = dict(line.split("\t") for line in (tmp_path / "answer/task2/english.txt").read_text().splitlines())
    assert float(scores["train_nn"]) > 0.9 and float(scores["wine_nn"]) == 0
    assert "exists already" in wsc("change", workspace, "1800", "1840", "wine", "--semeval", tmp_path, code=2).err
    assert "is no period" in wsc("change", workspace, "1850-1800", "1840", code=2).err


def test_a_later_year_encodes_little_else_and_gives_a_clean_runs_tables(wsc, workspace, tmp_path):
    out = shutil.copytree(workspace, tmp_path / "out")
    archive = write_years(tmp_path / "in", range(1800, 1844))
    stages = json.loads(wsc("run", archive, "--out", out, "--word", "train", "--format", "json").out)["stages"]
    uses = wsc.table(out, "uses")
    assert 0 < stages["trace"]["encoded"] < len(uses) / 3
    wsc(
        "run",
        archive,
        "--out",
        tmp_path / "clean",
        "--word",
        "train",
        "--set",
        "trace.words=train,wine,zeppelin",
        *SMALL,
    )
    assert tables(out) == tables(tmp_path / "clean")
    wsc("trace", out, "train", "wine", "zeppelin", "--forget")
    assert {row["word"] for row in wsc.table(out, "senses")} == {"train"}


def test_what_is_left_out_of_a_traced_word_can_be_read_and_counts_for_nothing(wsc, spark, tmp_path):
    chance = random.Random(0)
    uses = [use_of(chance, "railway", "train") for _ in range(30)]
    others = {
        f"Reprinted. {uses[0]}": "repeats",
        "A letter from Mr. Train, the mayor, was read.": "names",
        "The passengers took the EXPRESS TRAIN to the next station.": "names",
        "We left the station by the mail-train for the north.": "halves",
    }
    lines = (json.dumps({"id": str(at), "year": 1900, "text": text}) for at, text in enumerate([*uses, *others]))
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    wsc("ingest", tmp_path / "in.jsonl", "--out", tmp_path / "out")
    wsc("trace", tmp_path / "out", "train")
    rows = {int(row["doc_id"]): row for row in wsc.table(tmp_path / "out", "uses")}
    (sense,) = wsc.table(tmp_path / "out", "senses")
    assert len(rows) == 34 and {rows[0]["left_out"], rows[30]["left_out"]} == {None, "repeats"}
    assert [(rows[at]["left_out"], rows[at]["sense"]) for at in (31, 32, 33)] == [
        ("names", None),
        ("names", sense["sense"]),
        ("halves", sense["sense"]),
    ]
    assert all(bool(row["weight"]) != bool(row["left_out"]) for row in rows.values())
    assert sense["uses"] == sum(not row["left_out"] for row in rows.values())
    assert "mayor" not in wsc("show", tmp_path / "out", "train", "--all").out


def test_tracing_a_word_redoes_no_other_and_forgetting_it_brings_back_the_runs_rows(wsc, newsroom, tmp_path):
    out = shutil.copytree(newsroom, tmp_path / "out")
    before, word = tables(out), next(row["word"] for row in wsc.table(out, "samples") if row["look"] == "close")
    stages = json.loads(wsc("trace", out, word, "--format", "json").out)["stages"]
    assert list(stages) == ["trace", "events"] and stages["trace"]["parts"] == [f"word:{word}"]
    after = tables(out)
    assert [row["look"] for row in after["samples"] if row["word"] == word] == ["traced"]
    for table in ("screen", "senses", "uses", "use_counts", "tests"):
        others = [[row for row in version[table] if row["word"] != word] for version in (before, after)]
        assert others[0] == others[1] and wsc.table(out, table, "--word", word)
    counted = [[row for row in version["occurrences"] if row["word"] == word] for version in (before, after)]
    assert counted[0] == counted[1]
    wsc("trace", out, word, "--forget")
    assert tables(out) == before


def test_many_words_are_traced_on_the_executors_as_a_few_are_on_the_driver(wsc, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("wsc_spark.tracing.step._ON_THE_DRIVER", 0)
    wsc("ingest", write_years(tmp_path / "in", range(1800, 1843)), "--out", tmp_path / "out")
    wsc("trace", tmp_path / "out", "train", "wine", "zeppelin", *SMALL)
    assert tables(tmp_path / "out") == tables(workspace)


def test_forgetting_the_last_word_leaves_the_documents(wsc, workspace, tmp_path):
    out = shutil.copytree(workspace, tmp_path / "out")
    assert "should be words" in wsc("trace", out, "tr*n", code=2).err
    assert "no longer a setting" in wsc("trace", out, "--set", "trace.model=bert", code=2).err
    wsc("trace", out, "train", "wine", "zeppelin", "--forget")
    assert "has no uses table yet" in wsc("export", out, "uses", code=2).err and wsc.table(out, "documents")


def test_dwug(wsc, tmp_path):
    chance = random.Random(0)
    for word, kinds in {"train": ["retinue"] * 12 + ["railway"] * 12, "rock": ["stone"] * 24}.items():
        uses, senses = ["identifier\tgrouping\tcontext\tindexes_target_token"], ["identifier\tcluster"]
        for number, sense in enumerate(kinds):
            text = use_of(chance, sense, word)
            saved = f'"{text}"' if number % 2 else text  # as a spreadsheet would
            uses.append(f"u{number}\t{1 + number // 12}\t{saved}\t{text.index(word)}:{text.index(word) + len(word)}")
            senses.append(f"u{number}\t{int(sense == 'railway') if number else -1}")
        for name, lines in ((f"data/{word}_nn/uses.csv", uses), (f"clusters/opt/{word}_nn.csv", senses)):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text("\n".join(lines))
    scores = json.loads(wsc("evaluate", "--dwug", tmp_path, "--format", "json").out)["dwug"]
    assert scores["adjusted_rand"] > 0.7 and scores["spearman"] == 1
    assert "is no DWUG folder" in wsc("evaluate", "--dwug", tmp_path / "data", code=3).err
    assert adjusted_rand([0, 0, 1, 2], [0, 0, 1, 1]) == pytest.approx(4 / 7)
