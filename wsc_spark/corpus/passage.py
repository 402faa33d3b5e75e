"""The text around a use: a quotation's worth, and its whole paragraph."""

import re
from collections.abc import Iterator
from typing import NamedTuple

REACH = 160  # characters that are quoted on each side
_SHORTEST, _LONGEST = 200, 1500  # characters of a paragraph. OCR may mark one at every line, or none at all.
_FIRST_WORD = re.compile(r"\S*\s+")
_ENDS = [re.compile(end) for end in (r"\n[ \t]*\n\s*", r"[.!?][\"'”’)]*\n", r"[.!?][\"'”’)]*\s+", r"\s+")]


class Passage(NamedTuple):
    before: str
    form: str
    after: str

    @property
    def quote(self) -> str:
        return "".join(self)


def passage_at(text: str, start: int, end: int) -> Passage:
    """A use and the whole words around it."""
    before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
    before = _without_cut_word(before) if start > REACH else before
    after = _without_cut_word(after[::-1])[::-1] if end + REACH < len(text) else after
    return Passage(before, text[start:end], after)


def _without_cut_word(text: str) -> str:
    return text[cut.end() :] if (cut := _FIRST_WORD.match(text)) else text


def paragraph_bounds(text: str) -> Iterator[int]:
    """Where each starts, and the last one ends: at a blank line, or else at the best end that a long one has.

    >>> list(paragraph_bounds("A title\\n\\n" + "Tin. " * 50 + "\\n\\n" + "Iron. " * 50))
    [0, 261, 561]
    """
    start = 0
    yield start
    while start < len(text):
        reach = min(start + _LONGEST, len(text))
        ends = _ENDS if reach < len(text) else _ENDS[:1]
        earliest = (start + (_SHORTEST if end in _ENDS[:2] else _LONGEST // 2) for end in ends)
        found = (end.search(text, at, reach) for end, at in zip(ends, earliest, strict=True))
        start = next((match.end() for match in found if match), reach)
        yield start
