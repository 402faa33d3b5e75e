"""`released/` has a workspace of each released format, beside its archive, as that release wrote it.

Format 1 is from 0.1.0, by `wsc run /data/archive --out /data/workspace --set events.min_fall=4`.
"""

import json
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from wsc_spark.engine.workspace.reader import Workspace


@pytest.fixture
def workspace(tmp_path):
    with tarfile.open(Path(__file__).parent / "released/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "workspace"


def test_every_row_of_format_1_is_read(wsc, workspace):
    manifest = json.loads((workspace / "manifests/000001.json").read_text())
    written = {}
    for result in (result for results in manifest["stages"].values() for result in results.values()):
        for table, files in result["files"].items():
            written.setdefault(table, []).extend(
                row for file in files for row in pq.read_table(workspace / file).to_pylist()
            )
    assert manifest["wsc_format"] == 1 and len(written) > 20 and written["events"]
    written["skipped"] = [row | {"rows": 1} for row in written["skipped"]]
    assert {table: list(Workspace.open(workspace).rows(table)) for table in written} == written
    assert "rock" in wsc("show", workspace).out and wsc("report", workspace).out
    assert "this release reads the input differently" in wsc("status", workspace).out


def test_format_1_is_updated_with_its_settings_and_ids_and_can_be_gone_back_to(wsc, spark, workspace):
    events, ids = wsc.table(workspace, "events"), [row["id"] for row in wsc.table(workspace, "documents")]
    done = wsc("run", workspace.parent / "archive", "--out", workspace)
    assert "kept from earlier runs: events.min_fall=4" in done.err and "0 files removed" in done.out
    assert (wsc.table(workspace, "events"), [row["id"] for row in wsc.table(workspace, "documents")]) == (events, ids)
    wsc("rollback", workspace)
    assert wsc.table(workspace, "events") == events and wsc.table(workspace, "skipped")[0]["rows"] == 1
