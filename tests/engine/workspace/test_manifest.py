import pytest

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest, Result, read_latest, write_next
from wsc_spark.errors import WorkspaceError


def test_a_half_written_manifest_is_passed_over_and_never_overwritten(tmp_path):
    folder = Location.of(tmp_path)
    first = Manifest(preset="paper", stages={"graph": {"1900": Result("key", {"edges": ["a"]}, {"edges": 1})}})
    write_next(folder, first)
    (tmp_path / "000002.json").write_text('{"wsc_format": 1, "pre')
    assert read_latest(folder) == first
    write_next(folder, Manifest(preset="default"))
    assert (read_latest(folder).number, read_latest(folder).preset) == (3, "default")


def test_a_newer_format_is_refused_by_name(tmp_path):
    (tmp_path / "000001.json").write_text('{"wsc_format": 99}')
    with pytest.raises(WorkspaceError, match="format 99"):
        read_latest(Location.of(tmp_path))
