"""An HTML page: its text as a browser shows it, less what belongs to the site around it."""

import re
from typing import Any

from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.markup import BLOCKS, LINES
from wsc_spark.corpus.ingest.readers.html_events import Attributes, HtmlReader
from wsc_spark.corpus.ingest.records import Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_DOCTYPE = re.compile(rb"\s*<!doctype html", re.IGNORECASE)
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "doc-toc"}
# In classes and in EPUB's types: printed page numbers, and what the makers of an e-book say of it.
_NOT_THE_TEXT = {"pagenum", "pagebreak", "doc-pagebreak", "pg-boilerplate", "colophon", "imprint", "copyright-page"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# The names of <meta>, in the order of preference.
_PUBLISHED = ("citation_publication_date", "citation_date")  # of the work itself
_DATES = (
    "dcterms.issued",
    "dc.date.issued",
    "dc.date",
    "dcterms.date",
    "article:published_time",
    "datepublished",
    "date",
)
_FIELDS = {
    "title": ("citation_title", "dc.title", "og:title"),
    "author": ("citation_author", "dc.creator", "author"),
    "url": ("og:url",),
}


def is_html(file: File, root: str | None) -> bool:
    return root == "html" or file.name.lower().endswith(_SUFFIXES) or bool(_DOCTYPE.match(file.start))


def record(file: File, settings: IngestSettings) -> Record:
    with file.open() as stream:
        page = WebPage(stream, settings)
    fields = {name: page.first_meta(names) for name, names in _FIELDS.items()}
    values = {"text": page.text, "title": fields.pop("title") or page.title, "fields": fields}
    if published := page.first_meta(_PUBLISHED):
        values["date"] = published
    return Record(None, values, edition_date=page.first_meta(_DATES))


class WebPage(HtmlReader):
    def __init__(self, stream: Any, settings: IngestSettings) -> None:
        super().__init__(settings)
        self._meta: dict[str, str] = {}
        self._all, self._in_articles, self._in_main = list[str](), list[str](), list[str]()
        self._open_articles = self._open_mains = self._open_sections = self._open_pres = self._length = 0
        for _ in self.reading(stream):
            if self._length > settings.max_characters:
                raise Unreadable(too_long(settings))

    @property
    def text(self) -> str:
        """Where a page marks its own part, only that. An <article> may also be a mere teaser for another page."""
        whole, articles, main = map(_laid_out, (self._all, self._in_articles, self._in_main))
        if self.settings.boilerplate == "keep":
            return whole
        return main or (articles if 2 * len(articles) >= len(whole) else whole)

    def first_meta(self, names: tuple[str, ...]) -> str | None:
        return next(filter(None, map(self._meta.get, names)), None)

    def is_left_out(self, tag: str, attributes: Attributes) -> bool:
        is_hidden = "hidden" in attributes or bool(_HIDDEN.search(attributes.get("style", "")))
        if is_hidden and tag not in ("html", "body"):  # which a script would show
            return True
        marks = " ".join(attributes.get(name, "") for name in ("class", "epub:type", "role")).lower().split()
        is_outside = not (self._open_articles or self._open_mains or self._open_sections)
        is_of_the_site = tag == "nav" or (tag == "footer" and is_outside) or attributes.get("role") in _SITE_ROLES
        return self.settings.boilerplate == "drop" and (is_of_the_site or not _NOT_THE_TEXT.isdisjoint(marks))

    def opened(self, tag: str, attributes: Attributes) -> None:
        if tag == "meta":
            name = attributes.get("name") or attributes.get("property") or attributes.get("itemprop") or ""
            self._meta.setdefault(name.lower(), attributes.get("content", "").strip())
        self._count(tag, attributes, +1)
        is_note_number = "noteref" in attributes.get("epub:type", "") or "fnanchor" in attributes.get("class", "")
        self._add(_PARAGRAPH if tag in BLOCKS else _LINE if tag in LINES else _NOTE * (tag == "sup" or is_note_number))

    def closed(self, tag: str, attributes: Attributes) -> None:
        self._add(_PARAGRAPH * (tag in BLOCKS))
        self._count(tag, attributes, -1)

    def add_text(self, text: str) -> None:
        text = text.translate(_WITHOUT_MARKS)
        self._length += len(text.strip())
        self._add(text.replace("\n", _LINE) if self._open_pres else text)

    def _count(self, tag: str, attributes: Attributes, step: int) -> None:
        self._open_mains += step * (tag == "main" or attributes.get("role") == "main")
        self._open_articles += step * (tag == "article")
        self._open_sections += step * (tag in ("section", "blockquote", "figure"))
        self._open_pres += step * (tag == "pre")

    def _add(self, piece: str) -> None:
        if piece:
            self._all.append(piece)
            if self._open_articles:
                self._in_articles.append(piece)
            if self._open_mains:
                self._in_main.append(piece)


# These stand for the breaks that tags make, until the file's own white space has been run together.
_LINE, _PARAGRAPH, _NOTE = "\1", "\1\1", "\2"
_WITHOUT_MARKS = dict.fromkeys(map(ord, _LINE + _NOTE))


def _laid_out(pieces: list[str]) -> str:
    """
    >>> _laid_out(["Iron\\n and", _LINE, " tin", _NOTE, "1", _PARAGRAPH, " ", _PARAGRAPH, "y", _NOTE, "e lead"])
    'Iron and\\ntin 1\\n\\nye lead'
    """
    text = re.sub(rf"{_NOTE}+(?=[\d*\[])", " ", "".join(pieces)).replace(_NOTE, "")
    lines = (" ".join(line.split()) for line in text.split(_LINE))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
