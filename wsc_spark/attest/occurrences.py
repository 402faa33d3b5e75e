"""In how many documents a word occurs at all, in a list or not. Only that can show it to be new."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from operator import add
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wsc_spark.wordnet.lexicon import Lexicon

_LETTERS = re.compile(r"[^\W\d_]+")


def search_forms(
    vocabulary: Iterable[Mapping[str, Any]], words: Container[str], lexicon: Lexicon
) -> dict[str, set[str]]:
    """Maps the singular and plurals of each of the words' spellings, written solid, to the words."""
    forms: dict[str, set[str]] = {}
    for row in vocabulary:
        word, parts = row["term"], _LETTERS.findall(row["form"])
        if word in words and 1 <= len(parts) <= 2:  # the search joins two tokens at most
            for last in (parts[-1], *lexicon.plurals(parts[-1])):
                forms.setdefault("".join(parts[:-1]) + last, set()).add(word)
    return forms


def occurrences(documents: DataFrame, forms: Mapping[str, set[str]]) -> DataFrame:
    """Each token is also tried joined to the next, which finds *peace-building* and a word split at a line end."""
    shared = documents.sparkSession.sparkContext.broadcast(forms)

    def search(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        wanted = set(shared.value)
        for batch in batches:
            found = []
            for text in batch["text"]:
                tokens = _LETTERS.findall(text.as_py().lower())
                present = wanted.intersection(tokens) | wanted.intersection(map(add, tokens, tokens[1:]))
                found.append(list({word for form in present for word in shared.value[form]}))
            yield pa.record_batch({"year": batch["year"], "words": pa.array(found, pa.list_(pa.string()))})

    words = documents.select("year", "text").mapInArrow(search, "year int, words array<string>")
    return (
        words.select(F.explode("words").alias("word"), "year")
        .groupBy("word", "year")
        .agg(F.count("*").alias("documents"))
    )
