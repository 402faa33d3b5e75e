"""Kept versions, and damage."""

import json
import os
import shutil

import pytest
from archives import tables, write_yearly_archive

import wsc_spark
from wsc_spark.cli import main
from wsc_spark.engine.workspace.reader import Workspace


@pytest.fixture(scope="module")
def made(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("versions")
    write_yearly_archive(folder / "in", range(1904, 1926))
    assert main(["run", str(folder / "in"), "--out", str(folder / "out")]) == 0
    assert main(["run", "--out", str(folder / "out"), "--set", "events.min_documents=1000"]) == 0
    return folder


@pytest.fixture
def out(made, tmp_path):
    """Version 1 has changes of sense, and version 2 only new words."""
    return shutil.copytree(made / "out", tmp_path / "out")


def test_a_kept_version_is_read_and_rolled_back_to(wsc, out):
    first = wsc.table(out, "events", "--version", 1)
    second = wsc.table(out, "events")
    assert {event["type"] for event in second} == {"new_word"} and len(first) > len(second)
    assert "rock: new" in wsc("show", out, "--version", 1).out
    assert wsc_spark.Workspace(out, version=1).arrow("events").num_rows == len(first)
    current, kept = wsc("versions", out).out.splitlines()
    assert f" {len(second)} event" in current and "[current]" in current and "[kept until" in kept
    assert "no version 9" in wsc("show", out, "--version", 9, code=2).err

    assert "events.min_documents was 1000 and is 5" in wsc("rollback", out).out
    assert wsc.table(out, "events") == first and "version 1 again" in wsc("versions", out).out
    assert "Nothing has changed since version 3" in wsc("run", "--out", out).out


def test_a_pinned_version_is_never_cleared(wsc, out):
    first = wsc.table(out, "events", "--version", 1)
    wsc("pin", out, 1, "--note", "in the article")
    wsc("run", "--out", out, "--set", "workspace.keep_hours=0", "--set", "events.min_documents=999")
    assert wsc.table(out, "events", "--version", 1) == first
    assert [line.rpartition("[")[2] for line in wsc("versions", out).out.splitlines()] == [
        "current]",
        "cleared]",
        "pinned: in the article]",
    ]
    for command in (["show", out, "--version", 2], ["rollback", out, 2], ["pin", out, 2]):
        assert "has been cleared" in wsc(*command, code=5).err
    wsc("unpin", out, 1)
    wsc("run", "--out", out)  # which keeps keep_hours=0
    wsc("show", out, "--version", 1, code=5)


def test_every_table_that_is_cut_short_is_named_and_remade(wsc, out):
    whole, manifest = tables(out), Workspace.open(out).manifest
    damaged = [files[-1] for table in whole if (files := manifest.files(table))]
    for name in damaged:
        status = (out / name).stat()
        os.truncate(out / name, status.st_size // 2)
        os.utime(out / name, ns=(status.st_atime_ns, status.st_mtime_ns))
    said = wsc("status", out).out
    assert f"Missing or damaged: {len(damaged)} files" in said and "cut short" in said and "Up to date" not in said
    wsc("run", "--out", out)
    assert tables(out) == whole and "Up to date." in wsc("status", out).out


@pytest.mark.parametrize("options", [[], ["--verify"]])
def test_corruption_within_a_file_is_found_by_its_time_or_on_request(wsc, out, options):
    whole, file = tables(out), out / Workspace.open(out).manifest.files("senses")[0]
    status = file.stat()
    with file.open("r+b") as stream:
        stream.seek(40)
        stream.write(b"\xff" * 4)
    if options:
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "wsc run --verify" in wsc("export", out, "senses", code=5).err
    assert f"{file.name}: its content is corrupt" in wsc("status", out, *options).out
    wsc("run", "--out", out, *options)
    assert tables(out) == whole


@pytest.mark.parametrize("content", ["", '{"wsc_format": 2, "inp', "[]", '{"wsc_format": 2}', '{"wsc_format": "x"}'])
def test_a_damaged_manifest_gets_a_warning_and_the_next_run_loses_nothing(wsc, out, content):
    whole = tables(out)
    (out / "manifests/000002.json").write_text(content)
    for command in ("status", "show", "versions"):
        assert "000002.json is damaged" in wsc(command, out).err
    assert json.loads(wsc("run", "--out", out, "--format", "json").out)["version"] == 3
    assert tables(out) == whole and wsc("show", out).err == ""
    for number in (1, 3):
        (out / f"manifests/00000{number}.json").write_text(content)
    assert "000003.json is damaged" in wsc("show", out, code=5).err
