import json
import shutil

import pytest
from xml_samples import ISSUE, NITF, gale

from wsc_spark.cli import main

PROSE = "The people of the town came to the market, and they bought iron, tin and copper for the mill. " * 12
SPOILT = "The pcqplx of the twxn cqmz to the mxrkzt, and thzy bxqght the wxrz for the mxll. " * 14
FRENCH = "Les gens de la ville sont venus au marché pour acheter du fer et du cuivre. " * 14
SCANNED = "Tbe men sold irou, tin and cop- per at tbe fair."


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    rows = [(1871, PROSE), (1872, PROSE), (1873, PROSE), (1874, SPOILT), (1875, FRENCH)]
    files = ISSUE | {f"again/{name}": content for name, content in ISSUE.items()}
    files |= {"times.xml": gale(SCANNED), "nyt.xml": NITF}
    files["years.jsonl"] = "\n".join(json.dumps({"year": year, "text": text}) for year, text in rows)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


@pytest.fixture(scope="module")
def workspace(spark, archive, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    assert main(["run", str(archive), "--out", str(out), "--preset", "paper"]) == 0
    return out


def test_formats_mix_copies_count_once_and_quotations_go_back_to_the_scan(wsc, workspace):
    documents = wsc.table(workspace, "documents")
    assert [row["year"] for row in documents] == [1858] * 4 + [1871, 1872, 1873, 1874, 1875, 1912, 1987]
    assert documents[-2]["text"] == "The men sold iron, tin and copper at the fair."
    assert wsc.table(workspace, "documents", "--as-scanned")[-2]["text"] == SCANNED
    last = wsc.table(workspace, "lists", "--as-scanned")[-1]
    assert (last["terms"], last["quote"]) == (["iron", "tin", "copper"], SCANNED)


def test_statistics_and_poor_years(wsc, workspace):
    slices = {row["slice"]: row for row in wsc.table(workspace, "slices")}
    good = slices[1871]
    assert (good["documents"], good["tokens"], good["mean_length"], good["dictionary_rate"]) == (1, 228, 228, 1)
    assert good["unique_share"] == pytest.approx(15 / 228, abs=1e-4)
    assert good["wordnet_rate"] < good["wordnet_stop_rate"] == 1
    assert good["noun_share"] == pytest.approx(7 / 19, abs=0.06) and good["lemmatised_share"] > 0.9
    assert (good["clusters"], good["mean_cluster_size"], good["mean_wordnet_terms"]) == (1, 3, 3)
    assert slices[1912]["categories"] == [{"category": "News", "documents": 1, "mean_length": 10}]
    status = wsc("status", workspace).out
    assert "Quality drops in 1874" in status and "Quality drops in 1873" not in status
    assert "Not English, or not prose: 1 document, most of them in 1875" in status
    assert "Up to date." in status


def test_selection_and_repair_off(wsc, spark, archive, tmp_path):
    settings = ["select.last_year=1950", "select.category=NEWS, sports", "ocr.repair=false"]
    done = wsc("ingest", archive, "--out", tmp_path, *(word for setting in settings for word in ("--set", setting)))
    assert [row["text"] for row in wsc.table(tmp_path, "documents")] == [SCANNED.replace("cop- per", "copper")]
    assert "not selected by select.category" in done.out and "select.last_year" in done.out


def test_as_scanned_never_gives_repaired_text_for_a_document_that_has_changed(wsc, workspace, tmp_path):
    out = shutil.copytree(workspace, tmp_path / "out")
    (tmp_path / "times.xml").write_text(gale("Another text altogether"))
    wsc("ingest", tmp_path / "times.xml", "--out", out, "--replace")
    assert "cannot be given as scanned" in wsc("export", out, "lists", "--as-scanned", code=5).err
    assert wsc.table(out, "lists", "--as-scanned", "--version", 1)[-1]["quote"] == SCANNED


def test_as_scanned_quotes_the_right_one_of_two_passages_that_were_mended_alike(wsc, spark, tmp_path):
    mended = "The men sold iron, tin and copper at the fair."
    rows = [{"id": "same", "year": 1900, "text": text} for text in (mended, SCANNED)]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    wsc("run", tmp_path / "a.jsonl", "--out", tmp_path / "out", "--preset", "paper")
    assert {row["quote"] for row in wsc.table(tmp_path / "out", "lists", "--as-scanned")} == {mended, SCANNED}
