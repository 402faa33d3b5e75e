"""A real, small model on an archive in which a *train* is a retinue, and from 1835 mostly runs on rails."""

import json
import random
import subprocess
import sys

import pyarrow as pa
import pytest
from archives import tables

from wsc_spark.cli import main
from wsc_spark.evaluate.dwug import adjusted_rand
from wsc_spark.senses.uses.encoder import Encoder

MODEL = "distilbert/distilbert-base-uncased"
SETTINGS = {"model": MODEL, "max_uses": 90, "min_similarity": 0.7, "min_kinship": 0.8}  # its uses are all more alike
SMALL = [word for name, value in SETTINGS.items() for word in ("--set", f"trace.{name}={value}")]
PEOPLE = ["duke", "queen", "bishop", "prince", "countess", "king", "earl", "princess"]
TOWNS = ["Leeds", "York", "Bath", "Derby", "Dover", "Hull", "Exeter", "Oxford", "Bristol"]
RETINUE = [
    "The {who} came to {a} with a long {train} of servants and attendants from {b}.",
    "A splendid {train} of knights and nobles followed the {who} from {a} to {b}.",
    "At {a} the {who} of {b} was attended by a numerous {train} of courtiers and pages.",
]
RAILWAY = [
    "The {who} took the express {train} from {a} station to {b}.",
    "The passenger {train} from {a} arrived late at the platform in {b}, said the {who}.",
    "Near {a} the engine of the {who}'s railway {train} to {b} ran off the rails.",
]
STEADY = "The {who} of {a} drank a glass of wine with dinner at {b}."


def write_years(folder, years):
    folder.mkdir(exist_ok=True)
    for year in years:
        chance = random.Random(year)
        kinds = [RETINUE] * (year % 2 == 0) + [RAILWAY] * 120 * (year >= 1835)
        with (folder / f"{year}.jsonl").open("w") as out:
            for number, frames in enumerate([*kinds, [STEADY]]):
                a, b = chance.sample(TOWNS, 2)
                words = {"who": chance.choice(PEOPLE), "a": a, "b": b, "train": chance.choice(["train", "trains"])}
                row = {"id": f"{year}-{number}", "year": year, "text": chance.choice(frames).format(**words)}
                out.write(json.dumps(row) + "\n")
            if year < 1835:  # so that the archive does not grow, and the retinue stays as frequent in it
                out.write(json.dumps({"id": f"{year}-other", "year": year, "text": "It was so. " * 560}) + "\n")
    return folder


