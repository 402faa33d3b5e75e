"""HTML as browsers forgive it, by libxml2. No tree is built, and nothing is fetched."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree

from wsc_spark.corpus.ingest.decoding import open_as_text
from wsc_spark.corpus.ingest.records import Unreadable, larger_than_limit
from wsc_spark.settings import IngestSettings

Attributes = Mapping[str, str]

_CHUNK = 1 << 18
# Older pages open these on every line and close none, which is no depth.
_OFTEN_LEFT_OPEN = frozenset(("font", "b", "i", "u", "a", "small", "big", "center", "em", "strong", "p", "br"))
_UNSEEN = frozenset(("script", "style", "noscript", "template", "svg", "iframe", "select", "button", "title", "del"))


class HtmlReader(ABC):
    """It is told of each element and text that a reader of the page would see."""

    def __init__(self, settings: IngestSettings) -> None:
        self.settings = settings
        self.title = ""
        self._open: list[tuple[str, Attributes]] = []
        self._depth = 0
        self._unseen_from: int | None = None  # the place in `_open` of the element that is being passed over

    @abstractmethod
    def is_left_out(self, tag: str, attributes: Attributes) -> bool: ...

    @abstractmethod
    def opened(self, tag: str, attributes: Attributes) -> None: ...

    @abstractmethod
    def closed(self, tag: str, attributes: Attributes) -> None: ...

    @abstractmethod
    def add_text(self, text: str) -> None: ...

    def reading(self, stream: Any) -> Iterator[None]:
        """It pauses after each piece of the file."""
        parser = etree.HTMLParser(target=self, huge_tree=True, no_network=True)
        text, length = open_as_text(stream, self.settings, is_html=True), 0
        parser.feed("")
        while piece := text.read(_CHUNK):
            if (length := length + len(piece)) > self.settings.max_file_bytes:
                raise Unreadable(f"its HTML is {larger_than_limit(self.settings)}")
            parser.feed(piece.replace("\ufeff", ""))
            yield
        parser.close()
        yield

    # lxml calls the four methods below.

    def start(self, tag: str, attributes: Attributes) -> None:
        self._depth += tag not in _OFTEN_LEFT_OPEN
        if self._depth > self.settings.max_xml_depth:
            raise Unreadable(f"its HTML is nested deeper than {self.settings.max_xml_depth} (ingest.max_xml_depth)")
        if self._unseen_from is None and (tag in _UNSEEN or self.is_left_out(tag, attributes)):
            self._unseen_from = len(self._open)
        self._open.append((tag, attributes))
        if self._unseen_from is None:
            self.opened(tag, attributes)

    def end(self, _: str) -> None:
        tag, attributes = self._open.pop()
        self._depth -= tag not in _OFTEN_LEFT_OPEN
        if self._unseen_from is None:
            self.closed(tag, attributes)
        elif self._unseen_from == len(self._open):
            self._unseen_from = None

    def data(self, text: str) -> None:
        if self._unseen_from is None:
            self.add_text(text)
        elif self._open[self._unseen_from][0] == "title":
            self.title += text
        elif self._open[self._unseen_from][0] == "span" and text != text.strip():
            self.add_text(" ")  # a page's number may hold the only space between two words

    def close(self) -> None:
        self.title = " ".join(self.title.split())
