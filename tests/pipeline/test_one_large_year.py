"""One year in one file is shared among tasks in every stage, and the sharing leaves no trace."""

import json
import random

import pytest
from archives import small_talk, use_of

from wsc_spark.corpus.ingest import mending
from wsc_spark.engine.workspace.reader import Workspace


def in_any_order(workspace, table, *without):
    rows = ({name: value for name, value in row.items() if name not in without} for row in workspace.rows(table))
    return sorted(map(repr, rows))


@pytest.fixture
def archive(tmp_path):
    """Spaces after each row make it large enough to be cut, and cost no later stage anything."""
    chance, path = random.Random(0), tmp_path / "1900.jsonl"
    with path.open("w") as out:
        for number in range(600):
            uses = use_of(chance, chance.choice(["stone", "music"]), "rock")
            text = f"{uses} {small_talk(chance)} They sold iron, tin and lead{' at the fair' * (number % 7)}."
            out.write(json.dumps({"year": 1900, "text": text}) + " " * 30_000 + "\n")
    return path


def test_many_sections_give_the_tables_of_one(wsc, spark, archive, tmp_path, monkeypatch):
    wsc("run", archive, "--out", tmp_path / "one")
    monkeypatch.setattr(mending, "_SECTION_CHARACTERS", 15_000)
    wsc("run", archive, "--out", tmp_path / "many")
    one, many = (Workspace.open(tmp_path / name) for name in ("one", "many"))
    assert [row["years"] for row in one.rows("sources")] == [[1900]]
    assert sorted(int(row["id"].partition("#")[2]) for row in one.rows("documents")) == list(range(1, 601))
    assert len(one.manifest.files("documents")) == 1 and len(many.manifest.files("use_index")) > 1
    assert len({len(many.manifest.files(table)) for table in ("documents", "term_positions", "lists")}) == 1
    for table in ("documents", "years", "lists", "evidence", "edges", "use_counts", "screen", "uses", "senses"):
        assert in_any_order(many, table) == in_any_order(one, table) != [], table
    assert wsc.rows("concordance", tmp_path / "many", "rock") == wsc.rows("concordance", tmp_path / "one", "rock")
    assert wsc.table(tmp_path / "many", "uses", "--as-scanned") == wsc.table(tmp_path / "one", "uses")
