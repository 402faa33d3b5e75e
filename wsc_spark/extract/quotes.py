"""A list with the words around it, exactly as the document has them."""

import re

_REACH = 250  # characters, enough for the words below
_WORDS = re.compile(r"(?:\s*\S+){0,12}")


def excerpt(text: str, start: int, end: int) -> tuple[int, str]:
    """The offset and text of what a quotation from `start` to `end` could need."""
    offset = max(0, start - _REACH)
    return offset, text[offset : end + _REACH]


def quote(text: str, start: int, end: int) -> str:
    """Counted in words, so that a reprint with other line breaks gives the same quotation."""
    before, after = _WORDS.match(text[:start][-_REACH:][::-1]), _WORDS.match(text, end)
    assert before and after  # the pattern matches the empty string
    return text[start - before.end() : after.end()]
