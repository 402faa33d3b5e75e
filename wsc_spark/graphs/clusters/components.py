"""Clusters: remove flat nodes, take the connected components, add each one's neighbours."""

from graphframes import GraphFrame
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.graphs.clusters.curvature import curvatures, links, materialise
from wsc_spark.settings import ClusterSettings

_STRICTER = (0.4, 0.5, 0.6, 0.8, 1.0)
_ENDS = ("src", "dst")


def clusters(edges: DataFrame, settings: ClusterSettings) -> DataFrame:
    """Its checkpoints are on the executors, so it fails if one is lost."""
    edges = edges.localCheckpoint()
    nodes = curvatures(edges)
    all_links = links(edges)
    cores = _cores(nodes, all_links, settings)
    both_ways = all_links.union(all_links.select("dst", "src"))
    neighbours = cores.join(both_ways, F.col("id") == F.col("src"), "inner").select("dst", "component")
    members = cores.union(neighbours).distinct().join(nodes, "id", "inner")
    found = members.groupBy("slice", "component").agg(
        F.array_sort(F.collect_list(F.struct("term", "curvature"))).alias("nodes")
    )
    digest = F.substring(F.sha2(F.array_join("nodes.term", "\n"), 256), 1, 10)
    return found.where(F.size("nodes") >= settings.min_terms).select(
        "slice",
        F.concat_ws("-", "slice", digest).alias("cluster_id"),
        F.col("nodes.term").alias("members"),
        F.col("nodes.curvature").alias("curvatures"),
    )


def _cores(nodes: DataFrame, all_links: DataFrame, settings: ClusterSettings) -> DataFrame:
    """Each node's component at the lowest curvature threshold at which that has at most `max_core` nodes.

    The graphs of all thresholds lie side by side in one, since a GraphFrames call is dear however small.
    """
    stricter = [level for level in _STRICTER if level > settings.min_curvature] if settings.max_core else []
    levels = [settings.min_curvature, *stricter]
    placed = (
        nodes.select("id", "curvature", F.explode(F.lit(levels)).alias("level"))
        .where(F.col("curvature") >= F.col("level"))
        .select(F.col("id").alias("node"), "level", F.xxhash64("id", "level").alias("id"))
    )
    starts, ends = (placed.select(F.col("node").alias(end), "level", F.col("id").alias(f"{end}_id")) for end in _ENDS)
    inside = all_links.join(starts, "src", "inner").join(ends, ["dst", "level"], "inner")
    inside = inside.select(*(F.col(f"{end}_id").alias(end) for end in _ENDS))
    found = placed.join(_components(placed.select("id"), inside.localCheckpoint()), "id", "inner")
    size = F.count("*").over(Window.partitionBy("component"))
    fitting = found.withColumn("size", size).where(
        (F.col("size") <= settings.max_core) | (F.col("level") == levels[-1])
    )
    return fitting.groupBy(F.col("node").alias("id")).agg(F.min_by("component", "level").alias("component"))


def _components(nodes: DataFrame, inside: DataFrame) -> DataFrame:
    # Two-phase takes log n rounds; GraphX's takes as many as the longest path, and stops early by default.
    found: DataFrame = GraphFrame(nodes, inside).connectedComponents(
        algorithm="two_phase", broadcastThreshold=-1, checkpointInterval=1, use_local_checkpoints=True
    )
    return materialise(found.select("id", "component"), found)
