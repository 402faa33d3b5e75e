import os

import pytest

from wsc_spark.errors import InputError
from wsc_spark.ingest.listing import combined_stamp, list_sources
from wsc_spark.workspace.location import Location


def listed(folder):
    return list(list_sources([Location.of(folder)], Location.of(folder / "out"), "salt"))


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
    before, status = combined_stamp(listed(tmp_path)), file.stat()
    assert combined_stamp(listed(tmp_path)) == before
    while file.stat().st_ctime_ns == status.st_ctime_ns:
        file.write_text("tin")
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert combined_stamp(listed(tmp_path)) != before


def test_a_missing_or_empty_input_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        listed(tmp_path / "absent")
    with pytest.raises(InputError, match="holds no files"):
        listed(tmp_path)
