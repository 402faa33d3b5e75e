"""The pool stage: which terms keep a word company, whatever the year."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.settings import PoolSettings


def company(evidence: DataFrame) -> DataFrame:
    """A row for each `word` of each list. Its `company` is the other terms, and the list's hypernym."""
    named = F.array_compact(F.array_append("terms", F.col("hypernym")))
    words = evidence.withColumn("word", F.explode("terms"))
    return words.withColumn("company", F.array_except(named, F.array("word"))).drop("terms")


def neighbours(evidence: DataFrame, settings: PoolSettings) -> DataFrame:
    """In how many documents a word and a term share a list, and the first and last year."""
    listed = evidence.select(F.explode("terms").alias("word"), "doc_key").groupBy("word")
    totals = listed.agg(F.count_distinct("doc_key").alias("word_documents"))
    totals = totals.where(F.col("word_documents") >= settings.min_documents)
    commonest = Window.partitionBy("word").orderBy(F.desc("documents"), "term")
    return (
        company(evidence)
        .select("word", F.explode("company").alias("term"), "doc_key", "year")
        .join(totals.select(F.col("word").alias("term")), "term", "left_semi")
        .groupBy("word", "term")
        .agg(F.count_distinct("doc_key").alias("documents"), F.min("year").alias("first"), F.max("year").alias("last"))
        .join(totals, "word", "inner")
        .withColumn("rank", F.row_number().over(commonest))
        .where(F.col("rank") <= settings.max_neighbours)
        .select("word", "term", "documents", "first", "last", "word_documents")
    )
