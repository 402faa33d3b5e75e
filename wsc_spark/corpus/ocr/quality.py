"""Rough signs of what a text is like."""

import re

import numpy as np

from wsc_spark.common.arrays import Flags, Ints
from wsc_spark.common.tokens import Forms
from wsc_spark.language import COMMONEST_WORDS, dictionary

WORD = re.compile(r"([^\W\d_]\S*[^\W\d_]|[^\W\d_])")  # the 2010 paper's cleaning: "&Bi1rd#!" is "Bi1rd"
_MIN_WORDS, _MIN_SHARE = 100, 0.02  # English has 10% of those words, and even bad OCR or a price list keeps a fifth


def foreign_texts(words: Forms, texts: Ints, count: int) -> Flags:
    """Which of `count` texts are not English. `words` are in lower case, and `texts` has each one's text."""
    sizes = np.bincount(texts, minlength=count)
    commonest = np.bincount(texts[words.among(COMMONEST_WORDS)], minlength=count)
    return (sizes >= _MIN_WORDS) & (commonest < _MIN_SHARE * sizes)


def recognition_rate(text: str) -> float:
    words = WORD.findall(text.lower())
    return sum(map(dictionary().frequency.__contains__, words)) / max(len(words), 1)
