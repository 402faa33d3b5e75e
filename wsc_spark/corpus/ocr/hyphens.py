"""Words divided at a line end. A true compound keeps its hyphen."""

import re
from collections.abc import Iterator

from wsc_spark.corpus.ocr.edits import Edit
from wsc_spark.language import AFTER_A_SUSPENDED_HYPHEN, Lexicon, dictionary, is_known

_SOFT = "\xad"
# Where a format has no line marks, all that is left of one is a space after the hyphen.
_DIVISION = re.compile(rf"([-‐¬⸗{_SOFT}])(?<=[^\W\d_].)[-¬{_SOFT}]?( *\n{{1,2}} *| ?)(?=([^\W\d_]+))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")


def divisions(text: str, lexicon: Lexicon) -> Iterator[Edit]:
    """In order, and apart: a word divided twice is one edit."""
    held = None
    for edit, half in _each_division(text, lexicon):
        if held and edit.start < held.end:
            edit = Edit(held.start, edit.end, held.text + edit.text[half:])
        elif held:
            yield held
        held = edit
    if held:
        yield held


def _each_division(text: str, lexicon: Lexicon) -> Iterator[tuple[Edit, int]]:
    for match in _DIVISION.finditer(text):
        mark, gap, second = match.groups()
        if not gap and mark in "-‐":
            continue
        first = _LAST_WORD.search(text[max(0, match.start() - 40) : match.start()])
        if first and (joint := _joint(first[0], mark, gap, second, text, lexicon)) is not None:
            yield (
                Edit(match.start() - len(first[0]), match.end() + len(second), first[0] + joint + second),
                len(first[0]),
            )


def _joint(first: str, mark: str, gap: str, second: str, text: str, lexicon: Lexicon) -> str | None:
    """What stands between the halves: nothing, a hyphen, or None if this is no division."""
    a, b = first.lower(), second.lower()
    if mark == _SOFT:
        return ""
    cased_as_one = second.islower() or (first + second).isupper()
    if cased_as_one and is_known(a + b, lexicon):
        written_apart = f"{a}-{b}" in lexicon.nouns and f"{first}-{second}" in text[:200_000]
        return "-" if written_apart else ""
    if b in AFTER_A_SUSPENDED_HYPHEN and mark == "-":
        return None
    both_words = len(a) > 2 and len(b) > 1 and a in dictionary().frequency and b in dictionary().frequency
    compound = any(f"{a}-{b}" in words for words in (lexicon.nouns, lexicon.adjectives))
    if mark == "-" and gap.count("\n") != 1:  # it may be a dash, or the end of a paragraph
        return "-" if compound else "" if second.islower() and not is_known(b, lexicon) else None
    return "-" if both_words or compound or not cased_as_one else ""
