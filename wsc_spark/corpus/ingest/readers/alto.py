"""ALTO of any version: one page's words, with its lines and blocks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

from wsc_spark.corpus.ingest.readers.xml import Element
from wsc_spark.settings import IngestSettings

_HYPHENS = "-¬\xad‐⸗="
_NOT_BODY = re.compile(r"running|margin|header|footer|page.?num|numbering|catch.?word|quire|signature.?mark", re.I)
_MARGIN_WORDS = 100
_TELLING_WORDS = 10


@dataclass(slots=True)
class Word:
    content: str
    after: str = " "  # a space, a line end or a blank line
    half: int = 0  # 1 or 2, of a word divided at a line end
    whole: str | None = None  # SUBS_CONTENT


class Page:
    def __init__(self, root: Element) -> None:
        self.words: list[Word] = []
        self.spans: dict[str, range] = {}  # the words of each element that has an ID
        self._marginal: list[range] = []
        tags = root.iterfind("Tags/*")
        self._marginal_tags = {tag.get("ID") for tag in tags if _NOT_BODY.search(tag.get("LABEL", ""))}
        self._read(root)

    @property
    def digest(self) -> str | None:
        """The same for a copy of the page. None if it has so few words that another page could have them too."""
        content = " ".join(word.content for word in self.words)
        return blake2b(content.encode(), digest_size=10).hexdigest() if len(self.words) >= _TELLING_WORDS else None

    def body(self, positions: Iterable[int], settings: IngestSettings) -> list[Word]:
        """These of its words, less running titles, page numbers and whatever else stands in the margins."""
        # An OCR engine that misjudges the print space calls whole columns a margin.
        marginal = {at for span in self._marginal if len(span) <= _MARGIN_WORDS for at in span}
        if settings.boilerplate == "keep" or len(marginal) == len(self.words):
            marginal = set()
        return [self.words[at] for at in positions if at not in marginal]

    def _read(self, element: Element) -> None:
        start = len(self.words)
        if element.tag == "String":
            half = {"HypPart1": 1, "HypPart2": 2}.get(element.get("SUBS_TYPE", ""), 0)
            whole = element.get("SUBS_CONTENT") if half else None
            self.words.append(Word(element.get("CONTENT", "").strip(), " ", half, whole))
        elif element.tag == "HYP" and self.words:
            self.words[-1].half = 1
        for child in element:
            if child.tag != "SP":
                self._read(child)
        if len(self.words) > start and element.tag in ("TextLine", "TextBlock"):
            self.words[-1].after = "\n" if element.tag == "TextLine" else "\n\n"
        if element.tag != "String" and self._is_marginal(element):
            self._marginal.append(range(start, len(self.words)))
        if name := element.get("ID"):
            self.spans[name] = range(start, len(self.words))

    def _is_marginal(self, element: Element) -> bool:
        is_tagged = not self._marginal_tags.isdisjoint(element.get("TAGREFS", "").split())
        return element.tag.endswith("Margin") or is_tagged or bool(_NOT_BODY.search(element.get("TYPE", "")))


def text_of(words: Iterable[Word]) -> str:
    """Each division is written as ¬ and a line end, which `hyphens` then joins or keeps."""
    pieces: list[str] = []
    held: Word | None = None
    for word in (*words, Word("")):
        if held and _are_halves(held, word):
            first, whole = held.content.rstrip(_HYPHENS), held.whole or word.whole
            if whole and _letters(whole) != _letters(first + word.content):  # the halves were misread
                word = Word(
                    whole + word.content[len(word.content.rstrip(".,;:!?")) :] * whole[-1].isalnum(), word.after
                )
            elif whole and f"{first}-" in whole:
                word = Word(f"{first}-{word.content}", word.after)
            else:
                pieces.append(f"{first}¬\n")
                word = Word(word.content, word.after, word.half % 2)
        elif held and not (held.half == 2 and held.whole):
            pieces += [held.whole or held.content, held.after]
        elif held:  # its first half, which has the whole word, is on another page or in another article
            pieces.append(held.after)
        held = word
    return "".join(pieces)


def _are_halves(first: Word, second: Word) -> bool:
    if not second.content:
        return False
    if second.half == 2:
        return first.half == 1 or bool(
            second.whole and _letters(second.whole).startswith(_letters(first.content) or "?")
        )
    if first.half != 1:
        return False
    return not first.whole or _letters(first.whole) == _letters(first.content + second.content)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).lower()
