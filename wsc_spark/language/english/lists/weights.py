"""NLTK's perceptron, made ready for Spark NLP: the two share their features and their scoring."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from wsc_spark.language.english.lexicon import Lexicon
from wsc_spark.language.english.lists.windows import GAP, OPENING
from wsc_spark.language.english.lists.word_book import word_book

Weights = Mapping[str, Mapping[str, float]]
# The tagger's time goes into adding up weights. Small ones seldom decide, and the closed classes are in the book.
_LEAST = 1.0
_OPEN = ("JJ", "NN", "NNP", "NNS", "RB", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
# Spark NLP's name for a hyphenated word is !HYPEN, which also shows in three-letter suffixes. And our marks
# stand where NLTK pads a sentence, so that many windows can share a row.
_RENAMED = {
    "!HYPHEN": "!HYPEN",
    "1 suffix HEN": "1 suffix PEN",
    "1 suffix ND-": f"1 suffix {GAP}",
    "1 suffix T2-": f"1 suffix {OPENING}",
    "word -START-": f"word {GAP}",
    "word -START2-": f"word {OPENING}",
    "word -END-": f"word {GAP}",
    "word -END2-": f"word {OPENING}",
}
MARK_TAGS = {GAP: "-START2-", OPENING: "-START-"}


def tagger_resource(nltk: Mapping[str, Any], forms: Iterable[str], lexicon: Lexicon) -> dict[str, Any]:
    """`nltk` has its tagger's `weights` and `tagdict`. `forms` are candidates for the word book."""
    kept = {
        feature: strong
        for feature, by_tag in nltk["weights"].items()
        if (strong := {tag: weight for tag, weight in by_tag.items() if tag in _OPEN and abs(weight) >= _LEAST})
    }
    book = word_book(forms, lexicon, nltk["tagdict"]) | {"0": "CD", "1900": "CD"} | MARK_TAGS
    return {"weights": rename_features(kept), "book": book, "tagdict": nltk["tagdict"], "classes": _OPEN}


def rename_features(weights: Weights) -> Weights:
    names = re.compile("|".join(f"{re.escape(name)}$" for name in _RENAMED))
    return {
        names.sub(lambda name: _RENAMED[name[0]], feature): {tag: float(weight) for tag, weight in by_tag.items()}
        for feature, by_tag in weights.items()
    }
