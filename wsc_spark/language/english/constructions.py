"""A use's construction, as far as its two neighbours and its ending show it: *a belief that*, *beliefs of*.

A new sense often brings a new construction, and a new topic seldom does.
"""

from functools import cache

from wsc_spark.language.english.dictionary import dictionary
from wsc_spark.language.english.grammar import FUNCTION_WORDS

NEIGHBOUR_CLASSES, ENDING_CLASSES = 64, 4
_MARKS = (",", ".", ";", "'s", "’s")
_NUMBER, _WORD, _RARE_FUNCTION_WORD, _OTHER_MARK, _FIRST_OWN_CLASS = range(1, 6)  # 0 is a document's edge
_ENDINGS = ("s", "ed", "ing")


def neighbour_class(term: str) -> int:
    """The commonest function words and marks have a class each."""
    if term in _own_classes():
        return _own_classes()[term]
    if term.isalpha():
        return _RARE_FUNCTION_WORD if term in FUNCTION_WORDS else _WORD
    return _NUMBER if term[:1].isdigit() else _OTHER_MARK


def ending_class(term: str) -> int:
    return next((number for number, ending in enumerate(_ENDINGS, 1) if term.endswith(ending)), 0)


@cache
def _own_classes() -> dict[str, int]:
    commonest = sorted(FUNCTION_WORDS, key=lambda word: (-dictionary().frequency.get(word, 0), word))
    return dict(zip([*_MARKS, *commonest], range(_FIRST_OWN_CLASS, NEIGHBOUR_CLASSES), strict=False))
