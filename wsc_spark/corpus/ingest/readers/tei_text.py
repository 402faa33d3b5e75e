"""A TEI text as its first readers had it: one reading, with notes moved out of its sentences."""

import re
from collections.abc import Iterator

from wsc_spark.corpus.ingest.readers.xml import Element, words

_BLOCKS = frozenset(
    ("p", "head", "div", "ab", "lg", "sp", "speaker", "u", "cell", "list", "table", "text", "front", "back", "surface")
) | {
    *("byline", "dateline", "salute", "signed", "opener", "closer", "trailer", "postscript", "argument", "epigraph"),
    *("titlepart", "docauthor", "docimprint", "docedition", "docdate", "imprimatur", "castitem", "zone"),
}
_LINES = frozenset(("l", "line", "item", "label", "addrline"))
_BREAKS = frozenset(("lb", "pb", "cb", "milestone", "space"))
_ASIDES = frozenset(("note", "stage", "figure"))  # they stand beside a sentence, and are no part of it
_WHOLE_WORDS = frozenset(
    ("w", "s", "cl", "phr", "name", "persname", "placename", "orgname", "forename", "surname", "rolename", "rs")
) | {"date", "time", "num", "measure", "term", "title", "author", "q", "quote", "said", "foreign", "bibl", "mw"}
# Running heads and catchwords, what was struck out, and what editors say about the text.
_NOT_TEXT = frozenset(("fw", "del", "figdesc", "desc", "metamark", "formula", "index", "interp", "interpgrp")) | {
    *("incident", "kinesic", "vocal", "witdetail", "wit", "binaryobject", "listperson", "fs", "certainty", "idg"),
}
_HOLDS_NO_TEXT = frozenset(("choice", "app", "subst", "rdggrp"))  # white space in these is only layout
_EDITORS = frozenset(("corr", "reg", "expan"))
_CLOSING = tuple(",.;:!?)]’”")

# Marks that no XML can hold. They are resolved once the whole text is put together.
_WITHIN_WORD, _LOST_LETTERS, _NO_SPACE = "\0", "\1", "\2"
GAP = "[…]"


def reading_text(text: Element) -> str:
    asides: list[Element] = []
    joined = "".join(_pieces(text, asides))
    joined = re.sub(rf" *{_NO_SPACE}[ {_NO_SPACE}]*", "", re.sub(" +", " ", joined))
    joined = re.sub(rf"(?<=\w)([-¬\xad]?)\s*{_WITHIN_WORD}[\s{_WITHIN_WORD}]*", _divided_word, joined)
    if _LOST_LETTERS in joined:
        # What is left of a word may be another word, as *rain* is of *brain*, so none of it is kept.
        joined = re.sub(rf"(?:[\w{_LOST_LETTERS}]|\xad\n)+", lambda w: GAP if _LOST_LETTERS in w[0] else w[0], joined)
    joined = re.sub(r" *\n *", "\n", joined.replace(_WITHIN_WORD, ""))
    return re.sub(r"\n{3,}", "\n\n", joined)


def _pieces(element: Element, asides: list[Element]) -> Iterator[str]:
    """An element's text in reading order. What is put in `asides` follows when its paragraph ends."""
    is_block = element.tag in _BLOCKS or bool(re.fullmatch(r"div\d", element.tag))
    yield "\n\n" if is_block else "\n" if element.tag in _LINES else ""
    yield _own_text(element, element.text)
    read = _one_reading(element)
    previous: Element | None = None
    for child in element:
        if child.tag in _ASIDES:
            asides += [] if _is_editorial(child) else [child]
            yield "" if _is_closing(child.tail or "") else " "
        elif child.tag == "gap":
            yield _gap(child)
        elif child.tag in _BREAKS or (child.tag == "g" and "EOL" in child.get("ref", "")):
            yield _break(child)
        elif _is_text(child, previous) if read is None else child is read:
            yield _space_before(child, previous, element)
            yield from _pieces(child, asides)
            yield _NO_SPACE if child.get("join") in ("right", "both") else ""
        yield _own_text(element, child.tail)
        previous = None if (child.tail or "").strip() else child
    if is_block:
        yield from _set_apart(asides)
        yield "\n\n"
    elif element.tag == "item":
        yield " "


