"""A scanned page's words, with its lines and blocks, whichever format they came in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

from wsc_spark.settings import IngestSettings

_HYPHENS = "-¬\xad‐⸗="
NOT_BODY = re.compile(r"running|margin|header|footer|page.?num|numbering|catch.?word|quire|signature.?mark", re.I)
_MARGIN_WORDS = 100
_TELLING_WORDS = 10


@dataclass(slots=True)
class Word:
    content: str
    after: str = " "  # a space, a line end or a blank line
    half: int = 0  # 1 or 2, of a word divided at a line end
    whole: str | None = None  # SUBS_CONTENT


class Page:
    def __init__(self) -> None:
        self.words: list[Word] = []
        self.spans: dict[str, range] = {}  # the words of each element that has an ID
        self.marginal: list[range] = []

    def add_block(self, lines: Iterable[str], name: str | None = None, is_marginal: bool = False) -> None:
        start = len(self.words)
        for line in filter(None, map(str.split, lines)):
            self.words += map(Word, line)
            self.words[-1].after = "\n"
        span = range(start, len(self.words))
        if span:
            self.words[-1].after = "\n\n"
        if name:
            self.spans[name] = span
        if is_marginal:
            self.marginal.append(span)

    @property
    def digest(self) -> str | None:
        """The same for a copy in any format. None if it has so few words that another page could have them too."""
        content = _letters("".join(word.content for word in self.words))
        return blake2b(content.encode(), digest_size=10).hexdigest() if len(self.words) >= _TELLING_WORDS else None

    def text(self, settings: IngestSettings) -> str:
        return text_of(self.body(range(len(self.words)), settings))

    def body(self, positions: Iterable[int], settings: IngestSettings) -> list[Word]:
        """These of its words, less running titles, page numbers and whatever else stands in the margins."""
        # An OCR engine that misjudges the print space calls whole columns a margin.
        marginal = {at for span in self.marginal if len(span) <= _MARGIN_WORDS for at in span}
        if settings.boilerplate == "keep" or len(marginal) == len(self.words):
            marginal = set()
        return [self.words[at] for at in positions if at not in marginal]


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
