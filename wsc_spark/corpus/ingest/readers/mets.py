"""METS: an issue's date, the files of its pages, and which of their words make up each article."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import unquote

from wsc_spark.corpus.ingest.readers.mods import issue_date
from wsc_spark.corpus.ingest.readers.page import Page, text_of
from wsc_spark.corpus.ingest.readers.xml import Element, fields_at, first_words
from wsc_spark.corpus.ingest.records import Problem, Record
from wsc_spark.settings import IngestSettings

_ARTICLES = frozenset(("article", "advert", "advertisement", "illustration", "death_notice", "obituary"))
_FIELDS = {name: [f".//detail[@type='{name}']/number"] for name in ("volume", "issue", "edition")}


class Area(NamedTuple):
    page: str  # its path
    first: str  # the IDs of its first and last element
    last: str


@dataclass(frozen=True)
class Article:
    id: str
    title: str | None
    category: str
    areas: list[Area]


class Issue:
    def __init__(self, root: Element, address: str) -> None:
        """`address` is the METS file's own, from which its links lead."""
        self.address, self.path = address, posixpath.normpath(address)
        self.is_film = "microfilmreel" in root.get("TYPE", "").lower()
        self.date = issue_date(root)
        self.title = first_words(root, [".//titleInfo/title"]) or root.get("LABEL")
        host = (".//relatedItem[@type='host']//title", ".//relatedItem[@type='host']/identifier")
        self._newspaper = first_words(root, host) or root.get("LABEL")
        self._number = first_words(root, [".//trpDocMetadata/docId"])  # Transkribus names a folder for it
        self._fields = fields_at(root, _FIELDS)
        links = {file.get("ID"): _href(link) for file in root.iter("file") for link in file.iter("FLocat")}
        self.files = {name: self._resolve_link(link) for name, link in links.items()}
        self.pages = list(
            dict.fromkeys(path for path in self.files.values() if path.lower().endswith((".xml", ".alto")))
        )
        self._versions = list(self._find_versions(root))
        self._articles = list(self._find_articles(root))

    def records(self, pages: Mapping[str, Page | str], settings: IngestSettings) -> Iterator[Record | Problem]:
        """The articles, then what is left of each page. A page that could not be read is given as the reason."""
        readable = {path: page for path in self.pages if isinstance(page := pages.get(path), Page)}
        spare = self._spare_versions(readable)
        readable = {path: page for path, page in readable.items() if path not in spare}
        numbers = {path: number for number, path in enumerate((path for path in self.pages if path not in spare), 1)}
        for path in numbers:
            if path not in readable:
                reason = str(pages.get(path, "METS names it, but it is missing"))
                yield Problem(f"page {posixpath.basename(path)}", reason)
        digests = tuple(filter(None, (page.digest for page in readable.values())))
        unclaimed = {path: set(range(len(page.words))) for path, page in readable.items()}
        lacking: list[tuple[Article, Area]] = []
        for article in self._articles:
            words = []
            for area in article.areas:
                page = readable.get(area.page)
                if page and area.first in page.spans and area.last in page.spans:
                    span = range(page.spans[area.first].start, page.spans[area.last].stop)
                    words += [page.words[at] for at in span if at in unclaimed[area.page]]
                    unclaimed[area.page].difference_update(span)
                elif page or area.page not in self.pages:  # a page that cannot be read is reported above
                    lacking.append((article, area))
            if words:
                values = {"text": text_of(words), "title": article.title, "category": article.category}
                page_number = next(numbers[area.page] for area in article.areas if area.page in readable)
                yield Record(article.id, self._details(article.id, page_number) | values, pages=digests)
        rest = {path: page.body(sorted(unclaimed[path]), settings) for path, page in readable.items()}
        for article, area in lacking:
            yield _missing_area_problem(article, area, page_has_other_words=bool(rest.get(area.page)))
        for path, number in numbers.items():
            if path in readable and (rest[path] or not readable[path].words):
                place = f"page {number}"
                values = self._details(place, number) | {"text": text_of(rest[path])}
                yield Record(place, values, pages=digests, catalogue_number=self._number)

    def _spare_versions(self, readable: Mapping[str, Page]) -> set[str]:
        """Transkribus and OCR-D give a page in several formats, or after each step. The last with words is read."""
        in_articles = {area.page for article in self._articles for area in article.areas}
        spare: set[str] = set()
        for versions in self._versions:
            with_words = [path for path in self.pages if path in versions and path in readable and readable[path].words]
            kept = versions & in_articles or set(with_words[-1:])
            spare |= versions - kept if kept else set()
        return spare

    def _details(self, place: str, page: int) -> dict[str, Any]:
        details = {"date": self.date, "newspaper": self._newspaper, "fields": self._fields | {"page": page}}
        if self.date and self._newspaper:  # an id that is the same wherever the issue lies
            details["id"] = "/".join(filter(None, (self._newspaper, self.date, self._fields.get("edition"), place)))
        return details

    def _resolve_link(self, link: str) -> str:
        relative = unquote(link).removeprefix("file://").removeprefix("file:").replace("\\", "/").lstrip("/")
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))

    def _find_versions(self, root: Element) -> Iterator[set[str]]:
        """The files of each page that has several."""
        for div in root.iter("div"):
            if div.get("TYPE", "").lower() in ("page", "single_page"):
                names = (pointer.get("FILEID") for file in div.iterfind("fptr") for pointer in file.iter())
                if len(paths := {self.files.get(name, "") for name in names}.intersection(self.pages)) > 1:
                    yield paths

    def _find_articles(self, root: Element) -> Iterator[Article]:
        """An article holds its areas itself, or is linked to page areas that do."""
        divisions = {div.get("ID"): div for div in root.iter("div")}
        titles = {section.get("ID"): first_words(section, [".//title"]) for section in root.iter("dmdSec")}
        linked: dict[str, list[Element]] = {}
        for group in root.iter("smLinkGrp"):
            if names := [_href(link).lstrip("#") for link in group.iter("smLocatorLink")]:
                linked[names[0]] = [divisions[name] for name in names[1:] if name in divisions]
        for name, div in divisions.items():
            if name and (kind := div.get("TYPE", "").lower()) in _ARTICLES:
                areas = [
                    Area(self.files.get(area.get("FILEID"), ""), first, area.get("END") or first)
                    for holder in (div, *linked.get(name, ()))
                    for area in holder.iter("area")
                    if (first := area.get("BEGIN")) and area.get("BETYPE", "IDREF") == "IDREF"
                ]
                yield Article(name, div.get("LABEL") or titles.get(div.get("DMDID")), kind, areas)


def _missing_area_problem(article: Article, area: Area, page_has_other_words: bool) -> Problem:
    """The text is lost, unless it is only numbered otherwise, and so is read with the rest of its page."""
    elements = " to ".join(dict.fromkeys((area.first, area.last)))
    page = posixpath.basename(area.page) or "a file that METS does not list"
    reason = "METS names a part that its ALTO page lacks"
    if page_has_other_words:
        reason += "; the page's unassigned words are read as one document"
    return Problem(f"{article.id}, {elements} in {page}", reason, bad=not page_has_other_words)


def _href(link: Element) -> str:
    """XLink's namespace is spelled in more than one way."""
    return next((value for name, value in link.items() if name.endswith("href")), "")
