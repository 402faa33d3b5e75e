"""One text in several formats, as the Internet Archive, Gutenberg and OCR programs deliver it. Only the best counts."""

import posixpath
import re
from collections.abc import Callable, Iterator

_XML = (".xml", "_mets.xml", "-METS.xml")
_PLAIN = (".txt", "_djvu.txt", "-0.txt", "-8.txt")
# How the files' names end, the best first: the order is that of how surely each gives the words and nothing else.
_ENDINGS = (
    *_XML,
    *_PLAIN,
    *(".conllu", ".vrt"),
    *(".hocr", "_hocr.html", "_abbyy.gz", "_abbyy.xml", "_chocr.html.gz", "_hocr_searchtext.txt.gz"),
    *(".html", ".htm", ".xhtml", "-h.htm", "-images.html"),
    *(".epub", "-images.epub", "-images-3.epub"),
    *(".pdf", "_text.pdf", "_bw.pdf", ".djvu"),
)
_LONGEST_FIRST = sorted(_ENDINGS, key=len, reverse=True)
_FORMAT_FOLDERS = ("xml", "tei", "alto", "page", "txt", "text", "texts", "plain", "ocr", "hocr", "html", "epub", "pdf")
_FORMAT_FOLDER = re.compile(rf"(?:^|(?<=/))(?:{'|'.join(_FORMAT_FOLDERS)}|conllu|vrt|abbyy|scan)s?(?=/)", re.IGNORECASE)


def better_editions(path: str, exists: Callable[[str], bool]) -> Iterator[str]:
    """Those beside a file, and those at its place under a folder that is named for another format.

    >>> list(better_editions("pdf/1901/a.pdf", {"pdf/1901/a.epub", "txt", "txt/1901/a.txt", "txt/1902/a.txt"}.__contains__))
    ['pdf/1901/a.epub', 'txt/1901/a.txt']
    """  # noqa: E501
    ending = next((ending for ending in _LONGEST_FIRST if path.lower().endswith(ending.lower())), None)
    if not ending or ending in _XML:
        return
    better = _XML[:1] if ending in _PLAIN else _ENDINGS[: _ENDINGS.index(ending)]
    # The first part of an ending may as well belong to the name: chapter-8.txt is chapter-8.xml's.
    stems = dict.fromkeys((path[: -len(ending)], posixpath.splitext(path)[0]))
    if ending in ("-0.txt", "-8.txt"):
        stems.pop(path[: -len(ending)])
    for stem in stems:
        for place in (stem, *_under_other_formats(stem, exists)):
            yield from (
                place + other for other in better if place + other != path and _is_edition(place, other, exists)
            )


def _is_edition(stem: str, ending: str, exists: Callable[[str], bool]) -> bool:
    """Only after a bare number are -0 and -8 Gutenberg's marks of an encoding."""
    is_a_numbered_part = ending in ("-0.txt", "-8.txt") and not posixpath.basename(stem).isdigit()
    return not is_a_numbered_part and exists(stem + ending)


def _under_other_formats(stem: str, exists: Callable[[str], bool]) -> Iterator[str]:
    for folder in list(_FORMAT_FOLDER.finditer(stem))[-1:]:
        above, below = stem[: folder.start()], stem[folder.end() :]
        names = (name for format in _FORMAT_FOLDERS for name in (format, format.upper()) if name != folder[0])
        yield from (above + name + below for name in names if exists(above + name))
