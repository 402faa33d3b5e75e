"""The measure stage: documents to one row of statistics for each year."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.extract.grammar import FUNCTION_WORDS
from wsc_spark.extract.tagger import perceptron, tag
from wsc_spark.ocr.dictionary import dictionary
from wsc_spark.ocr.quality import cleaned_words, is_foreign
from wsc_spark.wordnet.lexicon import Lexicon

_SAMPLES, _SAMPLE_CHARACTERS = 20, 600  # stretches of each year that are tagged; tagging all would take days
_FOREIGN = " "  # no word: it counts the documents that are not in English


def years(documents: DataFrame, tagger: dict[str, Any], lexicon: Lexicon) -> DataFrame:
    shared = documents.sparkSession.sparkContext.broadcast(lexicon)

    def count(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            by_year: dict[int, Counter[str]] = {}
            for year, text in zip(batch["year"].to_pylist(), batch["text"], strict=True):
                words = cleaned_words(text.as_py())
                by_year.setdefault(year, Counter()).update(words + [_FOREIGN] * is_foreign(words))
            for year, counts in by_year.items():
                columns = {"year": pa.array([year] * len(counts), pa.int32()), "word": pa.array(counts, pa.string())}
                yield pa.record_batch(columns | {"count": pa.array(counts.values(), pa.int64())})

    def look_up(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            words = batch["word"].to_pylist()
            for name, known in (
                ("wordnet", lambda word: shared.value.noun_share(word) is not None),
                ("noun", lambda word: bool(shared.value.noun_share(word))),
                ("dictionary", dictionary().frequency.__contains__),
            ):
                batch = batch.append_column(name, pa.array(map(known, words), pa.bool_()))
            yield batch

    def looked_up(words: DataFrame) -> DataFrame:
        flags = "wordnet boolean, noun boolean, dictionary boolean"
        return words.mapInArrow(look_up, f"year int, word string, count long, {flags}")

    counts = documents.select("year", "text").mapInArrow(count, "year int, word string, count long")
    types = looked_up(counts.groupBy("year", "word").agg(F.sum("count").alias("count")))
    is_word = F.col("word") != _FOREIGN
    tokens = _total(is_word)
    rates = types.groupBy("year").agg(
        tokens.alias("tokens"),
        _total(~is_word).alias("foreign_documents"),
        _ratio(F.count_if(is_word), tokens).alias("unique_share"),
        _ratio(_total(F.col("wordnet")), tokens).alias("wordnet_rate"),
        _ratio(_total(F.col("wordnet") | F.col("word").isin(*FUNCTION_WORDS)), tokens).alias("wordnet_stop_rate"),
        _ratio(_total(F.col("dictionary")), tokens).alias("dictionary_rate"),
    )
    tagged = looked_up(_tagged_sample(documents, tagger))
    nouns = tagged.groupBy("year").agg(
        _ratio(F.sum("count"), F.count("*")).alias("noun_share"),
        _ratio(_total(F.col("noun")), F.sum("count")).alias("lemmatised_share"),
    )
    return _articles(documents).join(rates, "year", "left").join(nouns, "year", "left")


def _articles(documents: DataFrame) -> DataFrame:
    words = F.size(F.split("text", r"\s+"))
    by_category = documents.groupBy("year", "category").agg(
        F.count("*").alias("documents"), F.sum(words).alias("words")
    )
    category = F.struct("category", "documents", _ratio(F.col("words"), F.col("documents")).alias("mean_length"))
    return by_category.groupBy("year").agg(
        F.sum("documents").alias("documents"),
        _ratio(F.sum("words"), F.sum("documents")).alias("mean_length"),
        F.array_sort(F.collect_list(F.when(F.col("category").isNotNull(), category))).alias("categories"),
    )


def _tagged_sample(documents: DataFrame, tagger: dict[str, Any]) -> DataFrame:
    """A row for each word of stretches from the middle of some documents; `count` is 1 for a noun, else 0."""
    middle = F.greatest((F.length("text") - _SAMPLE_CHARACTERS) / 2, F.lit(1)).cast("int")
    stretches = (
        documents.select("year", "key", F.col("text").substr(middle, F.lit(_SAMPLE_CHARACTERS)).alias("text"))
        .withColumn("rank", F.row_number().over(Window.partitionBy("year").orderBy("key")))
        .where(F.col("rank") <= _SAMPLES)
        .select("year", F.regexp_extract_all("text", F.lit(r"[\p{L}\p{N}]+|[,.;:]"), 0).alias("tokens"))
        .where(F.size("tokens") > 0)
    )
    tagged = tag(stretches, perceptron(documents.sparkSession, tagger))
    return (
        tagged.select("year", F.inline(F.arrays_zip("tokens", "tags")).alias("token", "tag"))
        .where(F.col("token").rlike(r"^\p{L}"))
        .select("year", F.lower("token").alias("word"), F.col("tag").startswith("NN").cast("long").alias("count"))
    )


def _total(condition: Column) -> Column:
    return F.sum(F.when(condition, F.col("count")).otherwise(0))


def _ratio(part: Column, whole: Column) -> Column:
    return F.round(F.try_divide(part, whole), 4)
