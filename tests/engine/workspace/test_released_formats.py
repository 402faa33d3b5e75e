"""`released/` has a workspace of each released format, beside its archive, as that release wrote it.

Format 1 is from 0.1.0, by `wsc run /data/archive --out /data/workspace --set events.min_fall=4`. Its traced one
is by `wsc ingest` and `wsc trace /data/workspace train`, with a small model.
"""

import json
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from wsc_spark.engine.workspace.reader import Workspace


def unpack(name, folder):
    with tarfile.open(Path(__file__).parent / "released" / name) as archive:
        archive.extractall(folder, filter="data")
    return folder / "workspace"


@pytest.fixture
def workspace(tmp_path):
    return unpack("format-1.tar.xz", tmp_path)


@pytest.fixture
def traced(tmp_path):
    return unpack("format-1-traced.tar.xz", tmp_path)


def test_every_row_of_format_1_is_read(wsc, workspace):
    manifest = json.loads((workspace / "manifests/000001.json").read_text())
    written = {}
    for result in (result for results in manifest["stages"].values() for result in results.values()):
        for table, files in result["files"].items():
            written.setdefault(table, []).extend(
                row for file in files for row in pq.read_table(workspace / file).to_pylist()
            )
    assert manifest["wsc_format"] == 1 and len(written) > 20 and written["events"]
    opened = Workspace.open(workspace)
    for table, rows in written.items():
        assert [{name: row[name] for name in rows[0]} for row in opened.rows(table)] == rows, table
    assert "rock" in wsc("show", workspace).out and wsc("report", workspace).out
    assert "s1  mineral" in wsc("show", workspace, "rock").out and wsc.table(workspace, "attestations")
    assert "this release reads the input differently" in wsc("status", workspace).out


def test_format_1_is_updated_with_its_settings_and_ids_and_can_be_gone_back_to(wsc, spark, workspace):
    events, ids = wsc.table(workspace, "events"), [row["id"] for row in wsc.table(workspace, "documents")]
    done = wsc("run", workspace.parent / "archive", "--out", workspace)
    assert "kept from earlier runs: events.min_fall=4" in done.err and "0 files removed" in done.out
    assert [row["id"] for row in wsc.table(workspace, "documents")] == ids and wsc.table(workspace, "uses")
    assert "Findings since version 1" in done.out
    wsc("rollback", workspace)
    assert wsc.table(workspace, "events") == events and wsc.table(workspace, "skipped")[0]["rows"] == 1


def test_format_1s_traced_words_are_read_and_can_be_traced_again(wsc, spark, traced):
    shown = wsc("show", traced, "train").out
    assert "t2  " in shown and "new unrelated sense in 1835" in shown and wsc("report", traced).out
    assert "a sense came or went" in wsc("change", traced, "1800-1834", "1835-1850").out
    assert wsc.table(traced, "traced_senses") and wsc.table(traced, "encodings")
    wsc("trace", traced, "servant")
    assert {row["word"] for row in wsc.table(traced, "senses")} == {"servant", "train"}
