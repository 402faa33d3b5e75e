"""The attest stage: evidence and facets to attestations, and their counts by word, sense and year."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.pool.stage import company

_USE = ("word", "doc_key", "start")


def uses(evidence: DataFrame, facets: DataFrame) -> DataFrame:
    """Each list of each tracked word, with the `sense` and `facet` that its company points to, or none.

    A document has one vote for each word, which its lists share: that is the `weight`.
    """
    cues = facets.select("word", "sense", "facet", F.inline(F.arrays_zip("cues", "weights")).alias("term", "cue"))
    listed = company(evidence).join(facets.select("word"), "word", "left_semi")
    by_facet = (
        listed.select(*_USE, F.explode("company").alias("term"))
        .join(cues, ["word", "term"], "inner")
        .groupBy(*_USE, "sense", "facet")
        .agg(_sum("cue").alias("fit"))
        .withColumn("sense_fit", F.sum("fit").over(Window.partitionBy(*_USE, "sense")))
    )
    best = F.max(F.struct(F.round("sense_fit", 6), "sense", "fit", "facet")).alias("best")
    chosen = by_facet.groupBy(*_USE).agg(best).select(*_USE, "best.sense", "best.facet", "best.fit")
    return (
        listed.join(chosen, list(_USE), "left")
        .withColumn("weight", 1 / F.count("*").over(Window.partitionBy("word", "doc_key")))
        .withColumn("formula", _is_formula())
    )


def attestations(all_uses: DataFrame) -> DataFrame:
    return all_uses.where(F.col("sense").isNotNull())


def shares(all_uses: DataFrame) -> DataFrame:
    """Exact counts by year. A row with no `sense` holds the lists that fit none."""
    counted = all_uses.groupBy("word", "sense", "year").agg(
        F.count("*").alias("lists"), F.count_distinct("doc_key").alias("documents"), _sum("weight").alias("votes")
    )
    share = F.round(F.col("votes") / F.sum("votes").over(Window.partitionBy("word", "year")), 6)
    return counted.withColumn("share", share)


def votes(all_uses: DataFrame) -> DataFrame:
    """What the tests need: each facet's votes by year, those cast by its formula, and its clearest quotation."""
    typicality = F.round(F.col("fit") / F.sqrt(F.size("company")), 6)
    return (
        all_uses.groupBy("word", "sense", "facet", "year")
        .agg(
            _sum("weight").alias("votes"),
            _sum(F.col("weight") * F.col("formula").cast("int")).alias("formula_votes"),
            F.max(F.struct(typicality.alias("fit"), "doc_id", "quote")).alias("best"),
        )
        .select("*", "best.*")
    )


def companions(all_uses: DataFrame) -> DataFrame:
    """The votes that each term shares in, by facet and year, and those in which it is the hypernym."""
    return (
        attestations(all_uses)
        .withColumn("term", F.explode("company"))
        .groupBy("word", "sense", "facet", "year", "term")
        .agg(
            _sum("weight").alias("votes"),
            _sum(F.col("weight") * F.col("term").eqNullSafe(F.col("hypernym")).cast("int")).alias("hypernym_votes"),
        )
    )


def _is_formula() -> Column:
    """Whether a list is its sense's commonest, term for term: an agenda item, a title or a set phrase."""
    copies = F.count("*").over(Window.partitionBy("word", "sense", "company"))
    commonest = F.max(F.struct(copies.alias("copies"), "company")).over(Window.partitionBy("word", "sense"))
    return commonest["company"] == F.col("company")


def _sum(column: Column | str) -> Column:
    """In decimals, whose sum does not depend on the order of the rows."""
    return F.sum((F.col(column) if isinstance(column, str) else column).cast("decimal(18, 9)")).cast("double")
