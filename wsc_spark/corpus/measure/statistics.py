"""The measure stage: documents to one row of statistics for each year. Counts of any documents add up."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import places_in_runs
from wsc_spark.common.grouping import Row, group_rows, sort_rows, sum_by
from wsc_spark.common.sharing import YEARS
from wsc_spark.common.tokens import Chunks, Forms
from wsc_spark.corpus.measure.mentions import Mentions
from wsc_spark.corpus.ocr.quality import WORD, foreign_texts
from wsc_spark.language import FUNCTION_WORDS, Lexicon, dictionary, is_noun_tag

COLUMNS = ["year", "key", "category", "text"]
_SAMPLES, _SAMPLE_CHARACTERS = 20, 600  # stretches of each year that are tagged; tagging all would take days
_SAMPLE_TOKEN = re.compile(r"[^\W_]+|[,.;:]")


class Counts(NamedTuple):
    """Each table has a `year`."""

    words: pa.Table
    articles: pa.Table
    samples: pa.Table
    mentions: pa.Table

    def of_years(self, years: Sequence[int]) -> "Counts":
        return Counts(*(table.filter(pc.is_in(table["year"], pa.array(years, table["year"].type))) for table in self))


def count_words(documents: pa.RecordBatch, mentions: Mentions) -> Counts:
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
        sum_by(articles, ["year", "category"], "documents", "words", "foreign"),
        samples.drop_columns("text").append_column("text", stretches),
        mentions.in_texts(chunks, years),
    )


def add_counts(parts: Sequence[Counts]) -> Counts:
    words, articles, samples, mentions = map(pa.concat_tables, zip(*parts, strict=True))
    return Counts(
        sum_by(words, ["year", "word"], "count"),
        sum_by(articles, ["year", "category"], "documents", "words", "foreign"),
        _first_by_key(samples),
        sort_rows(sum_by(mentions, ["year", "skeleton", "noun"], "documents"), "year", "skeleton", "noun"),
    )


def year_rows(whole: Counts, lexicon: Lexicon) -> list[Row]:
    """Rows of `years`, from whole years' counts. They lack `noun_rates`, and have the `samples` for those."""
    words = Forms.of(whole.words["word"])
    wordnet = words.each(lambda word: lexicon.noun_share(word) is not None)
    known = {
        "wordnet_rate": wordnet,
        "wordnet_stop_rate": wordnet | words.among(FUNCTION_WORDS),
        "dictionary_rate": words.each(dictionary().frequency.__contains__),
    }
    years, times = whole.words["year"].to_numpy(), whole.words["count"].to_numpy()
    sums = {name: np.bincount(years, times * flags, YEARS) for name, flags in (known | {"tokens": True}).items()}
    sums["unique_share"] = np.bincount(years, minlength=YEARS).astype(float)
    rows = {}
    for year, articles in group_rows(sort_rows(whole.articles, "year", "category").to_pylist(), "year").items():
        documents, tokens = sum(kind["documents"] for kind in articles), int(sums["tokens"][year])
        rows[year] = {name: _ratio(sums[name][year], tokens) for name in (*known, "unique_share")} | {
            "year": year,
            "documents": documents,
            "tokens": tokens,
            "foreign_documents": sum(kind["foreign"] for kind in articles),
            "mean_length": _ratio(sum(kind["words"] for kind in articles), documents),
            "categories": [
                kind | {"mean_length": _ratio(kind["words"], kind["documents"])}
                for kind in articles
                if kind["category"]
            ],
        }
    for year, samples in group_rows(whole.samples.to_pylist(), "year").items():
        rows[year]["samples"] = list(filter(None, (_SAMPLE_TOKEN.findall(sample["text"]) for sample in samples)))
    return list(rows.values())


def noun_rates(tagged: Iterable[tuple[str, str]], lexicon: Lexicon) -> Mapping[str, float | None]:
    """From a year's sampled tokens and their tags."""
    words = [(token, tag) for token, tag in tagged if token[0].isalpha()]
    nouns = [token.lower() for token, tag in words if is_noun_tag(tag)]
    lemmatised = sum(bool(lexicon.noun_share(noun)) for noun in nouns)
    return {"noun_share": _ratio(len(nouns), len(words)), "lemmatised_share": _ratio(lemmatised, len(nouns))}


def _first_by_key(documents: pa.Table) -> pa.Table:
    order = pc.sort_indices(documents, [("year", "ascending"), ("key", "ascending")]).to_numpy()
    return documents.take(order[places_in_runs(documents["year"].to_numpy()[order]) < _SAMPLES])


def _middle(text: str) -> str:
    return text[max(0, (len(text) - _SAMPLE_CHARACTERS) // 2) :][:_SAMPLE_CHARACTERS]


def _ratio(part: float, whole: float) -> float | None:
    return round(float(part / whole), 4) if whole else None
