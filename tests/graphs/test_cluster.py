import networkx as nx
import pytest
from papers import CARS

from wsc_spark.graphs.clusters.components import clusters
from wsc_spark.graphs.clusters.curvature import curvatures
from wsc_spark.settings import ClusterSettings

# The slices share their terms' names, and must not leak into each other.
GRAPHS = {
    **{seed: nx.gnp_random_graph(25, 0.05 + seed / 40, seed) for seed in range(10)},
    **{seed: nx.powerlaw_cluster_graph(80, 2, 0.6, seed) for seed in range(10, 15)},
    15: nx.power(nx.path_graph(300), 2),  # one component, too long for a bounded number of steps
    16: nx.star_graph(6),
}
GRAPHS = {year: nx.Graph((f"t{a}", f"t{b}") for a, b in graph.edges) for year, graph in GRAPHS.items()}


def edge_table(spark, graphs):
    rows = [(year, *sorted(edge)) for year, graph in graphs.items() for edge in graph.edges]
    return spark.createDataFrame(rows, "slice int, a string, b string")


def test_figure_2(spark):
    found = {row.term: row.curvature for row in curvatures(edge_table(spark, {2010: nx.Graph(CARS)})).collect()}
    assert (found["vw"], found["audi"], found["porsche"]) == (1, 2 / 3, 0)


def test_curvature_agrees_with_networkx(spark):
    found = {(row.slice, row.term): row.curvature for row in curvatures(edge_table(spark, GRAPHS)).collect()}
    assert found == {
        (year, term): value for year, graph in GRAPHS.items() for term, value in nx.clustering(graph).items()
    }


@pytest.mark.parametrize("threshold", [0.3, 0.5])
def test_clusters_agree_with_networkx(spark, threshold):
    wanted = []
    for year, graph in GRAPHS.items():
        curvature = nx.clustering(graph)
        for core in nx.connected_components(graph.subgraph(term for term in graph if curvature[term] >= threshold)):
            members = sorted(core.union(*(graph[term] for term in core)))
            wanted.append((year, members, [curvature[term] for term in members]))
    rows = clusters(edge_table(spark, GRAPHS), ClusterSettings(min_curvature=threshold)).collect()
    assert len({row.cluster_id for row in rows}) == len(wanted) > 50
    assert sorted((row.slice, row.members, row.curvatures) for row in rows) == sorted(wanted)


def test_a_graph_with_no_triangle_has_no_cluster(spark):
    assert clusters(edge_table(spark, {16: GRAPHS[16]}), ClusterSettings()).collect() == []


def test_what_percolates_is_split_at_a_higher_curvature(spark):
    ring = nx.relabel_nodes(nx.ring_of_cliques(6, 5), lambda node: f"t{node:02}")
    graphs = {1: ring, 2: nx.Graph(CARS)}
    assert nx.is_connected(ring.subgraph(node for node, value in nx.clustering(ring).items() if value >= 0.3))
    rows = clusters(edge_table(spark, graphs), ClusterSettings(max_core=10, min_terms=5)).collect()
    cliques = [[f"t{node:02}" for node in range(first, first + 5)] for first in range(0, 30, 5)]
    assert sorted(row.members for row in rows) == [["audi", "bmw", "fiat", "porsche", "vw"], *cliques]
