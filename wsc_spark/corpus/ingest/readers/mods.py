"""The date of an issue or a book, from the MODS, Dublin Core or MARC record in its METS file."""

import re
from collections.abc import Iterator

from wsc_spark.corpus.ingest.readers.xml import Element, words

_DIGITAL = re.compile(r"digit|electronic|capture", re.IGNORECASE)


def issue_date(root: Element) -> str | None:
    """As it is written. Each kind of evidence counts only if the file has none of those before it."""
    records = root.findall("dmdSec") or [root]  # the other sections are about the scans
    fields = [element for record in records for element in _of_the_item(record)]
    parts = [date for record in records for date in record.iterfind(".//part/date")]
    issued = [element for element in fields if element.tag == "dateIssued"]
    marc = (field for field in fields if field.tag == "datafield" and field.get("tag") in ("260", "264"))
    issue_labels = (
        division.get("ORDERLABEL") or division.get("LABEL") or ""
        for division in root.iter("div")
        if division.get("TYPE", "").lower() in ("issue", "day")
    )
    kinds = (
        [words(date) for date in issued if date.get("keyDate") == "yes" and not date.get("point")],
        [words(date) for date in issued if not date.get("point")],
        [words(date) for date in parts],
        [" to ".join(words(date) for date in issued if date.get("point") and words(date) != "9999")],
        [words(date) for date in fields if date.tag in ("dateCreated", "issued")],
        [words(date) for record in records for date in record.iterfind(".//xmlData/date")],
        [words(date) for holder in fields if holder.tag in ("dc", "record") for date in holder.iterfind("date")],
        [words(root.find(name)) for name in ("date", "year") if root.tag == "metadata"],  # the Internet Archive's
        [words(date) for field in marc for date in field.iterfind("subfield[@code='c']")],
        [words(date) for date in fields if date.tag == "copyrightDate"],
        [label for label in issue_labels if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4}", label)],
    )
    return next((date for kind in kinds for date in kind if date), None)


def _of_the_item(element: Element) -> Iterator[Element]:
    """All below `element` that describes the item itself: not its series, its whole run or its digital copy."""
    for child in element:
        is_other_item = child.tag == "relatedItem" and child.get("type") != "original"
        event = f"{child.get('eventType', '')} {words(child.find('edition'))}" if child.tag == "originInfo" else ""
        if not is_other_item and not _DIGITAL.search(event):
            yield child
            yield from _of_the_item(child)
