"""What a digital copy has and its original lacked, or had on every page: licences, stamps and running titles.

A licence of 2004 in a book of 1851 would date its words 150 years too early.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from wsc_spark.corpus.ingest.dates.imprints import month_number

Span = tuple[int, int]


class Notice(NamedTuple):
    name: str
    cues: tuple[str, ...]  # a text that has none of these is not searched
    pattern: re.Pattern[str]


def _notice(name: str, cues: tuple[str, ...], pattern: str) -> Notice:
    """A space in `pattern` stands for any white space, since OCR doubles it and lines wrap."""
    return Notice(name, cues, re.compile(pattern.replace(" ", r"\s{1,9}"), re.MULTILINE))


_ANY = r"[\s\S]"
# Where no blank line follows soon, the file has a paragraph on each line.
_PARAGRAPH = r"[^\n]*(?:(?:\n[^\n]{1,100}){1,12}(?=\n\n))?"
_TRANSCRIBER = r"transcriber\W?s\W? notes?"
_GUTENBERG = ("Gutenberg", "GUTENBERG")
_GUTENBERG_START = r"^\*{3}\s?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}?(?:\*{3}|\n\n)"
_GUTENBERG_END = (
    r"^(?:\*{3}\s?END OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG|End of (?:th\w+ )?Project Gutenberg)"
)
_OLDER_START = r"^\W*END\W+THE SMALL PRINT.*|^To contact Project Gutenberg of Australia.*"
_CREDITS = (
    r"(?:Produced|Transcribed|Scanned|(?:This )?[Ee]-?(?:text|[Bb]ook) (?:was )?(?:prepared|produced)) (?:by|from)"
)
_NAME = r"[A-Z][\w®']*(?:[^\S\n]+[A-Z®][\w®']*){0,4}"
_NOTICES = (
    _notice(
        "Project Gutenberg's header",
        _GUTENBERG,
        rf"\A(?:(?!{_GUTENBERG_END}){_ANY}){{0,30000}}?(?:{_GUTENBERG_START}|{_OLDER_START})"
        rf"(?:\s*{_CREDITS}{_PARAGRAPH})?",
    ),
    _notice("Project Gutenberg's licence", _GUTENBERG, rf"{_GUTENBERG_END}{_ANY}*?(?:{_GUTENBERG_START}|\Z)"),
    _notice(
        "a transcriber's note",
        ("ranscriber", "RANSCRIBER"),
        rf"\[(?i:{_TRANSCRIBER})[^\]]{{0,3000}}\]|^\W{{0,9}}(?i:{_TRANSCRIBER})\W*{_PARAGRAPH}",
    ),
    _notice(
        "Google's notice",
        ("digital",),
        rf"(?:^Google\s*)?This is a digital copy of a book{_ANY}{{0,6000}}books\s*\.\s*[gq]oo[gq]le\s*\.\s*com.*",
    ),
    _notice(
        "JSTOR's notice",
        ("JSTOR",),
        rf"(?:^STOP\s*)?Early Journal Content on JSTOR{_ANY}{{0,3000}}(?:@\s?|\.)jstor\s?\.\s?org.*"
        rf"|^(?:Your use of the JSTOR archive|JSTOR is a not-for-profit){_PARAGRAPH}",
    ),
    _notice(
        "HathiTrust's notice",
        ("HathiTrust",),
        rf"\A{_ANY}{{0,3000}}?This file was downloaded from HathiTrust"
        rf"(?:{_ANY}{{0,4000}}?(?=^\s*##\s?p\.)|{_PARAGRAPH})",
    ),
    _notice(
        "the Internet Archive's notice",
        ("Archive",),
        rf"^Digiti[sz]ed by t\w+ Internet Archive(?:{_ANY}{{0,300}}?archive\s?\.\s?org\S*.*"
        r"|\s+in \d{4}(?: with funding from\s+.*)?)?",
    ),
    _notice(
        "a scanner's stamp",
        ("igitized", "igitised", "Hosted"),
        rf"^(?:Univ Calif - )?(?:Digiti[sz]ed|Hosted(?= by Google)) by(?: {_NAME})?(?: Original from {_NAME})?$"
        r"|^Public Domain(?: in the United States)?, Google-digitized.*",
    ),
    _notice(
        "a library's stamp",
        ("hathitrust.org", "hdl.handle.net", "downloaded from", "Reproduced with", "## p."),
        r"^Generated (?:on|at|for) .{0,200}(?:hathitrust\.org|hdl\.handle\.net).*"
        rf"|^Original from {_NAME}$|^\s?##\s?p\..*###$"
        r"|^This content downloaded from.*(?:\s*[\d.]+ on .*)?(?:\s*All use subject to .*)?"
        r"|Reproduced with permission of the copyright owner\. "
        r"Further reproduction prohibited without permission\.?",
    ),
)

_NUMBERED_TITLE = re.compile(
    r"^ *(?:\[?(\d{1,4})\]? +([^\W\d][^\d\n]{3,70})|([^\W\d][^\d\n]{3,70}?) +\[?(\d{1,4})\]?)$", re.M
)
_PAGE_TOP = re.compile(r"\s*(?:\d{1,4}\n\s*)?([^\n]{1,90})$", re.MULTILINE)
_PAGE_FOOT = re.compile(r"^([^\n]{1,90})(?:\n\s*\d{1,4})?\s*\Z", re.MULTILINE)
# A rising number after one of these numbers the text's own parts.
_PARTS = re.compile(r"\b(chapter|article|section|part|act|scene|table|fig|figure|plate|no|lot|item|rule|psalm)$")
_REPEATS = 3  # fewer may be chance


def without_boilerplate(text: str, is_whole_file: bool) -> tuple[str, list[str]]:
    """The text, and the names of what was cut from it. Only a whole file has pages with running titles."""
    cut = []
    for notice in _NOTICES:
        if any(cue in text for cue in notice.cues) and (spans := [m.span() for m in notice.pattern.finditer(text)]):
            text = _without(text, spans)
            cut.append(notice.name)
    if is_whole_file and (spans := sorted({*_numbered_titles(text), *_titles_at_page_breaks(text)})):
        text = _without(text, spans)
        cut.append("running titles")
    return text, cut


def _numbered_titles(text: str) -> Iterator[Span]:
    """Lines such as `12 THE VILLAGE BOOK`, which come again and again with a higher number."""
    by_title = defaultdict(list)
    for line in _NUMBERED_TITLE.finditer(text):
        if (key := _title_key(line[2] or line[3])) and " " in key:
            by_title[key].append(line)
    for lines in by_title.values():
        steps = [(int(b[1] or b[4]) - int(a[1] or a[4]), text[a.end() : b.start()]) for a, b in pairwise(lines)]
        rising = sum(step > 0 and len(between.split()) >= 8 for step, between in steps)
        if len(lines) >= _REPEATS and rising >= 0.8 * len(steps):  # OCR misreads some of the numbers
            yield from (line.span() for line in lines)


def _titles_at_page_breaks(text: str) -> Iterator[Span]:
    """Where form feeds part the pages, a first or last line that several pages share."""
    if "\f" not in text:
        return
    pages = [page.span() for page in re.finditer(r"[^\f]+", text)]
    by_title = defaultdict(list)
    for start, end in pages:
        top, foot = _PAGE_TOP.match(text, start, end), _PAGE_FOOT.search(text, max(start, end - 200), end)
        for line in filter(None, (top, foot)):
            if key := _title_key(line[1]):
                by_title[key].append((start, line.span()))
    for places in by_title.values():
        if len({page for page, _ in places}) >= min(_REPEATS, max(2, len(pages) - 1)):
            yield from (with_page_number for _, with_page_number in places)


def _title_key(line: str) -> str | None:
    """A line's words, if it is written as a title is."""
    words = re.findall(r"[^\W\d_]+", line)
    key = " ".join(words).lower()
    is_titled = all(word[0].isupper() for word in words if len(word) > 3) and any(len(word) > 3 for word in words)
    is_a_date = all(month_number(word) or word.endswith("day") for word in key.split())
    return key if is_titled and not is_a_date and not _PARTS.search(key) else None


def _without(text: str, spans: Iterable[Span]) -> str:
    """A sentence that was interrupted is put together again, so that a list in it stays one list."""
    kept, done = [], 0
    for start, end in [*spans, (len(text), len(text))]:
        if piece := text[done:start].strip():
            kept += [piece, "\n\n" if piece.endswith(tuple(".!?\"”’'")) else "\n"]
        done = max(done, end)
    return "".join(kept[:-1])
