"""Rough signs of what a text is like."""

import re
from collections.abc import Sequence

from wsc_spark.ocr.dictionary import dictionary

_ENGLISH = ("the", "of", "and", "to")
_MIN_WORDS, _MIN_SHARE = 100, 0.02  # English has 10% of those words, and even bad OCR or a price list keeps a fifth
_WORD = re.compile(r"[^\W\d_]\S*[^\W\d_]|[^\W\d_]")  # the 2010 paper's cleaning: "&Bi1rd#!" is "Bi1rd"


def is_foreign(words: Sequence[str]) -> bool:
    return len(words) >= _MIN_WORDS and sum(map(words.count, _ENGLISH)) < _MIN_SHARE * len(words)


def cleaned_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def recognition_rate(text: str) -> float:
    words = cleaned_words(text)
    return sum(map(dictionary().frequency.__contains__, words)) / max(len(words), 1)
