"""The measure stage: documents to one row of statistics for each year. Counts of any documents add up."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row, sort_rows, sum_by
from wsc_spark.common.tokens import Chunks, Forms
from wsc_spark.corpus.ocr.quality import WORD, foreign_texts
from wsc_spark.language import FUNCTION_WORDS, Lexicon, dictionary, is_noun_tag

COLUMNS = ["key", "category", "text"]
_SIZES = ("documents", "words", "foreign")
_WORD_RATES = ("wordnet_rate", "wordnet_stop_rate", "dictionary_rate", "unique_share")
_SAMPLES, _SAMPLE_CHARACTERS = 20, 600  # stretches of each year that are tagged; tagging all would take days
_SAMPLE_TOKEN = re.compile(r"[^\W_]+|[,.;:]")


class Counts(NamedTuple):
    """Of one section."""

    year: int
    tokens: Counter[str]  # all of them, and those that count for each rate
    articles: pa.Table  # by category
    samples: list[tuple[str, str]]  # the middles of its first documents by key, each after its key


def count_words(year: int, documents: pa.Table, chunks: Chunks, lexicon: Lexicon) -> tuple[Counts, list[str]]:
    """Also gives the distinct words, which do not add up."""
    tokens = chunks.tokens(WORD)
    words = tokens.mapped(str.lower)
    distinct, times = Forms(words.forms, np.arange(len(words.forms))), np.bincount(words.ids)
    wordnet = distinct.each(lambda word: lexicon.noun_share(word) is not None)
    known = {
        "wordnet_rate": wordnet,
        "wordnet_stop_rate": wordnet | distinct.among(FUNCTION_WORDS),
        "dictionary_rate": distinct.each(dictionary().frequency.__contains__),
    }
    sums = Counter({name: int(times[flags].sum()) for name, flags in known.items()} | {"tokens": len(words)})
    sizes = {"category": documents["category"], "documents": np.ones_like(chunks.sizes), "words": chunks.sizes}
    articles = pa.table(sizes | {"foreign": foreign_texts(words, tokens.texts, len(documents)).astype(np.int64)})
    sampled = documents.take(pc.sort_indices(documents["key"])[:_SAMPLES]).to_pylist()
    samples = [(row["key"], _middle(row["text"])) for row in sampled]
    return Counts(year, sums, sum_by(articles, ["category"], *_SIZES), samples), words.forms


def year_row(parts: Sequence[Counts], distinct_words: int) -> Row:
    """A row of `years`, from all its sections. It lacks `noun_rates`, and has the `samples` for those."""
    sums = sum((part.tokens for part in parts), Counter(unique_share=distinct_words))
    articles = sum_by(pa.concat_tables(part.articles for part in parts), ["category"], *_SIZES)
    kinds = sort_rows(articles, "category").to_pylist()
    documents, words, foreign = (sum(kind[name] for kind in kinds) for name in _SIZES)
    samples = nsmallest(_SAMPLES, (sample for part in parts for sample in part.samples))
    return {name: _ratio(sums[name], sums["tokens"]) for name in _WORD_RATES} | {
        "year": parts[0].year,
        "documents": documents,
        "tokens": sums["tokens"],
        "foreign_documents": foreign,
        "mean_length": _ratio(words, documents),
        "categories": [
            kind | {"mean_length": _ratio(kind["words"], kind["documents"])} for kind in kinds if kind["category"]
        ],
        "samples": list(filter(None, (_SAMPLE_TOKEN.findall(text) for _, text in samples))),
    }


def noun_rates(tagged: Iterable[tuple[str, str]], lexicon: Lexicon) -> Mapping[str, float | None]:
    """From a year's sampled tokens and their tags."""
    words = [(token, tag) for token, tag in tagged if token[0].isalpha()]
    nouns = [token.lower() for token, tag in words if is_noun_tag(tag)]
    lemmatised = sum(bool(lexicon.noun_share(noun)) for noun in nouns)
    return {"noun_share": _ratio(len(nouns), len(words)), "lemmatised_share": _ratio(lemmatised, len(nouns))}


def _middle(text: str) -> str:
    return text[max(0, (len(text) - _SAMPLE_CHARACTERS) // 2) :][:_SAMPLE_CHARACTERS]


def _ratio(part: float, whole: float) -> float | None:
    return round(float(part / whole), 4) if whole else None
