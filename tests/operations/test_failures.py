"""Whatever happens to a run, the version before stays readable and the next run gives a clean run's tables."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from archives import tables, write_yearly_archive

from wsc_spark.cli import main
from wsc_spark.corpus import documents
from wsc_spark.corpus.ingest import reading
from wsc_spark.engine import work
from wsc_spark.lists.sift import step as sift_step
from wsc_spark.senses.uses import attest_step, find_step, pool_step

pytestmark = pytest.mark.slow


def command(folder, out):
    return [sys.executable, "-m", "wsc_spark", "run", folder / "in", "--out", out]


@pytest.fixture(scope="module")
def behind(spark, tmp_path_factory):
    """A workspace ten years behind its archive, its tables, and the seconds that it takes to catch up."""
    folder = tmp_path_factory.mktemp("behind")
    write_yearly_archive(folder / "in", range(1900, 1920))
    assert main(["run", str(folder / "in"), "--out", str(folder / "out")]) == 0
    write_yearly_archive(folder / "in", range(1920, 1930))
    started = time.monotonic()
    subprocess.run(command(folder, shutil.copytree(folder / "out", folder / "timed")), check=True)
    return folder, tables(folder / "out"), time.monotonic() - started


@pytest.mark.parametrize("moment", range(20))
def test_kill_9(wsc, whole, behind, tmp_path, moment):
    folder, old, seconds = behind
    out = shutil.copytree(folder / "out", tmp_path / "out")
    with subprocess.Popen(command(folder, out), start_new_session=True) as victim:
        until = time.monotonic() + seconds * (moment + random.Random(moment).random()) / 20
        while time.monotonic() < until:
            time.sleep(min(2, max(0, until - time.monotonic())))
            assert tables(out) in (old, whole[1])
        with suppress(ProcessLookupError):  # the driver alone, or its JVM and workers with it
            (os.kill if moment % 2 else os.killpg)(victim.pid, signal.SIGKILL)
    assert tables(out) in (old, whole[1])
    wsc("run", folder / "in", "--out", out)
    assert tables(out) == whole[1]


@pytest.mark.parametrize("free", [0, 120_000, 600_000, 1_100_000])
def test_a_full_disk(wsc, whole, behind, tmp_path, free):
    folder, old, _ = behind
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("a small disk can be mounted only by root")
    try:
        out = shutil.copytree(folder / "out", tmp_path / "out")
        (tmp_path / "ballast").write_bytes(bytes(shutil.disk_usage(tmp_path).free - free))
        said = wsc("run", folder / "in", "--out", out, code=8).err
        assert "no space left" in said and "Traceback" not in said and "java." not in said
        assert tables(out) == old
        (tmp_path / "ballast").unlink()
        wsc("run", folder / "in", "--out", out)
        assert tables(out) == whole[1]
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_years_come_change_empty_and_go_in_any_order(wsc, spark, tmp_path):
    source, archive, years = write_yearly_archive(tmp_path / "all"), tmp_path / "in", [1917, 1902, 1929, 1911, 1920]
    archive.mkdir()

    def same_as_a_clean_run(name):
        wsc("run", archive, "--out", tmp_path / "out")
        wsc("run", archive, "--out", tmp_path / name)
        return tables(tmp_path / "out") == tables(tmp_path / name)

    for year in years:
        shutil.copy(source / f"{year}.jsonl", archive)
        wsc("run", archive, "--out", tmp_path / "out")
    assert same_as_a_clean_run("added") and tables(tmp_path / "out")["senses"]
    (archive / "1917.jsonl").write_text((source / "1917.jsonl").read_text().replace("rock", "pebble"))
    (archive / "1902.jsonl").unlink()
    (archive / "1929.jsonl").write_text('{"year": 1929, "text": ""}\n')
    (archive / "1920.jsonl").write_text('{"year": 1920, "text": "No list is here."}\n')
    assert same_as_a_clean_run("changed")
    assert [row["year"] for row in tables(tmp_path / "out")["years"]] == [1911, 1917, 1920]


def test_any_number_of_partitions(wsc, spark, whole, tmp_path, monkeypatch):
    sizes = {reading: "_TASK_BYTES", work: "_WAVE_WORDS"}
    sizes |= {documents: "TASK_WORDS", find_step: "TASK_WORDS"}
    for module, name in sizes.items():
        monkeypatch.setattr(module, name, 9000)
    monkeypatch.setattr(pool_step, "_TASK_ROWS", 2000)
    monkeypatch.setattr(attest_step, "_TASK_USES", 200)
    monkeypatch.setattr(sift_step, "_TASK_LISTS", 500)
    spark.conf.set("spark.sql.shuffle.partitions", 7)
    try:
        wsc("run", whole[0], "--out", tmp_path)
    finally:
        spark.conf.set("spark.sql.shuffle.partitions", 2)
    assert tables(tmp_path) == whole[1]
