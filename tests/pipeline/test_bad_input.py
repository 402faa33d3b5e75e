import pytest
from archives import PAPER, STONE, write_year

from wsc_spark.errors import SparkError
from wsc_spark.pipeline.run import Run
from wsc_spark.settings import Settings
from wsc_spark.workspace.location import Location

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
        Run([Location.of(tmp_path / "in")], Location.of(tmp_path), "paper", Settings()) as run,
        run.engine.job("graph"),
    ):
        run.engine.spark.range(1).selectExpr("raise_error('disk on fire')").collect()
    (log,) = tmp_path.glob("logs/*.log")
    assert str(raised.value) == f"Spark failed in graph: disk on fire\nIts log is {log}"
    assert "\tat org.apache.spark" in log.read_text()
