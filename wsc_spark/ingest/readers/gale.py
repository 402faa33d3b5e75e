"""Gale's newspaper XML, as in The Times Digital Archive: an issue, with an article a document."""

from collections.abc import Iterator

from wsc_spark.ingest.readers.xml import Element, first_words, words
from wsc_spark.ingest.records import Record

ROOTS = ("issue", "galenp")
_DATES = ("pf", "da/searchableDateStart", "da/composed", "da")


def records(root: Element) -> Iterator[Record]:
    for issue in root.iter("issue"):
        date = first_words(issue, (place + path for path in _DATES for place in ("", "metadatainfo/")))
        newspaper = first_words(issue, ("jn", ".//newspaperID", ".//newspaperId"))
        for number, article in enumerate(issue.iter("article"), 1):
            parts = article.findall("text/*") or [article]
            paragraphs = (" ".join(map(words, p.iter("wd"))) or words(p) for part in parts for p in part.iter("p"))
            values = {
                "id": first_words(article, ["id"]),
                "date": date,
                "text": "\n\n".join(filter(None, paragraphs)),
                "title": first_words(article, ["ti"]) or " ".join(map(words, article.iterfind("text/text.title//wd"))),
                "newspaper": newspaper,
                "category": first_words(article, ["ct"]),
            }
            yield Record(f"article {number}", values)
