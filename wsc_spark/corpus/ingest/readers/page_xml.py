"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it. Its dates are the transcription's, and are not read."""

import re
from collections.abc import Iterator

from wsc_spark.corpus.ingest.readers.page import NOT_BODY, Page
from wsc_spark.corpus.ingest.readers.xml import Element

ROOT = "pcgts"


def page(root: Element) -> Page:
    """Regions that the reading order lacks follow those that it has."""
    holders = {element.get("id"): element for element in root.iter() if element.tag.endswith("Region")}
    listed = [name for order in root.iter("ReadingOrder") for name in _in_reading_order(order) if name in holders]
    # A table's cells are read where the table stands, unless they have places of their own.
    ordered = [
        region
        for name in listed
        for region in _text_regions(holders[name])
        if region is holders[name] or region.get("id") not in listed
    ]
    made, initial = Page(), ""
    for region in dict.fromkeys((*ordered, *_in_order(list(_text_regions(root))))):
        lines, kind = _lines(region), _kind(region)
        is_marginal = bool(NOT_BODY.search(kind))
        if re.match("drop.?capital", kind):
            initial, lines = initial + "".join(lines), []
        elif initial and lines and not is_marginal and "head" not in kind:
            initial, lines = "", [initial + lines[0], *lines[1:]]
        made.add_block(lines, region.get("id"), is_marginal)
    made.add_block([initial])
    return made


def _in_reading_order(group: Element) -> Iterator[str]:
    for member in _in_order(list(group)):
        if name := member.get("regionRef"):
            yield name
        yield from _in_reading_order(member)


def _text_regions(element: Element) -> Iterator[Element]:
    return (inner for inner in element.iter() if inner.tag in ("TextRegion", "TableCell"))


def _lines(region: Element) -> list[str]:
    """A region's own text only repeats that of its lines, or of the regions within it, and may be out of date."""
    lines = [
        _text(line) or " ".join(map(_text, _in_order(line.findall("Word"))))
        for line in _in_order(region.findall("TextLine"))
    ]
    if not any(line.strip() for line in lines) and region.find("TextRegion") is None:
        lines = _text(region).split("\n")
    return [line.strip() for line in lines if line.strip()]


def _text(element: Element) -> str:
    """Of several readings, the one with the lowest index is the main one."""
    readings = _in_order(element.findall("TextEquiv"))
    return (readings[0].findtext("Unicode") or readings[0].findtext("PlainText") or "").strip() if readings else ""


def _in_order(elements: list[Element]) -> list[Element]:
    """By their indexes, if all have one. Transkribus writes them into `custom`."""
    stated = [element.get("index") or _custom(element, "readingOrder", "index") for element in elements]
    if not all(index.isdecimal() for index in stated):
        return elements
    return [element for _, element in sorted(zip(stated, elements, strict=True), key=lambda pair: int(pair[0][:9]))]


def _kind(region: Element) -> str:
    return (region.get("type") or _custom(region, "structure", "type")).lower()


def _custom(element: Element, group: str, name: str) -> str:
    found = re.search(rf"\b{group}\s*\{{[^}}]*?\b{name}:\s*([^;}}]*)", element.get("custom", ""))
    return found[1].strip() if found else ""
