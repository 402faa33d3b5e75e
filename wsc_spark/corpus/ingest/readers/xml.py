"""XML with namespaces removed. No DTD or external entity is ever fetched: expat has no means to."""

import html.entities
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterable, Mapping
from typing import Any

from wsc_spark.corpus.ingest.records import Unreadable, larger_than_limit
from wsc_spark.settings import IngestSettings

Element = ET.Element
_ROOT = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*+<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
ABBYY = "abbyy"  # stands for its root, <document>, which many formats have
_FINE_READER = re.compile(rb"FineReader|<charParams\b")
_CHUNK = 1 << 16


def root_name(head: bytes) -> str | None:
    """The root element's name in lower case, if these first bytes of a file are XML."""
    match = _ROOT.match(head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"))
    root = match[1].decode().lower() if match else None
    return ABBYY if root == "document" and _FINE_READER.search(head.replace(b"\0", b"")) else root


def parse(stream: Any, settings: IngestSettings) -> Element:
    parser = ET.XMLParser()
    parser.entity.update(html.entities.entitydefs)  # what an absent DTD would have defined
    depth = 0
    try:
        for event, element in ET.iterparse(Bounded(stream, settings), ("start", "end"), parser):
            if event == "end":
                depth -= 1
                continue
            element.tag = element.tag.rpartition("}")[2]
            if (depth := depth + 1) > settings.max_xml_depth:
                raise Unreadable(too_deep(settings))
    except (ET.ParseError, ValueError, LookupError) as error:
        raise Unreadable(f"it is not well-formed XML ({error})") from error
    root: Element = element
    return root


def too_deep(settings: IngestSettings) -> str:
    return f"its XML is nested deeper than {settings.max_xml_depth} (ingest.max_xml_depth)"


def words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def first_words(element: Element, paths: Iterable[str]) -> str | None:
    return next((text for path in paths if (text := words(element.find(path)))), None)


def fields_at(element: Element, paths: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Each field, from the first of its paths that has any words."""
    return {name: text for name, field_paths in paths.items() if (text := first_words(element, field_paths))}


class Bounded:
    def __init__(self, stream: Any, settings: IngestSettings) -> None:
        self._stream, self._settings, self._read = stream, settings, 0

    def read(self, _: int = 0, /) -> bytes:
        chunk: bytes = self._stream.read(_CHUNK)
        self._read += len(chunk)
        if self._read > self._settings.max_file_bytes:
            raise Unreadable(f"its XML is {larger_than_limit(self._settings)}")
        return chunk
