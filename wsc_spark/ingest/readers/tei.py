"""TEI. The date is the source's, never that of the electronic edition."""

import re
from collections.abc import Iterator

from wsc_spark.ingest.readers.xml import Element, first_words, words
from wsc_spark.ingest.records import Record

ROOTS = ("tei", "tei.2", "teicorpus")
_DATES = (
    "profileDesc/creation//date",
    "profileDesc//correspAction[@type='sent']/date",
    ".//sourceDesc//origDate",
    ".//sourceDesc//imprint/date",
    ".//sourceDesc//publicationStmt/date",
    ".//sourceDesc//bibl/date",
    ".//sourceDesc/p/date",
)
_BLOCKS = frozenset(("p", "head", "div", "ab", "item", "cell", "lg", "note", "sp", "speaker", "byline", "dateline"))
_NOT_TEXT = frozenset(("fw", "figDesc", "del", "gap"))  # running heads, and what editors add or strike out
_EDITORS = frozenset(("corr", "reg", "expan"))


def records(root: Element) -> Iterator[Record]:
    texts = [element for element in root.iter() if element.tag in ("TEI", "TEI.2")]
    for number, tei in enumerate(texts, 1):
        header = next(tei.iter("teiHeader"), Element("teiHeader"))
        text = "".join(piece for body in tei.iterfind("text") for piece in _pieces(body))
        text = re.sub(r"(?<=\w)([-¬\xad]?)\s*\0\s*", _broken, re.sub(r" *\n *", "\n", re.sub(" +", " ", text)))
        values = {
            "date": next((date for path in _DATES for found in header.iterfind(path) if (date := _date(found))), None),
            "text": re.sub(r"\n{3,}", "\n\n", text),
            "title": first_words(header, (".//sourceDesc//title", ".//titleStmt/title")),
            "newspaper": first_words(header, [".//sourceDesc//title[@level='j']"]),
        }
        yield Record(f"text {number}" if len(texts) > 1 else None, values)


def _date(date: Element) -> str:
    ends = [date.get(name) for name in ("from", "notBefore", "to", "notAfter") if date.get(name)]
    return date.get("when") or date.get("value") or (" to ".join(map(str, ends)) if len(ends) == 2 else words(date))


def _pieces(element: Element) -> Iterator[str]:
    """An element's text in reading order. NUL stands where a break falls within a word."""
    block = element.tag in _BLOCKS or re.fullmatch(r"div\d", element.tag)
    if element.tag in ("lb", "pb", "cb", "l"):
        yield "\0" if element.get("break") == "no" else "\n" if element.tag in ("lb", "l") else " "
    yield "\n\n" if block else ""
    yield re.sub(r"\s+", " ", element.text or "")
    for child in element:
        if child.tag not in _NOT_TEXT and not (element.tag == "choice" and child.tag in _EDITORS):
            yield from _pieces(child)
        yield re.sub(r"\s+", " ", child.tail or "")
    yield "\n\n" if block else ""


def _broken(match: re.Match[str]) -> str:
    return f"{match[1] or chr(0xAD)}\n"
