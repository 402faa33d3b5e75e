"""Curvature: the share of a node's possible triangles that exist."""

from graphframes import GraphFrame
from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F


def links(edges: DataFrame) -> DataFrame:
    """Edges between node ids. A node is a (slice, term), so slices never touch."""
    return edges.select(_node_id("a").alias("src"), _node_id("b").alias("dst"))


def curvatures(edges: DataFrame) -> DataFrame:
    """Each node's 2t / (d (d - 1)), for t triangles and d neighbours; 0 with one neighbour.

    `edges` holds each pair once, and no loops.
    """
    nodes = (
        edges.select("slice", F.explode(F.array("a", "b")).alias("term"))
        .groupBy("slice", "term")
        .agg(F.count("*").alias("degree"))
        .withColumn("id", _node_id("term"))
        .localCheckpoint()
    )
    # A node with one neighbour is in no triangle. Without those, a hub has far fewer pairs to try.
    inner = nodes.where(F.col("degree") > 1).select("id")
    between = links(edges)
    for end in ("src", "dst"):
        between = between.join(inner.withColumnRenamed("id", end), end, "left_semi")
    triangles = GraphFrame(inner, between.localCheckpoint()).triangleCount(StorageLevel.MEMORY_AND_DISK)
    degree = F.col("degree")
    curvature = F.when(degree > 1, 2 * F.col("count") / (degree * (degree - 1))).otherwise(0.0)
    result = nodes.join(triangles, "id", "left").select("id", "slice", "term", curvature.alias("curvature"))
    return materialise(result, triangles)


def materialise(result: DataFrame, cached: DataFrame) -> DataFrame:
    """Checkpoint `result`, and free what GraphFrames left `cached` for it."""
    result = result.localCheckpoint()
    cached.unpersist()
    return result


def _node_id(term: str) -> Column:
    # GraphFrames is reliable only with long ids. A hash, unlike a counter, survives a lost executor.
    return F.xxhash64("slice", term)
