"""In how many documents a word occurs at all, in a list or not. Only that can show it to be new."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from operator import add
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.wordnet.spelling import skeleton

_LETTERS = re.compile(r"[^\W\d_]+")


class WordSearch:
    """Finds words in any spelling, singular or plural, so that a new spelling never passes for a new word."""

    def __init__(
        self,
        vocabulary: Iterable[Mapping[str, Any]],
        words: Container[str],
        lexicon: Lexicon,
        variants: Mapping[str, str],
    ) -> None:
        groups = defaultdict(list)
        for spelling, first in variants.items():
            groups[first].append(spelling)
        self._lexicon = lexicon
        self._forms: dict[str, set[str]] = {}
        self._skeletons: dict[str, set[str]] = {}
        for row in (row for row in vocabulary if row["term"] in words):
            for spelling in (row["form"], *groups.get(variants.get(row["form"], ""), ())):
                for form in self._solid_forms(spelling):
                    self._forms.setdefault(form, set()).add(row["term"])
                    self._skeletons.setdefault(skeleton(form), set()).add(row["term"])

    def in_each(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """Each token is also tried joined to the next, which finds *motor car* and a word split at a line end."""
        forms, words_of = set(self._forms), lru_cache(200_000)(self._words_of)
        for text in texts:
            tokens = _LETTERS.findall(text.lower())
            present = set(tokens) | forms.intersection(map(add, tokens, tokens[1:]))
            yield list(set[str]().union(*map(words_of, present)))

    def _words_of(self, token: str) -> Iterable[str]:
        if token in self._forms or self._lexicon.noun_share(token) is not None:
            return self._forms.get(token, ())
        return self._skeletons.get(skeleton(token), ())

    def _solid_forms(self, spelling: str) -> list[str]:
        *first, last = _LETTERS.findall(spelling)
        if len(first) > 1:  # the search joins two tokens at most
            return []
        return ["".join(first) + ending for ending in (last, *self._lexicon.plurals(last))]


def occurrences(documents: DataFrame, search: WordSearch) -> DataFrame:
    shared = documents.sparkSession.sparkContext.broadcast(search)

    def find(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            found = shared.value.in_each(text.as_py() for text in batch["text"])
            yield pa.record_batch({"year": batch["year"], "words": pa.array(found, pa.list_(pa.string()))})

    words = documents.select("year", "text").mapInArrow(find, "year int, words array<string>")
    listed = words.select(F.explode("words").alias("word"), "year")
    return listed.groupBy("word", "year").agg(F.count("*").alias("documents"))
