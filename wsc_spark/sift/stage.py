"""The sift stage. It looks at all years at once, since one year cannot tell a reprint or a usual spelling."""

from collections.abc import Mapping

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.settings import SiftSettings
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.wordnet.spelling import usual_spellings

_COMMON = 20  # SemCor uses of a noun that no one capitalises without reason
_CAPITALISING = 0.3  # the share of such nouns in capitals that marks a year's printers as capitalising all nouns
_NAME = 0.8  # the share of a name's listings that are in capitals
_LONG_LIST = 6  # terms that no two writers put in one order by chance
_ENGLISH = r"(?i)\b(the|and|or|of|to|with|that|for|is|are|was|were)\b"


def marked(lists: DataFrame, lexicon: Lexicon) -> DataFrame:
    """The lists, with `capitalised` unknown in the years that capitalise every noun, as printers did until 1750."""
    common = [(noun,) for noun, count in lexicon.nouns.items() if count >= _COMMON]
    nouns = lists.sparkSession.createDataFrame(common, "form string")
    shares = _listings(lists).join(F.broadcast(nouns), "form", "left_semi").groupBy("year").agg(_capital_share())
    years = [row.year for row in shares.where(F.col("share") > _CAPITALISING).collect()]
    unknown = F.transform("capitalised", lambda _: F.lit(None).cast("boolean"))
    return lists.withColumn("capitalised", F.when(F.col("year").isin(years), unknown).otherwise(F.col("capitalised")))


def vocabulary(lists: DataFrame, lexicon: Lexicon, groups: Mapping[str, str], settings: SiftSettings) -> DataFrame:
    """Each listed `form`, the `term` that it counts as, and its `kind`: noun, name or adjective.

    A form listed once says nothing of any sense, and OCR makes millions; it is left out.
    """
    forms = _listings(lists).groupBy("form").agg(F.count("*").alias("lists"), _capital_share()).where("lists > 1")
    found = forms.collect()
    counts = {row.form: row.lists for row in found}
    usual = usual_spellings(counts, lexicon.nouns, groups) if settings.spellings == "merge" else {}
    rows = []
    for form, count, share in found:
        is_name = form not in lexicon.nouns and "." in form if share is None else share >= _NAME
        is_adjective = form in lexicon.adjectives and lexicon.adjectives[form] > 2 * lexicon.nouns.get(form, 0)
        rows.append(
            (form, usual.get(form, form), "name" if is_name else "adjective" if is_adjective else "noun", count)
        )
    return lists.sparkSession.createDataFrame(rows, "form string, term string, kind string, lists long")


def evidence(lists: DataFrame, forms: DataFrame, settings: SiftSettings, max_terms: int) -> DataFrame:
    """The lists that still have two terms, in English text, each passage once."""
    lists = lists.where(F.col("quote").rlike(_ENGLISH) & (F.size("terms") <= max_terms))
    if settings.reprints == "once":
        lists = _first_printings(lists)
    wanted = F.col("kind") != "adjective"
    if settings.names == "drop":  # a word in capitals is part of a name or a title, whatever it is elsewhere
        wanted &= ~F.coalesce(F.col("capital"), F.col("kind") == "name")
    listed = (
        lists.select("doc_key", "start", F.inline(F.arrays_zip("terms", "capitalised")).alias("form", "capital"))
        .join(forms, "form", "inner")
        .where(wanted)
        .groupBy("doc_key", "start")
        .agg(F.array_sort(F.collect_set("term")).alias("terms"))
        .where(F.size("terms") > 1)
    )
    kinds = forms.select(F.col("form").alias("hypernym"), F.col("term").alias("usual"))
    return (
        lists.drop("terms")
        .join(listed, ["doc_key", "start"], "inner")
        .join(kinds, "hypernym", "left")
        .withColumn("hypernym", F.coalesce("usual", "hypernym"))
        .select("doc_id", "year", "terms", "start", "doc_key", "hypernym", "quote")
    )


def _first_printings(lists: DataFrame) -> DataFrame:
    """A passage is its quotation's letters. A long list is its own passage, since OCR garbles its surroundings."""
    letters = F.regexp_replace(F.lower("quote"), r"\P{L}", "")
    passage = F.when(F.size("terms") >= _LONG_LIST, F.array_join("terms", ",")).otherwise(letters)
    printings = Window.partitionBy(F.xxhash64(passage, F.col("terms")[0])).orderBy("year", "doc_id", "doc_key", "start")
    return lists.withColumn("printing", F.row_number().over(printings)).where("printing = 1").drop("printing")


def _listings(lists: DataFrame) -> DataFrame:
    return lists.select("year", F.inline(F.arrays_zip("terms", "capitalised")).alias("form", "capital"))


def _capital_share() -> Column:
    return F.avg(F.col("capital").cast("int")).alias("share")
