"""A text that is given in parts: as pages, paragraphs or tokens."""

from collections.abc import Iterable
from typing import Any

from wsc_spark.corpus.ingest.readers.vertical import joined_tokens

_SHORTEST_PAGE = 500  # characters, on average


def joined_pages(pages: Iterable[str]) -> str:
    """Running titles are known by the form feeds, which are dropped after them."""
    return "\f\n".join(page.strip() for page in pages)


def as_one_text(given: Any) -> Any:
    """A list of texts, or of objects that have a `text`, as one. Anything else stays as it is.

    >>> as_one_text(["Iron", ",", "tin"]), as_one_text([{"page": 1, "text": "Iron was dear."}, None, "Tin was not."])
    ('Iron, tin', 'Iron was dear.\\n\\nTin was not.')
    """
    if not isinstance(given, list):
        return given
    items = [item.get("text", item) if isinstance(item, dict) else item for item in given]
    parts = [item for item in items if isinstance(item, str)]
    if len(parts) + items.count(None) < len(items):
        return given
    parts = [part for part in parts if part.strip()]
    if sum(map(len, parts)) >= _SHORTEST_PAGE * len(parts):
        return joined_pages(parts)
    if not any(len(part.split()) > 1 for part in parts):
        return joined_tokens(" ".join(parts))
    return "\n\n".join(part.strip() for part in parts)
