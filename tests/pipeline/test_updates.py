"""The scheduled job: what it redoes, what it says, and what it leaves alone."""

import json
import shutil

import psutil
import pytest
from archives import tables, write_yearly_archive

from wsc_spark.cli import main
from wsc_spark.engine import work
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.lists.extract import step as extract_step


@pytest.fixture(scope="module")
def early(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("early")
    write_yearly_archive(folder / "in", range(1900, 1915))
    assert main(["run", str(folder / "in"), "--out", str(folder / "out")]) == 0
    return folder


@pytest.fixture
def job(wsc, early, tmp_path):
    """Runs on a copy of the early workspace, whose input gains a folder."""
    shutil.copytree(early / "out", tmp_path / "out")

    def job(*options, code=0):
        inputs = [early / "in", *tmp_path.glob("more")]
        return json.loads(wsc("run", *inputs, "--out", tmp_path / "out", "--format", "json", *options, code=code).out)

    return job


def test_new_years_alone_are_tagged_and_the_findings_are_compared(wsc, job, early, tmp_path):
    reader, first = Workspace.open(tmp_path / "out"), tables(early / "out")
    write_yearly_archive(tmp_path / "more", range(1915, 1930))
    new_years = [str(year) for year in range(1915, 1930)]

    before, plan = sorted(tmp_path.rglob("*")), job("--dry-run")
    assert (plan["files"]["added"]["count"], plan["stages"]["ingest"]["why"]) == (15, ["files added: 15"])
    assert plan["stages"]["extract"]["why"] == ["where ingest comes out differently"]
    assert sorted(tmp_path.rglob("*")) == before

    part = job("--until", "extract")
    assert [part["stages"][stage]["parts"] for stage in ("ingest", "measure", "extract")] == [new_years] * 3
    assert (part["status"], part["version"], tables(tmp_path / "out")) == ("partial", 1, first)

    done = job()
    assert (done["status"], done["version"], done["exit_code"]) == ("updated", 2, 0)
    assert not {"ingest", "measure", "extract"} & done["stages"].keys()
    assert {("rock", "new_related"), ("mango", "new_word")} <= {(e["word"], e["type"]) for e in done["findings"]["new"]}
    ids = {row["sense"] for row in wsc.table(tmp_path / "out", "senses")}
    assert {row["sense"] for row in first["senses"]} - ids == done["senses"]["moved"].keys()
    heirs = set(done["senses"]["moved"].values()) - {None}
    assert heirs and heirs <= ids
    assert "new: mango, new word in 1920" in wsc("status", tmp_path / "out").out
    assert list(reader.rows("events")) == first["events"] and reader.table("uses").num_rows
    assert job()["status"] == "unchanged"


def test_a_dry_run_names_the_setting_and_a_manifest_repeats_its_run(wsc, job, early, tmp_path):
    said = wsc("run", early / "in", "--out", tmp_path / "out", "--dry-run", "--set", "track.min_clusters=3").out
    assert said.startswith(
        "track: would be done: track.min_clusters was 2 and is 3\nattest: would be done: where track"
    )
    assert list(job("--set", "events.min_fall=4")["stages"]) == ["list", "test", "events"]
    assert job("--dry-run", "--config", tmp_path / "out/manifests/000002.json")["stages"] == {}
    assert {"python", "pyspark", "pyarrow"} <= Workspace.open(tmp_path / "out").manifest.software.keys()


def test_old_files_go_in_time_and_those_of_the_user_never(job, tmp_path):
    out = tmp_path / "out"
    (old,) = out.glob("data/*/events/*.parquet")
    mine = [old.with_name("mine.parquet"), out / "data/notes.txt", out / "drafts/000000.json", out / "logs/my.log"]
    for file in mine:
        file.parent.mkdir(exist_ok=True)
        file.write_text("{}")
    job("--set", "events.min_fall=4")
    assert old.exists()
    job("--set", "events.min_fall=4", "--set", "workspace.keep_hours=0")
    listed = {out / name for name in Workspace.open(out).manifest.files(*tables(out))}
    assert set(out.glob("data/**/*.parquet")) == listed | {mine[0]} and old not in listed
    assert [file.read_text() for file in mine] == ["{}"] * 4 and len(list(out.glob("drafts/*"))) == 2


def test_a_disk_that_is_not_mounted_deletes_no_years(job, tmp_path):
    write_yearly_archive(tmp_path / "more/disk", (1915, 1916))
    write_yearly_archive(tmp_path / "more", [1917])
    job("--until", "ingest")
    shutil.rmtree(tmp_path / "more/disk")
    (tmp_path / "more/disk").mkdir()
    failed = job(code=3)
    assert (failed["status"], failed["exit_code"]) == ("failed", 3) and "held 2 years' files" in failed["error"]
    (tmp_path / "more/disk").rmdir()
    assert job("--dry-run")["stages"]["ingest"]["parts"] == ["1915", "1916"]
    (tmp_path / "more/1917.jsonl").unlink()
    assert "holds no files" in job(code=3)["error"]


def test_a_stopped_stage_keeps_the_years_that_it_finished(job, tmp_path, monkeypatch):
    write_yearly_archive(tmp_path / "more", (1915, 1916))
    job("--until", "measure")

    def one_wave(*args):
        yield next(real(*args))
        raise KeyboardInterrupt

    real = extract_step.extract
    with monkeypatch.context() as patch:
        patch.setattr(work, "_WAVE_WORDS", 1000)
        patch.setattr(extract_step, "extract", one_wave)
        assert job(code=130)["status"] == "failed"
    assert job("--dry-run")["stages"]["extract"]["parts"] in (["1915"], ["1916"])


def test_a_newer_workspace_is_refused_untouched(job, tmp_path):
    (tmp_path / "out/manifests/000009.json").write_text('{"wsc_format": 7}')
    before = sorted(tmp_path.rglob("*"))
    assert "workspace format 7" in job(code=5)["error"] and sorted(tmp_path.rglob("*")) == before


def test_spark_listens_on_loopback_alone(early):
    ports = [port for child in psutil.Process().children(True) for port in child.net_connections()]
    assert {port.laddr.ip.removeprefix("::ffff:") for port in ports if port.status == "LISTEN"} == {"127.0.0.1"}
