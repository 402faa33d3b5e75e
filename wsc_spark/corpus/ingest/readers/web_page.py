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
# These are among an element's classes, its id, its role or its EPUB type.
_PAGE_NUMBERS = {"pagenum", "pageno", "pagebreak", "doc-pagebreak"}
_OF_AN_E_BOOK = {"pg-boilerplate", "colophon", "imprint", "copyright-page"}
_OF_A_SITE = {"comments", "comments-area", "comment-body", "noprint", "ws-noexport", "licensecontainer"}
_OF_A_SITE |= {"mw-editsection", "printfooter", "catlinks"}
_NOTE_NUMBERS = {"noteref", "doc-noteref", "fnanchor", "footnoteref", "footnote-ref"}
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
    values = {"text": page.own_text, "title": fields.pop("title") or page.title, "fields": fields}
    if published := page.first_meta(_PUBLISHED):
        values["date"] = published
    return Record(None, values, edition_date=page.first_meta(_DATES), may_have_html=False)


class WebPage(HtmlReader):
    def __init__(self, stream: Any, settings: IngestSettings) -> None:
        super().__init__(settings)
        self._meta: dict[str, str] = {}
        self._all, self._in_articles, self._in_main = list[str](), list[str](), list[str]()
        self._open_articles = self._open_mains = self._open_sections = self._open_pres = self._length = 0
        self._is_an_article = False  # one holds the main heading
        for _ in self.reading(stream):
            if self._length > settings.max_characters:
                raise Unreadable(too_long(settings))

    @property
    def text(self) -> str:
        return _laid_out(self._all)

    @property
    def own_text(self) -> str:
        """Where a page marks its own part, only that. An <article> may also be an inset or a teaser."""
        whole, articles, main = map(_laid_out, (self._all, self._in_articles, self._in_main))
        if self.settings.boilerplate == "keep":
            return whole
        return main or (articles if self._is_an_article and 2 * len(articles) >= len(whole) else whole)

    def first_meta(self, names: tuple[str, ...]) -> str | None:
        return next(filter(None, map(self._meta.get, names)), None)

    def is_left_out(self, tag: str, attributes: Attributes) -> bool:
        is_hidden = "hidden" in attributes or bool(_HIDDEN.search(attributes.get("style", "")))
        if is_hidden and tag not in ("html", "body"):  # which a script would show
            return True
        marks, is_outside = _marks(attributes), not (self._open_articles or self._open_mains or self._open_sections)
        is_of_the_site = tag == "nav" or (tag == "footer" and is_outside) or attributes.get("role") in _SITE_ROLES
        is_page_number = tag in ("span", "a") and bool(marks & _PAGE_NUMBERS)  # on a block, it starts a page
        is_not_text = is_of_the_site or is_page_number or bool(marks & _OF_AN_E_BOOK or marks & _OF_A_SITE)
        return is_not_text and tag not in ("html", "body") and self.settings.boilerplate == "drop"

    def opened(self, tag: str, attributes: Attributes) -> None:
        if tag == "meta":
            name = attributes.get("name") or attributes.get("property") or attributes.get("itemprop") or ""
            self._meta.setdefault(name.lower(), attributes.get("content", "").strip())
        self._count(tag, attributes, +1)
        self._is_an_article |= tag == "h1" and self._open_articles > 0
        marks = _marks(attributes)
        if tag in BLOCKS:
            self._add(_PARAGRAPH)
        elif tag in LINES or "sidenote" in marks:
            self._add(_LINE)
        elif tag == "sup" or marks & _NOTE_NUMBERS:
            self._add(_NOTE)

    def closed(self, tag: str, attributes: Attributes) -> None:
        if tag in BLOCKS:
            self._add(_PARAGRAPH)
        elif (tag in LINES and tag != "br") or "sidenote" in attributes.get("class", ""):
            self._add(" ")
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
        self._all.append(piece)
        if self._open_articles:
            self._in_articles.append(piece)
        if self._open_mains:
            self._in_main.append(piece)


def _marks(attributes: Attributes) -> set[str]:
    names = ("class", "id", "role", "epub:type")
    return set(" ".join(attributes.get(name, "") for name in names).lower().split()) if attributes else set()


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
