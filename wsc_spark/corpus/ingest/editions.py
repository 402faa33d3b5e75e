"""One text in several formats, as the Internet Archive, Gutenberg and OCR programs deliver it. Only the best counts."""

import posixpath
import re
from collections.abc import Callable, Iterator

_XML = (".xml", "/mets.xml", "_mets.xml", "-METS.xml")
_TAGGED = (".conllu", ".txt.conllu", ".vrt", ".vert")
_GUTENBERG = ("-0.txt", "-8.txt")  # marks of an encoding, but only after a bare number
_PLAIN = (".txt", ".txt.gz", "_djvu.txt", *_GUTENBERG)
# How the files' names end, the best first: the order is that of how surely each gives the words and their dates.
_ENDINGS = (
    *(*_XML, "_tei.xml"),
    *_TAGGED,
    *_PLAIN,
    *(".hocr", "_hocr.html", "_abbyy.gz", "_abbyy.xml", "_chocr.html.gz", "_hocr_searchtext.txt.gz"),
    *(".html", ".htm", ".xhtml", "-h.htm", "-images.html"),
    *(".epub", "-images.epub", "-images-3.epub"),
    *(".pdf", "_text.pdf", "_bw.pdf", ".djvu"),
)
_OWN_ENDINGS = sorted(set(_ENDINGS) - {*_XML, *_GUTENBERG}, key=len, reverse=True)
_FORMATS = ("xml", "tei", "alto", "page", "conllu", "txt", "text", "plain", "ocr", "hocr", "html", "epub", "pdf")
_FOLDERS = [name + plural for word in _FORMATS for name in (word, word.title(), word.upper()) for plural in ("", "s")]
_FORMAT_FOLDER = re.compile(rf"(?:^|(?<=/))(?:{'|'.join(_FORMATS)}|vrt|abbyy|scan)s?(?=/)", re.IGNORECASE)
# What a browser or Word saves beside a page. Any other file in such a folder may well be a text.
_SAVED_PAGE = re.compile(r"(.+)_files/(?:[^/]+\.(?:html?|thmx|mso|download)|[^/.]+|(?:filelist|color\w+)\.xml)")


def better_editions(path: str, exists: Callable[[str], bool]) -> Iterator[str]:
    """Those beside a file, and those at its place under a folder that is named for another format.

    >>> there = {"pdf/1901/a.epub", "txt", "txt/1901/a.txt", "txt/1902/a.txt"}
    >>> list(better_editions("pdf/1901/a.pdf", there.__contains__))
    ['pdf/1901/a.epub', 'txt/1901/a.txt']
    """
    if saved := _SAVED_PAGE.fullmatch(path):
        yield from filter(exists, (f"{saved[1]}.htm", f"{saved[1]}.html"))
    if not (ending := next((ending for ending in _OWN_ENDINGS if path.lower().endswith(ending)), None)):
        return
    better = (*_XML[:2], *_TAGGED) if ending in _PLAIN else _ENDINGS[: _ENDINGS.index(ending)]
    is_upper_case = path[-3:].isupper()
    # The first part of an ending may as well belong to the name: my_text.pdf is my_text.txt's.
    for stem in dict.fromkeys((path[: -len(ending)], posixpath.splitext(path)[0])):
        endings = [other for other in better if other not in _GUTENBERG or posixpath.basename(stem).isdigit()]
        endings += [other.upper() for other in endings if is_upper_case]
        for place in (stem, *_under_other_formats(stem, exists)):
            yield from (place + other for other in endings if place + other != path and exists(place + other))


def _under_other_formats(stem: str, exists: Callable[[str], bool]) -> Iterator[str]:
    for folder in list(_FORMAT_FOLDER.finditer(stem))[-1:]:
        above, below = stem[: folder.start()], stem[folder.end() :]
        yield from (above + name + below for name in _FOLDERS if name != folder[0] and exists(above + name))
