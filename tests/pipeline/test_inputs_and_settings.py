"""A workspace keeps its inputs and its settings until a run is told otherwise."""

import json
import shutil

import pytest
from archives import STONE

import wsc_spark

pytestmark = pytest.mark.usefixtures("spark")


def write_years(folder, *years):
    folder.mkdir(parents=True, exist_ok=True)
    for year in years:
        (folder / f"{year}.txt").write_text(f"{STONE * 3}It is {year}.")
    return folder


@pytest.fixture
def job(wsc, tmp_path, monkeypatch):
    """Reads into a workspace that has three years. No later stage bears on which files those are."""
    monkeypatch.chdir(tmp_path)

    def job(*arguments, code=0):
        return json.loads(wsc("ingest", *arguments, "--out", "out", "--format", "json", code=code).out)

    job.ids = lambda: [row["id"] for row in wsc.table("out", "documents")]
    job(write_years(tmp_path / "in", 1900, 1901, 1902))
    return job


def counts(summary):
    return {kind: files["count"] for kind, files in summary["files"].items() if files["count"]}


def test_a_new_year_alone_is_refused_then_added_then_put_in_place(wsc, job, tmp_path):
    write_years(tmp_path / "new", 1903)
    for options in ([], ["--dry-run"], ["--skip-bad"]):
        error = job("new", *options, code=3)["error"]
        assert all(words in error for words in ("3 files", "3 years (1900-1902)", "--add", "--replace"))
    added = job("new", "--add")
    assert (counts(added), added["years"], len(job.ids())) == ({"added": 1}, {"added": [1903], "removed": []}, 4)
    assert job()["status"] == "unchanged"
    said = wsc("ingest", "new", "--out", "out", "--replace").out
    assert "3 files removed; 3 years removed (1900, 1901, 1902)" in said and job.ids() == ["new/1903.txt"]


def test_a_removal_is_told_by_the_run_that_publishes_it(job, tmp_path):
    (tmp_path / "in/1902.txt").rename(tmp_path / "in/undated.txt")
    job(code=3)
    done = job("--skip-bad")
    assert (counts(done), done["years"]["removed"]) == ({"added": 1, "removed": 1}, [1902])


def test_a_renamed_folder_and_a_moved_link_keep_ids_and_work(job, tmp_path):
    ids = job.ids()
    (tmp_path / "in").rename(tmp_path / "v1")
    assert "its new place if it has moved" in job(code=3)["error"]
    (tmp_path / "latest").symlink_to("v1")
    renamed = job("latest")
    assert (counts(renamed), job.ids(), "measure" in renamed["stages"]) == ({"moved": 3}, ids, False)

    write_years(shutil.copytree(tmp_path / "v1", tmp_path / "v2"), 1903)
    (tmp_path / "latest").unlink()
    (tmp_path / "latest").symlink_to("v2")
    followed = job()
    assert (counts(followed), followed["stages"]["measure"]["parts"]) == ({"added": 1, "moved": 3}, ["1903"])
    assert job.ids() == [*ids, "in/1903.txt"]

    (tmp_path / "latest").unlink()
    (tmp_path / "latest").symlink_to(write_years(tmp_path / "v3", 1904))
    assert "lacks 4 years" in job("latest", code=3)["error"] and len(job.ids()) == 4


def test_part_of_the_archive_or_a_lookalike_is_no_move(job, tmp_path):
    assert "1 file" in job(write_years(tmp_path / "part", 1900, 1901), code=3)["error"]
    for file in write_years(tmp_path / "other", 1900, 1901, 1902).iterdir():
        file.write_text(file.read_text().replace("rock", "clay"))
    job("other", code=3)
    assert counts(job(*(tmp_path / "in").iterdir())) == {}  # the same files, each by its name
    job("in/1900.txt", code=3)


def test_settings_stay_until_they_are_changed_or_dropped(wsc, job):
    assert job("--set", "select.last_year=1901")["settings"] == {"select.last_year": {"was": 9999, "is": 1901}}
    again = wsc("ingest", "in", "--out", "out")
    assert "kept from earlier runs: select.last_year=1901" in again.err and "Nothing has changed" in again.out
    job("--set", "select.first_year=2000", code=3)  # a run that fails binds no later one
    assert job("--set", "ocr.repair=false")["settings"].keys() == {"ocr.repair"}
    assert job("--unset", "select.last_year")["years"]["added"] == [1902]
    assert job("--reset")["settings"] == {"ocr.repair": {"was": False, "is": True}}
    assert "did you mean" in job("--unset", "select.lastyear", code=2)["error"]


def test_a_preset_stays_and_a_stage_job_hands_on_what_it_was_given(wsc, job, tmp_path):
    wsc("run", write_years(tmp_path / "new", 1903), "--add", "--out", "out", "--preset", "paper", "--until", "ingest")
    wsc("run", "in", "--out", "out", code=3)
    wsc("run", "--out", "out")
    assert "Nothing has changed" in wsc("run", "--out", "out").out
    assert "Preset: paper" in wsc("status", "out").out and len(job.ids()) == 4


def test_the_api_drops_no_years_of_an_earlier_dataframe(spark, tmp_path):
    def run(years, **options):
        frame = spark.createDataFrame([(year, "It rained.") for year in years], "year int, text string")
        return wsc_spark.run(frame, tmp_path, preset="paper", **options).arrow("documents")["year"].to_pylist()

    run([1900, 1901])
    with pytest.raises(wsc_spark.WscError, match="lacks 2 years"):
        run([1902])
    with pytest.raises(wsc_spark.WscError, match="made from a DataFrame"):
        wsc_spark.run(None, tmp_path)
    assert run([1902], replace=True) == [1902]
