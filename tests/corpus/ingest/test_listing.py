import os
import random
from contextlib import ExitStack

import pytest

from wsc_spark.corpus.ingest import inventory
from wsc_spark.corpus.ingest.listing import Source, list_sources
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import InputError
from wsc_spark.settings import IngestSettings


def listed(folder):
    return list(list_sources([Location.of(folder)], Location.of(folder / "out"), IngestSettings()))


def test_every_file_is_accounted_for_but_the_workspace(tmp_path):
    folder = tmp_path / "in"
    for name in ("1901/a.txt", "README.txt", ".git/config", "out/manifests/000001.json"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x")
    (folder / "1901/loop").symlink_to(folder)
    (folder / "1902.txt").symlink_to(tmp_path / "unmounted")
    assert {source.name: (bool(source.reason), source.bad) for source in listed(folder)} == {
        "in/1901/a.txt": (False, False),
        "in/README.txt": (True, False),
        "in/.git": (True, False),
        "in/1902.txt": (True, True),
    }


def test_a_file_replaced_with_its_size_and_time_kept_is_noticed(tmp_path):
    file = tmp_path / "1901.txt"
    file.write_text("tea")
    before, status = listed(tmp_path), file.stat()
    assert listed(tmp_path) == before
    while file.stat().st_ctime_ns == status.st_ctime_ns:
        file.write_text("tin")
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert listed(tmp_path) != before


def test_a_missing_or_empty_input_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        listed(tmp_path / "absent")
    with pytest.raises(InputError, match="holds no files"):
        listed(tmp_path)


def test_more_files_than_memory_holds_come_in_order_and_once(monkeypatch):
    monkeypatch.setattr(inventory, "_IN_MEMORY", 1500)
    files = [Source(f"/in/{number:05}", "name", f"{number:x}") for number in range(4000)]
    twice = random.Random(1).sample(files * 2, 8000)
    known = [{"source": file.source, "stamp": file.stamp} for file in files[2:]] + [{"source": "/z", "stamp": "1"}]
    known[0]["stamp"] = "old"
    with ExitStack() as cleanup:
        found = inventory.Inventory(twice, cleanup)
        assert list(found) == files
        changed = [file.source for file in found.against(known, [known[5]]) if not file.unchanged]
    assert changed == ["/in/00000", "/in/00001", "/in/00002", "/in/00007", "/z"]
