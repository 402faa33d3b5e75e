"""ABBYY FineReader's XML, of versions 6 to 12.

It spends an element on each letter. So pages are read in turn, and by lxml, which passes over elements in C.
"""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from wsc_spark.corpus.ingest.readers import xml
from wsc_spark.corpus.ingest.readers.page import Page
from wsc_spark.corpus.ingest.records import Unreadable
from wsc_spark.settings import IngestSettings

_OTHER_READINGS = ("{*}wordRecVariants", "{*}charRecVariants")


def pages(stream: Any, settings: IngestSettings) -> Iterator[Page]:
    is_too_deep = etree.XPath(f"boolean({'/'.join('*' * max(1, settings.max_xml_depth - 1))})")
    try:
        for _, element in etree.iterparse(xml.Bounded(stream, settings), tag="{*}page", resolve_entities=False):
            if is_too_deep(element):
                raise Unreadable(xml.too_deep(settings))
            yield _page(element)
            element.clear()
    except etree.XMLSyntaxError as error:
        cause = xml.too_deep(settings) if "Excessive depth" in error.msg else f"it is not well-formed XML ({error.msg})"
        raise Unreadable(cause) from error


def _page(element: Any) -> Page:
    etree.strip_elements(element, *_OTHER_READINGS, with_tail=False)
    page = Page()
    for block in element.iter("{*}block"):
        if block.get("blockType") != "Barcode":
            for paragraph in block.iter("{*}par"):
                page.add_block("".join(map(_text, line.iter("{*}formatting"))) for line in paragraph.iter("{*}line"))
    return page


def _text(formatting: Any) -> str:
    """A space's element may be empty, and a letter may be set off by the file's indentation."""
    letters = [(letter.text or "").strip() or " " for letter in formatting.iter("{*}charParams")]
    return "".join(letters) or formatting.text or ""
