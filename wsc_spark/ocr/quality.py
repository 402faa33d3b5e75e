"""Rough signs of what a text is like."""

import re

import numpy as np

from wsc_spark.arrays import Flags, Ints
from wsc_spark.ocr.dictionary import dictionary
from wsc_spark.text.tokens import Forms

WORD = re.compile(r"([^\W\d_]\S*[^\W\d_]|[^\W\d_])")  # the 2010 paper's cleaning: "&Bi1rd#!" is "Bi1rd"
_ENGLISH = ("the", "of", "and", "to")
_MIN_WORDS, _MIN_SHARE = 100, 0.02  # English has 10% of those words, and even bad OCR or a price list keeps a fifth


def foreign_texts(words: Forms, texts: Ints, count: int) -> Flags:
    """Which of `count` texts are not English. `words` are in lower case, and `texts` has each one's text."""
    sizes, english = (np.bincount(own, minlength=count) for own in (texts, texts[words.among(_ENGLISH)]))
    return (sizes >= _MIN_WORDS) & (english < _MIN_SHARE * sizes)


def recognition_rate(text: str) -> float:
    words = WORD.findall(text.lower())
    return sum(map(dictionary().frequency.__contains__, words)) / max(len(words), 1)
