import subprocess
import sys

import networkx as nx
import pytest
from archives import write_long_archive

import wsc_spark


@pytest.fixture(scope="module")
def folder(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    frame = (
        spark.read.json(str(write_long_archive(folder / "archive.jsonl"))).drop("id").withColumnRenamed("text", "Body")
    )
    spark.sparkContext.setCheckpointDir(str(folder / "mine"))
    wsc_spark.run(frame, folder / "out", settings={"ingest.text_column": "body"})
    assert "mine" in spark.sparkContext.getCheckpointDir() and frame.count()  # the session is as it was
    return folder


def test_a_dataframe_gives_findings_as_tables_and_as_a_history(folder):
    workspace = wsc_spark.Workspace(folder / "out")
    assert ["new_related", 1915] in workspace.pandas("events", "Rock")[["type", "year"]].to_numpy().tolist()
    history = workspace.history("rock")
    assert history.events == workspace.arrow("events", "rock").to_pylist()
    assert any("music" in sense["name"] for sense in history.senses) and workspace.history("honour").word == "honor"
    for mistake, message in (
        (lambda: workspace.history("rokc"), "Did you mean"),
        (lambda: workspace.arrow("x"), "tables"),
    ):
        with pytest.raises(wsc_spark.WscError, match=message):
            mistake()


def test_the_same_rows_in_other_partitions_are_not_tagged_again(spark, folder, capsys):
    frame = spark.read.json(str(folder / "archive.jsonl")).drop("id").withColumnRenamed("text", "Body").repartition(3)
    wsc_spark.run(frame, folder / "out", settings={"ingest.text_column": "body"})
    assert "extract: up to date" in capsys.readouterr().err
    for bad, message in ((frame, "needs the columns text"), (frame.toDF("text", "year").limit(0), "no rows")):
        with pytest.raises(wsc_spark.WscError, match=message):
            wsc_spark.run(bad, folder / "other")


def test_graphml_is_the_slices_graph(wsc, folder, tmp_path):
    workspace = wsc_spark.Workspace(folder / "out")
    wsc("export", folder / "out", "edges", "--format", "graphml", "--slice", 1910, "--output", tmp_path / "g.graphml")
    graph = nx.read_graphml(tmp_path / "g.graphml")
    graph = nx.relabel_nodes(graph, nx.get_node_attributes(graph, "label"))
    edges = {(*sorted(edge[:2]), edge[2]) for edge in graph.edges(data="weight")}
    assert edges == {(row["a"], row["b"], row["count"]) for row in workspace.arrow("edges").to_pylist()}
    curvatures = nx.get_node_attributes(graph, "curvature")
    assert curvatures and curvatures == pytest.approx(nx.clustering(graph, curvatures), abs=1e-3)
    with pytest.raises(wsc_spark.WscError, match="no slice holds 1066"):
        workspace.write_graphml(1066, tmp_path / "none.graphml")


def test_reading_needs_no_spark(folder):
    code = "import sys, wsc_spark; wsc_spark.Workspace(sys.argv[1]).history('rock')._repr_html_()"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'pyspark' not in sys.modules", folder / "out"], check=True, env={}
    )
