"""The formats of OCR. A file that no METS names is one document, of one page or of many."""

from collections.abc import Iterator

from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.parts import joined_pages
from wsc_spark.corpus.ingest.readers import abbyy, hocr, page_xml, xml
from wsc_spark.corpus.ingest.readers.alto import AltoPage
from wsc_spark.corpus.ingest.readers.page import Page
from wsc_spark.corpus.ingest.records import Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

PAGE_ROOTS = ("alto", page_xml.ROOT, xml.ABBYY)


def record(file: File, settings: IngestSettings) -> Record:
    texts, length, digest = [], 0, None
    for page in _pages(file, settings):
        texts.append(page.text(settings))
        digest = page.digest if len(texts) == 1 else None
        if (length := length + len(texts[-1])) > settings.max_characters:
            raise Unreadable(too_long(settings))
    return Record(None, {"text": joined_pages(texts)}, pages=(digest,) if digest else (), is_loose_page=len(texts) == 1)


def only_page(file: File, settings: IngestSettings) -> Page:
    """Of a file that METS names."""
    first, *others = list(_pages(file, settings)) or [Page()]
    for other in others:
        first.add_block(other.text(settings).split("\n"))
    return first


def _pages(file: File, settings: IngestSettings) -> Iterator[Page]:
    root = xml.root_name(file.head)
    with file.open() as stream:
        if hocr.is_hocr(file):
            yield from hocr.pages(stream, settings)
        elif root == xml.ABBYY:
            yield from abbyy.pages(stream, settings)
        elif (tree := xml.parse(stream, settings)).tag.lower() == page_xml.ROOT:
            yield page_xml.page(tree)
        elif tree.tag.lower() == "alto":
            yield AltoPage(tree)
        else:
            raise Unreadable(f"it is not ALTO, PAGE, hOCR or ABBYY, but <{tree.tag}>")
