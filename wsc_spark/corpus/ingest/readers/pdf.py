"""A PDF's text layer, by PDFium. The dates in a PDF are the file's, and are not read."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.parts import joined_pages
from wsc_spark.corpus.ingest.records import NoDocuments, Problem, Record, Unreadable, larger_than_limit, too_long
from wsc_spark.settings import IngestSettings

_STAMP_WORDS = 60  # a library's stamp on a scan has no more
_DIVIDED = re.compile("[\x02\ufffe]")  # PDFium puts one of these for a hyphen and the line end after it
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_REMEDY = "Give it one by OCR, as with ocrmypdf"


def is_pdf(file: File) -> bool:
    return file.head.startswith(b"%PDF") or file.name.lower().endswith(".pdf")


def records(file: File, settings: IngestSettings) -> Iterator[Record | Problem]:
    if b"%PDF" not in file.head[:1024]:  # a failed download leaves a web page
        raise Unreadable("it is no PDF, whatever its name" if file.head else "the file is empty")
    texts, scans, length = list[str](), 0, 0
    for text, is_scan in _pages(file, settings):
        texts.append(text)
        scans += is_scan
        if (length := length + len(text)) > settings.max_characters:
            raise Unreadable(too_long(settings))
    if scans == len(texts) or not any(map(str.strip, texts)):  # letters may also be drawn as outlines
        raise NoDocuments(f"it is a scanned PDF with no text layer. {_REMEDY}")
    if scans > len(texts) / 2:
        raise NoDocuments(f"it is a scanned PDF, and {scans} of its {len(texts)} pages have no text layer. {_REMEDY}")
    text = joined_pages(texts)
    if len(_NO_CHARACTER.findall(text)) > len(text) / 5:
        raise Unreadable("its fonts do not say which letters they draw. Give it a new text layer by OCR")
    yield Record(None, {"text": text})
    if scans:
        yield Problem(None, f"{scans} of its {len(texts)} pages are images with no text", bad=False, rows=0)


def _pages(file: File, settings: IngestSettings) -> Iterator[tuple[str, bool]]:
    """Each page's text, and whether it is only a picture of a page."""
    import pypdfium2  # slow to load

    with file.open() as stream:
        content = bytearray()
        while piece := stream.read(1 << 24):
            content += piece
            if len(content) > settings.max_file_bytes:
                raise Unreadable(f"it is {larger_than_limit(settings)}")
    try:
        with closing(pypdfium2.PdfDocument(bytes(content))) as document:
            for page in document:
                with closing(page):
                    text = _plain(page.get_textpage().get_text_range())
                    yield text, len(text.split()) <= _STAMP_WORDS and _is_a_picture(page)
    except pypdfium2.PdfiumError as error:
        cause = "it has a password" if "password" in str(error).lower() else "it is a damaged PDF, or was cut short"
        raise Unreadable(cause) from error


def _plain(text: str) -> str:
    text = _DIVIDED.sub("-\n", text.replace("\r\n", "\n"))
    return _LIGATURE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)


def _is_a_picture(page: Any) -> bool:
    """Images cover most of it, and no OCR has put its unseen words over them."""
    from pypdfium2 import raw

    covered = 0.0
    for drawn in page.get_objects():
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = drawn.get_bounds()
            covered += (right - left) * (top - bottom)
        elif raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return False
    return bool(covered > page.get_width() * page.get_height() / 3)
