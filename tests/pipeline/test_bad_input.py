import json

import pytest
from archives import PAPER, STONE, write_year

from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import SparkError
from wsc_spark.pipeline.request import Request
from wsc_spark.pipeline.run import Run

pytestmark = pytest.mark.usefixtures("spark")


def test_bad_files_stop_the_run_until_they_may_be_skipped(wsc, tmp_path):
    archive, out = tmp_path / "in", tmp_path / "out"
    write_year(archive, 1900, STONE)
    (archive / "copy.jsonl").write_bytes((archive / "1900.jsonl").read_bytes())
    (archive / "same-id.csv").write_text("id,date,text\nd1900,1900-05-01,=1+1\nd2,someday,Tin.\n")
    (archive / "broken.parquet").write_text("PAR1")
    (archive / "1901.txt").write_text("\n")

    message = wsc("run", archive, "--out", out, code=3).err
    assert "broken.parquet: it is not a Parquet file" in message
    assert "same-id.csv, line 3: the date 'someday'" in message
    assert "--skip-bad" in message
    wsc("status", out, code=5)

    done = wsc("run", archive, archive / "1900.jsonl", "--out", out, "--skip-bad", *PAPER)
    assert "No clusters: no two terms share 3 lists in one slice" in done.out
    assert "graph.min_count=2" in wsc("show", out).out
    assert sorted(row["text"] for row in wsc.table(out, "documents")) == ["=1+1", STONE.strip()]
    assert ",'=1+1," in wsc("export", out, "documents").out
    assert {row["source"].rpartition("/")[2]: row["bad"] for row in wsc.table(out, "skipped")} == {
        "1901.txt": False,
        "broken.parquet": True,
        "same-id.csv": True,
        "copy.jsonl": False,
    }
    assert "copy.jsonl, line 1: a copy of document d1900" in wsc("status", out).out

    (archive / "1900.jsonl").unlink()
    wsc("ingest", archive, "--out", out, "--skip-bad")
    assert len(wsc.table(out, "documents")) == 2  # the copy has taken its place


def test_input_with_nothing_dated_fails_even_with_skip_bad(wsc, tmp_path):
    (tmp_path / "a.csv").write_text("title,text\nx,Iron and tin.\n")
    message = wsc("run", tmp_path / "a.csv", "--out", tmp_path / "out", "--skip-bad", code=3).err
    assert "no dated text was found" in message
    assert "a.csv: it has no date or year column" in message


def test_text_with_no_lists_is_an_ordinary_run(wsc, tmp_path):
    (tmp_path / "1900.txt").write_text("It rained.")
    assert "the text has no lists" in wsc("run", tmp_path / "1900.txt", "--out", tmp_path / "out", *PAPER).out
    assert wsc("export", tmp_path / "out", "clusters").out == "slice,cluster_id,members,curvatures\n"


def test_a_spark_failure_is_one_line_and_a_log(tmp_path):
    with (
        pytest.raises(SparkError) as raised,
        Run(Request([__file__]), Location.of(tmp_path)) as run,
        run.runner.engine().job("graph"),
    ):
        run.runner.engine().spark.range(1).selectExpr("raise_error('disk on fire')").collect()
    (log,) = tmp_path.glob("logs/*.log")
    assert str(raised.value) == f"Spark failed in graph: disk on fire\nIts log is {log}"
    assert "\tat org.apache.spark" in log.read_text()


def test_skipped_rows_are_counted_as_rows(wsc, tmp_path):
    write_year(tmp_path / "in", 1900, STONE)
    (tmp_path / "in/a.csv").write_text("year,body\n" + "1901,Iron.\n" * 23_000)
    command = ["ingest", tmp_path / "in", "--out", tmp_path / "out"]
    assert "a.csv (23,000 rows): it has no text column" in wsc(*command, code=3).err
    assert "23,000 files or rows, of which 23,000 could not be read" in wsc(*command, "--skip-bad").out
    assert json.loads(wsc(*command, "--skip-bad", "--format", "json").out)["totals"]["bad"] == 23_000


@pytest.mark.parametrize("repeats", [1, 20])
def test_an_archive_that_is_not_english_is_told_so(wsc, tmp_path, repeats):
    write_year(
        tmp_path / "in", 1900, "Die Leute kamen zum Markt und kauften Eisen, Zinn und Kupfer für alle. " * repeats
    )
    for said in (wsc("run", tmp_path / "in", "--out", tmp_path / "out").out, wsc("show", tmp_path / "out").out):
        assert "does not seem to be English" in said and "add text" not in said.lower()
