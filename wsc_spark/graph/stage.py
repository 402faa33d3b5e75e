"""The graph stage: every two terms of a list co-occur."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from wsc_spark.settings import GraphSettings


def sliced(lists: DataFrame, settings: GraphSettings) -> DataFrame:
    year = F.col("year")
    first_year = year - F.pmod(year - settings.slice_origin, F.lit(settings.slice_years))
    return lists.select(first_year.alias("slice"), "terms")


def is_overlong(settings: GraphSettings) -> Column:
    """A list's pairs grow with the square of its length, and one index of names could outweigh a year."""
    return F.size("terms") > settings.max_list_terms


def terms(lists: DataFrame) -> DataFrame:
    """In how many of a slice's lists each term stands."""
    return lists.select("slice", F.explode("terms").alias("term")).groupBy("slice", "term").count()


def edges(lists: DataFrame, settings: GraphSettings) -> DataFrame:
    """The pairs, with a < b, that share at least `min_count` of a slice's lists."""
    later_terms = F.slice("terms", F.col("position") + 2, F.size("terms"))
    return (
        lists.where(~is_overlong(settings))
        .select("slice", F.array_sort("terms").alias("terms"))
        .select("slice", "terms", F.posexplode("terms").alias("position", "a"))
        .select("slice", "a", F.explode(later_terms).alias("b"))
        .groupBy("slice", "a", "b")
        .count()
        .where(F.col("count") >= settings.min_count)
    )
