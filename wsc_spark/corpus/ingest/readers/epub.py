"""An EPUB 2 or 3: the chapters of its spine, as one document."""

import posixpath
import zipfile
from typing import Any
from urllib.parse import unquote

from wsc_spark.corpus.ingest.files import File, open_package
from wsc_spark.corpus.ingest.readers import xml
from wsc_spark.corpus.ingest.readers.web_page import WebPage
from wsc_spark.corpus.ingest.records import Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

_FIELDS = {"author": [".//creator"], "publisher": [".//publisher"]}
_ENCRYPTION = "META-INF/encryption.xml"


def is_epub(file: File) -> bool:
    return file.name.lower().endswith(".epub") or b"application/epub+zip" in file.head[:100]


def record(file: File, settings: IngestSettings) -> Record:
    with file.open() as stream:
        book = _Book(open_package(stream, settings), settings)
        chapters, length = [], 0
        for path in book.chapters():
            with book.open(path) as chapter:
                chapters.append(WebPage(chapter, settings).text)
            if (length := length + len(chapters[-1])) > settings.max_characters:
                raise Unreadable(too_long(settings))
    values = {"text": "\n\n".join(filter(None, chapters)), "title": xml.first_words(book.package, [".//title"])}
    dates = {_event(date): xml.words(date) for date in reversed(list(book.package.iter("date")))}
    described: dict[str, Any] = {"fields": xml.fields_at(book.package, _FIELDS)}
    if original := dates.get("original-publication"):
        described["date"] = original
    edition_date = dates.get("publication") or dates.get("")
    return Record(None, values | described, edition_date=edition_date, may_have_html=False)


class _Book:
    def __init__(self, parts: zipfile.ZipFile, settings: IngestSettings) -> None:
        self._parts, self._settings = parts, settings
        # A book that was zipped by hand has its folder's name before each path.
        container = next((name for name in parts.namelist() if name.endswith("META-INF/container.xml")), None)
        root = self._xml(container).find(".//rootfile") if container else None
        if not container or root is None:
            raise Unreadable("it is no EPUB: it has no META-INF/container.xml that names a package")
        self._top = container.removesuffix("META-INF/container.xml")
        self._package_path = _resolve(self._top, root.get("full-path", ""))
        self.package = self._xml(self._package_path)

    def chapters(self) -> list[str]:
        """Their paths. The table of contents is none."""
        items = {item.get("id"): item for item in self.package.iter("item")}
        names = [reference.get("idref") for reference in self.package.iter("itemref")]
        if missing := [name for name in names if name not in items]:
            raise Unreadable(f"its spine names {missing[0]}, which its manifest lacks")
        texts = (items[name] for name in names if not items[name].get("media-type", "").startswith("image/"))
        links = (item.get("href", "") for item in texts if "nav" not in item.get("properties", "").split())
        paths = list(dict.fromkeys(_resolve(posixpath.dirname(self._package_path), link) for link in links))
        if self._encrypted().intersection(paths):
            raise Unreadable("its chapters are encrypted (DRM)")
        return paths

    def open(self, path: str) -> Any:
        try:
            return self._parts.open(path)
        except KeyError:
            raise Unreadable(f"it lacks its own part {path}") from None

    def _encrypted(self) -> set[str]:
        """Fonts often are, in a book that anyone can read."""
        if self._top + _ENCRYPTION not in self._parts.namelist():
            return set()
        references = self._xml(self._top + _ENCRYPTION).iter("CipherReference")
        return {_resolve(self._top, reference.get("URI", "")) for reference in references}

    def _xml(self, path: str) -> xml.Element:
        with self.open(path) as part:
            return xml.parse(part, self._settings)


def _resolve(folder: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(folder, unquote(link.partition("#")[0])))


def _event(date: xml.Element) -> str:
    """What it is the date of, in EPUB 2."""
    return next((value.lower() for name, value in date.items() if name.endswith("event")), "")
