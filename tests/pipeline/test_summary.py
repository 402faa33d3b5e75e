"""What a scheduler learns of a run."""

import json

import pytest

from wsc_spark import run
from wsc_spark.cli import outcome
from wsc_spark.engine.spark import suitability
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import SetupError


@pytest.fixture
def text(tmp_path):
    (tmp_path / "1901.txt").write_text("They sold iron and tin.")
    return tmp_path / "1901.txt"


def test_the_summary_file_has_each_runs_end_and_replaces_nothing_else(wsc, text, tmp_path):
    options = ("--out", tmp_path / "out", "--format", "json", "--summary", file := tmp_path / "logs/last.json")
    assert wsc("run", text, "--dry-run", *options).out == file.read_text()
    assert json.loads(file.read_text())["status"] == "dry run"
    assert wsc("run", tmp_path / "absent", *options, code=3).out == file.read_text()
    assert json.loads(file.read_text())["exit_code"] == 3

    assert "is no run's summary" in wsc("run", text, "--out", tmp_path / "out", "--summary", text, code=2).err
    assert text.read_text() == "They sold iron and tin."


def test_a_driver_leaves_its_outcome_for_the_submitter(wsc, tmp_path, monkeypatch):
    monkeypatch.setenv(outcome.VARIABLE, str(tmp_path / "outcome.json"))
    printed = wsc("run", tmp_path / "absent", "--out", tmp_path / "out", "--format", "json", code=3)
    left = outcome.take(Location.of(tmp_path / "outcome.json"))
    assert (left.exit_code, left.messages, printed.out) == (3, printed.err, "")
    assert json.loads(left.results) == left.summary and not list(tmp_path.iterdir())


def test_another_spark_is_refused_in_plain_words(spark, text, tmp_path, monkeypatch):
    monkeypatch.setattr(suitability, "_SCALA", "2.13")  # so this Spark is the other one
    with pytest.raises(SetupError, match=r"this one is built for Scala 2\.12"):
        run(text, tmp_path / "out", spark=spark)
    connect_session = type("SparkSession", (), {"__module__": "pyspark.sql.connect.session"})()
    with pytest.raises(SetupError, match="needs a classic Spark session"):
        run(text, tmp_path / "out", spark=connect_session)
    with pytest.raises(SetupError, match="needs a classic Spark session"):
        suitability.require_startable({"spark.remote": "sc://localhost"})