def _set_apart(asides: list[Element]) -> Iterator[str]:
    waiting = asides.copy()
    asides.clear()
    for aside in waiting:
        within: list[Element] = []
        yield "\n\n"
        yield from _pieces(aside, within)
        yield from _set_apart(within)


def _own_text(holder: Element, text: str | None) -> str:
    if not text or holder.tag in _HOLDS_NO_TEXT:
        return ""
    # The Text Creation Partnership marks a division at a line end with one of these bars.
    return re.sub(r"\s+", " ", text).replace("∣", _WITHIN_WORD).replace("¦", _WITHIN_WORD)


def _one_reading(element: Element) -> Element | None:
    """The child to read, where the children are alternatives: the source's own, or else the first."""
    if element.tag == "choice":
        readings = [child for child in element if child.tag not in _EDITORS and (len(child) or words(child))]
        return next(iter(readings or element), None)
    if element.tag in ("app", "rdggrp"):
        readings = element.findall("lem") or element.findall("rdggrp[lem]")
        return next(iter(readings or (child for child in element if child.tag in ("rdg", "rdggrp"))), None)
    return None


def _space_before(child: Element, previous: Element | None, parent: Element) -> str:
    """Elements that are whole words stand apart, though the file may have nothing between them."""
    if child.get("join") in ("left", "both") or (child.tag in ("pc", "c") and _is_closing(words(child))):
        return _NO_SPACE
    if child.tag == "seg" and parent.tag == "u":
        return "\n"
    if previous is None or parent.tag == "w" or previous.get("part") in ("I", "M"):
        return ""
    after_a_word = previous.tag in _WHOLE_WORDS or (previous.tag in ("pc", "c") and _is_closing(words(previous)))
    return " " if after_a_word and child.tag in _WHOLE_WORDS else ""


def _break(element: Element) -> str:
    if element.tag == "g" or element.get("break") == "no" or element.get("type") in ("inWord", "worddiv"):
        return _WITHIN_WORD
    return "\n" if element.tag == "lb" else " "


def _gap(gap: Element) -> str:
    size = f"{gap.get('extent', '')} {gap.get('unit', '')}".lower()
    is_whole_words = re.search("word|line|page|para|span|chunk|leaf", size) or gap.get("reason") == "foreign"
    return f" {GAP} " if is_whole_words else _LOST_LETTERS


def _is_editorial(aside: Element) -> bool:
    """A modern editor's note is not language of the text's date."""
    kind, by = aside.get("type", "").lower(), aside.get("resp", "").lower()
    return bool(re.search("editor|transcri|textual|critical|speaker", kind) or (by and "auth" not in by))


def _is_text(element: Element, previous: Element | None) -> bool:
    # Older files put the editor's reading straight after the source's, with no `choice` around the two.
    is_correction = element.tag in _EDITORS and previous is not None and previous.tag in ("sic", "orig", "abbr")
    return element.tag not in _NOT_TEXT and not is_correction and not _is_note_mark(element)


def _is_note_mark(element: Element) -> bool:
    is_raised = element.tag == "hi" and "sup" in element.get("rend", "")
    return (element.tag == "ref" or is_raised) and bool(re.fullmatch(r"[\[(]?[\d*†‡]{1,3}[\])]?", words(element)))


def _is_closing(text: str) -> bool:
    return text.startswith(_CLOSING)


def _divided_word(hyphen: re.Match[str]) -> str:
    """With a mark and a line end, which the joining of divided words takes from there."""
    return f"{hyphen[1] or chr(0xAD)}\n"
