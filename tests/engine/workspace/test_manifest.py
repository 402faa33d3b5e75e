import pyarrow as pa
import pytest

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest, Result, read_latest, write_next
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, results
from wsc_spark.engine.workspace.tables import SCHEMAS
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


def test_a_range_of_words_needs_only_the_files_that_have_it(tmp_path):
    store = Store(Location.of(tmp_path), "data")
    rows = [[{"word": word} for word in words] for words in (["ant", "bee"], [], ["cat", "élan"])]
    written = [store.write("senses", "all", pa.Table.from_pylist(words, SCHEMAS["senses"])) for words in rows]
    write_next(store.root / "manifests", Manifest(stages={"attest": results({"all": "key"}, ["senses"], written)}))
    (tmp_path / written[0].name).unlink()
    assert Workspace.open(tmp_path).between("senses", "bees", "élan")["word"].to_pylist() == ["cat", "élan"]
