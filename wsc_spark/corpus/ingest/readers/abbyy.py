"""ABBYY FineReader's XML, of versions 6 to 12. It spends an element on each letter, so pages are read in turn."""

from collections.abc import Iterator
from typing import Any

from wsc_spark.corpus.ingest.readers import xml
from wsc_spark.corpus.ingest.readers.page import Page
from wsc_spark.settings import IngestSettings


def pages(stream: Any, settings: IngestSettings) -> Iterator[Page]:
    for element in xml.closed_elements(stream, settings):
        if element.tag == "page":
            yield _page(element)
            element.clear()


def _page(element: xml.Element) -> Page:
    page = Page()
    for block in element.iter("block"):
        if block.get("blockType") != "Barcode":
            for paragraph in block.iter("par"):
                page.add_block("".join(map(_text, line.iter("formatting"))) for line in paragraph.iter("line"))
    return page


def _text(formatting: xml.Element) -> str:
    if letters := formatting.findall("charParams"):
        return "".join(_own_text(letter).strip() or " " for letter in letters)
    return _own_text(formatting)


def _own_text(element: xml.Element) -> str:
    """The elements within it are other readings of a letter or a word."""
    return (element.text or "") + "".join(inner.tail or "" for inner in element)
