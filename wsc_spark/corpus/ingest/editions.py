"""One text in several formats, as the Internet Archive, Gutenberg and OCR programs deliver it. Only the best counts."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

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
_OWN_ENDINGS = (re.escape(ending) for ending in _ENDINGS if ending not in (*_XML, *_GUTENBERG))
_OWN_ENDING = re.compile(rf"(?:{'|'.join(_OWN_ENDINGS)})\Z", re.IGNORECASE | re.ASCII)
_FORMATS = ("xml", "tei", "alto", "page", "conllu", "txt", "text", "plain", "ocr", "hocr", "html", "epub", "pdf")
_FOLDERS = [name + plural for word in _FORMATS for name in (word, word.title(), word.upper()) for plural in ("", "s")]
_FORMAT_FOLDER = re.compile(rf"(?:^|(?<=/))(?:{'|'.join(_FORMATS)}|vrt|abbyy|scan)s?(?=/)", re.IGNORECASE)
# What a browser or Word saves beside a page. Any other file in such a folder may well be a text.
_SAVED_PAGE = re.compile(r"(.+)_files/(?:[^/]+\.(?:html?|thmx|mso|download)|[^/.]+|(?:filelist|color\w+)\.xml)")


class Editions:
    def __init__(self, exists: Callable[[str], bool]) -> None:
        self._exists = exists
        self._other_folders = lru_cache(64)(self._under_other_formats)

    def better_than(self, path: str) -> Iterator[str]:
        """Those beside a file, and those at its place under a folder that is named for another format.

        >>> there = {"pdf/1901/a.epub", "txt", "txt/1901/a.txt", "txt/1902/a.txt"}
        >>> list(Editions(there.__contains__).better_than("pdf/1901/a.pdf"))
        ['pdf/1901/a.epub', 'txt/1901/a.txt']
        """
        if "_files/" in path and (saved := _SAVED_PAGE.fullmatch(path)):
            yield from filter(self._exists, (f"{saved[1]}.htm", f"{saved[1]}.html"))
        above, slash, name = path.rpartition("/")
        if not (found := _OWN_ENDING.search(name)):
            return
        ending, folder = found[0].lower(), above + slash
        better = (*_XML[:2], *_TAGGED) if ending in _PLAIN else _ENDINGS[: _ENDINGS.index(ending)]
        # The first part of an ending may as well belong to the name: my_text.pdf is my_text.txt's.
        for stem in dict.fromkeys((name[: found.start()], name.rpartition(".")[0])):
            endings = [other for other in better if other not in _GUTENBERG or stem.isdigit()]
            endings += [other.upper() for other in endings] if name[-3:].isupper() else []
            others = (place + stem + other for place in (folder, *self._other_folders(folder)) for other in endings)
            yield from (other for other in others if other != path and self._exists(other))

    def _under_other_formats(self, folder: str) -> list[str]:
        """`folder` ends in a slash, as these do."""
        if not (found := list(_FORMAT_FOLDER.finditer(folder))):
            return []
        above, own, below = folder[: found[-1].start()], found[-1][0], folder[found[-1].end() :]
        return [above + name + below for name in _FOLDERS if name != own and self._exists(above + name)]
