"""hOCR, as Tesseract, Kraken and the Internet Archive write it: HTML whose classes mark pages, lines and words."""

import re
from collections.abc import Iterator
from typing import Any

from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers.html_events import Attributes, HtmlReader
from wsc_spark.corpus.ingest.readers.page import Page
from wsc_spark.settings import IngestSettings

_MARK = re.compile(rb"""<\w+ [^<>]*\bclass=["']?ocr(?:_page|_line|x_word)\b""", re.IGNORECASE)
_WORDS = {"ocrx_word", "ocr_word"}
# The standard's ocr_header is a running head. Tesseract gives that class, and the last two, to lines of the text.
_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"}
_MARGINS = {"ocr_header", "ocr_footer", "ocr_pageno"}
_OTHER_READINGS = ("lstm_choices", "timestep", "choice_")  # how Tesseract's ids for them start


def is_hocr(file: File) -> bool:
    return file.start.lstrip().startswith(b"<") and bool(_MARK.search(file.start))


def pages(stream: Any, settings: IngestSettings) -> Iterator[Page]:
    reader = _Reader(settings)
    for _ in reader.reading(stream):
        finished, reader.pages = reader.pages, []
        yield from finished


class _Reader(HtmlReader):
    def __init__(self, settings: IngestSettings) -> None:
        super().__init__(settings)
        self.pages: list[Page] = []
        self._page, self._block = Page(), list[str]()
        self._open_words = self._open_margins = 0

    def is_left_out(self, tag: str, attributes: Attributes) -> bool:
        """So is <del>, which marks a word's less likely readings."""
        return attributes.get("id", "").startswith(_OTHER_READINGS)

    def opened(self, tag: str, attributes: Attributes) -> None:
        classes = set(attributes.get("class", "").split())
        self._open_words += bool(classes & _WORDS)
        if tag in ("div", "p") or _is_marginal(tag, classes):
            self._end_block()
        self._open_margins += _is_marginal(tag, classes)

    def closed(self, tag: str, attributes: Attributes) -> None:
        classes = set(attributes.get("class", "").split())
        if classes & _WORDS:
            self._open_words -= 1
            self._block.append(" ")
        elif tag == "br" or classes & _LINES:
            self._block.append("\n")
        if tag in ("div", "p", "body") or _is_marginal(tag, classes):
            self._end_block()
        self._open_margins -= _is_marginal(tag, classes)
        if "ocr_page" in classes or (tag == "body" and self._page.words):
            self.pages.append(self._page)
            self._page = Page()

    def add_text(self, text: str) -> None:
        """A word's letters may each have an element, on a line of its own."""
        self._block.append(text.strip() if self._open_words and text.isspace() else text.replace("\n", " "))

    def _end_block(self) -> None:
        self._page.add_block("".join(self._block).split("\n"), is_marginal=self._open_margins > 0)
        self._block = []


def _is_marginal(tag: str, classes: set[str]) -> bool:
    return bool(classes & _MARGINS) and not (tag == "span" and "ocr_header" in classes)
