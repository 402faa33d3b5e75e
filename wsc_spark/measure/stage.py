"""The measure stage: documents to one row of statistics for each year. Counts of any documents add up."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.arrays import places_in_runs
from wsc_spark.extract.grammar import FUNCTION_WORDS
from wsc_spark.grouping import grouped, ordered, summed
from wsc_spark.measure.mentions import Mentions
from wsc_spark.ocr.dictionary import dictionary
from wsc_spark.ocr.quality import WORD, foreign_texts
from wsc_spark.text.tokens import Chunks, Forms
from wsc_spark.wordnet.lexicon import Lexicon

Row = dict[str, Any]
COLUMNS = ["year", "key", "category", "text"]
_SAMPLES, _SAMPLE_CHARACTERS = 20, 600  # stretches of each year that are tagged; tagging all would take days
_SAMPLE_TOKEN = re.compile(r"[^\W_]+|[,.;:]")


class Counts(NamedTuple):
    """Each table has a `year`."""

    words: pa.Table
    articles: pa.Table
    samples: pa.Table
    mentions: pa.Table


def counts(documents: pa.RecordBatch, mentions: Mentions) -> Counts:
    chunks, years = Chunks(documents["text"]), documents["year"].to_numpy().astype(np.int64)
    tokens = chunks.tokens(WORD)
    words, size = tokens.mapped(str.lower), max(len(tokens.forms), 1)
    keys, times = np.unique(years[tokens.texts] * size + words.ids, return_counts=True)
    year, ids = np.divmod(keys, size)
    sizes = {"documents": np.ones_like(years), "words": chunks.sizes}
    articles = pa.table(sizes | {"foreign": foreign_texts(words, tokens.texts, len(years)).astype(np.int64)})
    articles = articles.append_column("year", [years]).append_column("category", documents["category"])
    samples = _first_by_key(pa.table(documents).select(["year", "key", "text"]))
    stretches = pa.array(map(_middle, samples["text"].to_pylist()), pa.string())
    return Counts(
        pa.table({"year": year, "word": Forms(words.forms, ids).strings(), "count": times}),
        summed(articles, ["year", "category"], "documents", "words", "foreign"),
        samples.drop_columns("text").append_column("text", stretches),
        mentions.in_texts(chunks, years),
    )


def added(parts: Sequence[Counts]) -> Counts:
    words, articles, samples, mentions = map(pa.concat_tables, zip(*parts, strict=True))
    return Counts(
        summed(words, ["year", "word"], "count"),
        summed(articles, ["year", "category"], "documents", "words", "foreign"),
        _first_by_key(samples),
        ordered(summed(mentions, ["year", "skeleton", "noun"], "documents"), "year", "skeleton", "noun"),
    )


def statistics(whole: Counts, lexicon: Lexicon) -> list[Row]:
    """Rows of `years`, from whole years' counts. They lack `noun_rates`, and have the `samples` for those."""
    words = Forms.of(whole.words["word"])
    wordnet = words.each(lambda word: lexicon.noun_share(word) is not None)
    known = {
        "wordnet_rate": wordnet,
        "wordnet_stop_rate": wordnet | words.among(FUNCTION_WORDS),
        "dictionary_rate": words.each(dictionary().frequency.__contains__),
    }
    years, times = whole.words["year"].to_numpy(), whole.words["count"].to_numpy()
    sums = {name: np.bincount(years, times * flags, 10_000) for name, flags in (known | {"tokens": True}).items()}
    sums["unique_share"] = np.bincount(years, minlength=10_000).astype(float)
    rows = {}
    for year, articles in grouped(ordered(whole.articles, "year", "category").to_pylist(), "year").items():
        documents, tokens = sum(own["documents"] for own in articles), int(sums["tokens"][year])
        rows[year] = {name: _ratio(sums[name][year], tokens) for name in (*known, "unique_share")} | {
            "year": year,
            "documents": documents,
            "tokens": tokens,
            "foreign_documents": sum(own["foreign"] for own in articles),
            "mean_length": _ratio(sum(own["words"] for own in articles), documents),
            "categories": [
                own | {"mean_length": _ratio(own["words"], own["documents"])} for own in articles if own["category"]
            ],
        }
    for year, samples in grouped(whole.samples.to_pylist(), "year").items():
        rows[year]["samples"] = list(filter(None, (_SAMPLE_TOKEN.findall(sample["text"]) for sample in samples)))
    return list(rows.values())


def noun_rates(tagged: Iterable[tuple[str, str]], lexicon: Lexicon) -> Mapping[str, float | None]:
    """From a year's sampled tokens and their tags."""
    words = [(token, tag) for token, tag in tagged if token[0].isalpha()]
    nouns = [token.lower() for token, tag in words if tag.startswith("NN")]
    lemmatised = sum(bool(lexicon.noun_share(noun)) for noun in nouns)
    return {"noun_share": _ratio(len(nouns), len(words)), "lemmatised_share": _ratio(lemmatised, len(nouns))}


def of_years(whole: Counts, years: Sequence[int]) -> Counts:
    return Counts(*(table.filter(pc.is_in(table["year"], pa.array(years, table["year"].type))) for table in whole))


def _first_by_key(documents: pa.Table) -> pa.Table:
    order = pc.sort_indices(documents, [("year", "ascending"), ("key", "ascending")]).to_numpy()
    return documents.take(order[places_in_runs(documents["year"].to_numpy()[order]) < _SAMPLES])


def _middle(text: str) -> str:
    return text[max(0, (len(text) - _SAMPLE_CHARACTERS) // 2) :][:_SAMPLE_CHARACTERS]


def _ratio(part: float, whole: float) -> float | None:
    return round(float(part / whole), 4) if whole else None
