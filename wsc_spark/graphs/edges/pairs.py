"""Edges: every two terms of a list co-occur."""

from collections.abc import Mapping

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.settings import GraphSettings


def assign_slices(lists: DataFrame, slice_of: Mapping[int, int]) -> DataFrame:
    return lists.select(_look_up(slice_of, "year").alias("slice"), "terms")


def terms(lists: DataFrame) -> DataFrame:
    """In how many of a slice's lists each term stands."""
    return lists.select("slice", F.explode("terms").alias("term")).groupBy("slice", "term").count()


def edges(
    lists: DataFrame,
    listed: DataFrame,
    sizes: Mapping[int, int],
    min_counts: Mapping[int, int],
    settings: GraphSettings,
) -> DataFrame:
    """The pairs, with a < b, that share enough of a slice's lists. `listed` are its `terms`, and `sizes` its lists."""
    # A list's pairs grow with the square of its length, and one index of names could outweigh a year.
    short = F.size("terms") <= settings.max_list_terms
    later_terms = F.slice("terms", F.col("position") + 2, F.size("terms"))
    pairs = (
        lists.where(short)
        .select("slice", F.array_sort("terms").alias("terms"))
        .select("slice", "terms", F.posexplode("terms").alias("position", "a"))
        .select("slice", "a", F.explode(later_terms).alias("b"))
        .groupBy("slice", "a", "b")
        .count()
        .where(F.col("count") >= _look_up(min_counts, "slice"))
    )
    return _strongest(pairs, listed, sizes, settings.neighbours) if settings.neighbours else pairs


def _strongest(pairs: DataFrame, listed: DataFrame, sizes: Mapping[int, int], most: int) -> DataFrame:
    """The edges that are among the `most` strongly associated of both their ends. That leaves no hubs."""
    for end in "ab":
        counts = listed.select("slice", F.col("term").alias(end), F.col("count").alias(f"{end}_lists"))
        pairs = pairs.join(counts, ["slice", end], "inner")
    seen, expected = F.col("count"), F.col("a_lists") * F.col("b_lists") / _look_up(sizes, "slice")
    association = F.round(seen * F.log(seen / expected) - (seen - expected), 9)  # Poisson log-likelihood ratio
    ranks = Window.partitionBy("slice", "end").orderBy(F.desc("association"), "a", "b")
    return (
        pairs.where(seen >= expected)
        .select("slice", "a", "b", "count", association.alias("association"), F.explode(F.array("a", "b")).alias("end"))
        .withColumn("rank", F.row_number().over(ranks))
        .groupBy("slice", "a", "b", "count")
        .agg(F.max("rank").alias("rank"))
        .where(F.col("rank") <= most)
        .select("slice", "a", "b", "count")
    )


def _look_up(values: Mapping[int, int], column: str) -> Column:
    return F.expr(f"map({', '.join(f'{key}, {value}' for key, value in values.items())})")[F.col(column)]
