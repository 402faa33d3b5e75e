"""A list with the words around it, exactly as the document has them."""

from collections.abc import Sequence
from hashlib import blake2b

from wsc_spark.common.words import plain_letters
from wsc_spark.language import RUNNING_TEXT

REACH = 250  # characters, enough for the words below
_WORDS = 12
_LONG_LIST = 6  # terms that no two writers put in one order by chance


def quote(text: str, start: int, end: int) -> str:
    """Counted in words, so that a reprint with other line breaks gives the same quotation."""
    first, last = max(0, start - REACH), end + REACH
    before, after = text[first:start].rsplit(None, _WORDS), text[end:last].split(None, _WORDS)
    if len(before) > _WORDS:
        first += len(before[0])
    if len(after) > _WORDS:
        last = min(last, len(text)) - len(after[-1])
    return text[first:last].strip()


def passage(terms: Sequence[str], quotation: str) -> int | None:
    """A number that a list shares with its reprints, or None if no English stands near it.

    A passage is its quotation's letters. A long list is its own passage, since OCR garbles its surroundings.
    """
    if not RUNNING_TEXT.search(quotation := quotation.lower()):
        return None
    content = ",".join(terms).encode() if len(terms) >= _LONG_LIST else terms[0].encode() + plain_letters(quotation)
    return int.from_bytes(blake2b(content, digest_size=8).digest(), signed=True)
