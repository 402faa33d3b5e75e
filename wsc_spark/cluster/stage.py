"""The cluster stage: remove flat nodes, take the connected components, add each one's neighbours."""

from graphframes import GraphFrame
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wsc_spark.cluster.curvature import curvatures, links, settled
from wsc_spark.settings import ClusterSettings


def clusters(edges: DataFrame, settings: ClusterSettings) -> DataFrame:
    """The session needs a checkpoint folder."""
    nodes = curvatures(edges)
    all_links = links(edges)
    cores = components(nodes.where(F.col("curvature") >= settings.min_curvature).select("id"), all_links)
    both_ways = all_links.union(all_links.select("dst", "src"))
    neighbours = cores.join(both_ways, F.col("id") == F.col("src"), "inner").select("dst", "component")
    members = cores.union(neighbours).distinct().join(nodes, "id", "inner")
    found = members.groupBy("slice", "component").agg(
        F.array_sort(F.collect_list(F.struct("term", "curvature"))).alias("nodes")
    )
    digest = F.substring(F.sha2(F.array_join("nodes.term", "\n"), 256), 1, 10)
    return found.select(
        "slice",
        F.concat_ws("-", "slice", digest).alias("cluster_id"),
        F.col("nodes.term").alias("members"),
        F.col("nodes.curvature").alias("curvatures"),
    )


def components(nodes: DataFrame, all_links: DataFrame) -> DataFrame:
    """Each node's `component` in the subgraph that `nodes` induce."""
    inside = all_links
    for end in ("src", "dst"):
        inside = inside.join(nodes.select(F.col("id").alias(end)), end, "left_semi")
    # Two-phase takes log n rounds; GraphX's takes as many as the longest path, and stops early by default.
    found: DataFrame = GraphFrame(nodes, inside.checkpoint()).connectedComponents(
        algorithm="two_phase", broadcastThreshold=-1, checkpointInterval=1
    )
    return settled(found.select("id", "component"), found)