@pytest.fixture(scope="module")
def workspace(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trace")
    assert main(["ingest", str(write_years(folder / "in", range(1800, 1843))), "--out", str(folder / "out")]) == 0
    assert main(["trace", str(folder / "out"), "Train", "wine", "zeppelin", *SMALL]) == 0
    return folder / "out"


def test_a_word_that_was_rare_gains_a_sense_and_loses_none(wsc, workspace):
    retinue, railway = wsc.table(workspace, "traced_senses", "--word", "train")
    assert {"railway", "station", "engine", "passenger", "express"} & set(railway["terms"][:5])
    assert (retinue["first"] < 1810, railway["first"]) == (True, 1835)
    (event,) = wsc.table(workspace, "events")
    assert (event["word"], event["sense"], event["year"]) == ("train", railway["sense"], 1835)
    assert (event["type"], event["evidence"], event["share_before"]) == ("new_unrelated", "uses", 0)
    assert event["share_after"] > 0.9 and set(event["terms"]) <= {*railway["terms"], *railway["verbs"]}


def test_counts_are_exact_and_uses_point_into_the_text(wsc, workspace):
    counted = {row["year"]: row["uses"] for row in wsc.table(workspace, "use_counts", "--word", "train")}
    assert (sum(uses for year, uses in counted.items() if year < 1835), counted[1835], counted[1836]) == (18, 120, 121)
    texts = {row["id"]: row["text"] for row in wsc.table(workspace, "documents")}
    uses = wsc.table(workspace, "uses", "--word", "train")
    forms = {(use["sense"], texts[use["doc_id"]][use["start"] : use["end"]]) for use in uses}
    assert len(uses) < 110 and len(forms) == 4 and {form for _, form in forms} == {"train", "trains"}


def test_show_and_change(wsc, workspace, tmp_path):
    shown = wsc("show", workspace, "train").out
    assert all(text in shown for text in ("2 senses in 982 uses", "earliest:", "typical:", "from every use"))
    assert "train: new unrelated sense in 1835" in wsc("show", workspace).out
    assert "has no traced uses" in wsc("show", workspace, "zeppelin", code=2).err
    wsc("change", workspace, "1800-1834", "1835–1850", "train_nn", "wine_nn", "--semeval", tmp_path)
    assert (tmp_path / "answer/task1/english.txt").read_text() == "train_nn\t1\nwine_nn\t0\n"
    scores = dict(line.split("\t") for line in (tmp_path / "answer/task2/english.txt").read_text().splitlines())
    assert float(scores["train_nn"]) > 0.9 and float(scores["wine_nn"]) == 0
    assert "exists already" in wsc("change", workspace, "1800", "1840", "wine", "--semeval", tmp_path, code=2).err
    assert "is no period" in wsc("change", workspace, "1850-1800", "1840", code=2).err


def test_a_later_run_encodes_only_the_new_year_and_gives_a_clean_runs_tables(wsc, workspace, tmp_path):
    archive, out = write_years(tmp_path / "in", range(1800, 1844)), tmp_path / "out"
    subprocess.run(["cp", "-r", workspace, out], check=True)
    stages = json.loads(wsc("run", archive, "--out", out, "--format", "json").out)["stages"]
    assert stages["find"]["parts"] == ["1843"]
    assert 0 < stages["trace"]["encoded"] <= sum(use["year"] == 1843 for use in wsc.table(out, "uses")) + 2
    wsc("run", archive, "--out", tmp_path / "clean", "--set", "trace.words=train,wine,zeppelin", *SMALL)
    assert tables(out) == tables(tmp_path / "clean")
    wsc("trace", out, "train", "wine", "zeppelin", "--forget")
    assert "`wsc trace` makes it" in wsc("export", out, "uses", code=2).err


def test_an_encoding_does_not_depend_on_its_batch():
    encoder = Encoder(MODEL)
    uses = [{"word": "train", "before": f"The {who} took the ", "after": " to [MASK] York."} for who in PEOPLE]
    assert pa.table(encoder.encode(uses))[3:4] == pa.table(encoder.encode(uses[3:4]))


def test_what_is_missing_is_named(wsc, workspace, tmp_path):
    code = "import sys; sys.modules['torch'] = None; from wsc_spark.cli import main; sys.exit(main(sys.argv[1:]))"
    done = subprocess.run([sys.executable, "-c", code, "trace", workspace, "glass"], capture_output=True, text=True)
    assert (done.returncode, "wsc-spark[trace]" in done.stderr) == (4, True)
    before = wsc("status", workspace).out
    assert "cannot load the model" in wsc("trace", workspace, "--set", f"trace.model={tmp_path}", code=4).err
    assert "should be words" in wsc("trace", workspace, "tr*n", code=2).err
    assert wsc("status", workspace).out == before


def test_dwug(wsc, tmp_path):
    chance = random.Random(0)
    words = {"train": [RETINUE] * 12 + [RAILWAY] * 12, "wine": [[STEADY]] * 24}
    for word, kinds in words.items():
        uses, senses = ["identifier\tgrouping\tcontext\tindexes_target_token"], ["identifier\tcluster"]
        for number, frames in enumerate(kinds):
            text = chance.choice(frames).format(who=chance.choice(PEOPLE), a=TOWNS[number % 9], b="Ely", train="train")
            saved = f'"{text}"' if number % 2 else text  # as a spreadsheet would
            uses.append(f"u{number}\t{1 + number // 12}\t{saved}\t{text.index(word)}:{text.index(word) + len(word)}")
            senses.append(f"u{number}\t{int(frames is RAILWAY) if number else -1}")
        for name, lines in ((f"data/{word}_nn/uses.csv", uses), (f"clusters/opt/{word}_nn.csv", senses)):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text("\n".join(lines))
    scores = json.loads(wsc("evaluate", "--dwug", tmp_path, "--format", "json", *SMALL).out)["dwug"]
    assert (scores["adjusted_rand"], scores["spearman"]) == (1, 1)
    assert "is no DWUG folder" in wsc("evaluate", "--dwug", tmp_path / "data", code=3).err
    assert adjusted_rand([0, 0, 1, 2], [0, 0, 1, 1]) == pytest.approx(4 / 7)
