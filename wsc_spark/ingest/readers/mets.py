"""METS: an issue's date, the ALTO files of its pages, and which of their words make up each article."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from wsc_spark.ingest.readers.alto import Page, text_of
from wsc_spark.ingest.readers.xml import Element, first_words
from wsc_spark.ingest.records import Problem, Record

_ARTICLES = frozenset(("article", "advert", "advertisement", "illustration", "death_notice", "obituary"))


@dataclass(frozen=True)
class Article:
    id: str
    title: str | None
    category: str
    areas: list[tuple[str, str, str]]  # a page's path, and the IDs of its first and last element


class Issue:
    def __init__(self, root: Element, path: str) -> None:
        """`path` is the METS file's own, from which its links lead."""
        self.path = path
        self.is_film = "microfilmreel" in root.get("TYPE", "").lower()
        self._date = first_words(root, (".//dateIssued[@keyDate='yes']", ".//dateIssued"))
        host = (".//relatedItem[@type='host']//title", ".//relatedItem[@type='host']/identifier")
        self._newspaper = first_words(root, host) or root.get("LABEL")
        self._edition = first_words(root, [".//detail[@type='edition']/number"])
        links = {file.get("ID"): _href(link) for file in root.iter("file") for link in file.iter("FLocat")}
        self.files = {name: self._resolved(link) for name, link in links.items()}
        self.pages = list(
            dict.fromkeys(path for path in self.files.values() if path.lower().endswith((".xml", ".alto")))
        )
        self._articles = list(self._find_articles(root))

    def records(self, pages: Mapping[str, Page | str]) -> Iterator[Record | Problem]:
        """The articles, then what is left of each page. A page that could not be read is given as the reason."""
        readable = {path: page for path in self.pages if isinstance(page := pages.get(path), Page)}
        for path in self.pages:
            if path not in readable:
                yield Problem(
                    f"page {posixpath.basename(path)}", str(pages.get(path, "METS names it, but it is missing"))
                )
        left = {path: dict.fromkeys(range(len(page.words))) for path, page in readable.items()}
        for article in self._articles:
            words = []
            for path, first, last in article.areas:
                if (page := readable.get(path)) and first in page.spans and last in page.spans:
                    span = [at for at in range(page.spans[first].start, page.spans[last].stop) if at in left[path]]
                    words += [page.words[at] for at in span]
                    for at in span:
                        del left[path][at]
            if words:
                yield self._record(article.id, text_of(words), article.title, article.category)
        for number, path in enumerate(self.pages, 1):
            if path in readable and (left[path] or not readable[path].words):
                yield self._record(f"page {number}", text_of(readable[path].words[at] for at in left[path]))

    def _record(self, place: str, text: str, title: str | None = None, category: str | None = None) -> Record:
        values = {"date": self._date, "text": text, "title": title, "newspaper": self._newspaper, "category": category}
        if self._date and self._newspaper:  # an id that is the same wherever the issue lies
            values["id"] = "/".join(filter(None, (self._newspaper, self._date, self._edition, place)))
        return Record(place, values)

    def _resolved(self, link: str) -> str:
        relative = unquote(link).removeprefix("file://").removeprefix("file:").replace("\\", "/").lstrip("/")
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))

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
                    (self.files.get(area.get("FILEID"), ""), first, area.get("END") or first)
                    for holder in (div, *linked.get(name, ()))
                    for area in holder.iter("area")
                    if (first := area.get("BEGIN"))
                ]
                yield Article(name, div.get("LABEL") or titles.get(div.get("DMDID")), kind, areas)


def _href(link: Element) -> str:
    """XLink's namespace is spelled in more than one way."""
    return next((value for name, value in link.items() if name.endswith("href")), "")
