"""The vertical text of Corpus Workbench, Korp and Sketch Engine: a word on each line, among lines of tags.

It looks like XML and need not be: it may have no root, and its tags may cross.
"""

import html
import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Any

from wsc_spark.corpus.ingest.decoding import lines
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers.annotated import Document, inherited, stated_date
from wsc_spark.corpus.ingest.readers.vertical import joined_tokens
from wsc_spark.corpus.ingest.records import Columns, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings

_SUFFIXES = (".vrt", ".vert")
_TAG = re.compile(r"<(/?)([A-Za-z_][\w:.-]*)(\s.*?)?(/?)>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_COLUMN_NAMES = re.compile(r"<!--\s*#vrt positional-attributes:(.*)-->")
_TOKEN_LINE = re.compile(rb"[^\s<]+\t[^<]+")
_CUT_TAG = re.compile(r"</?[A-Za-z]\w* [^\t]*$")
_BETWEEN_TAGS = re.compile(r"(?<=>)\s*(?=</?[A-Za-z])")
_SENTENCES = ("s", "sentence")
_SAMPLE_LINES = 300
_DOCUMENTS = ("text", "doc", "document", "article")
_PARAGRAPHS = ("p", "paragraph", "head", "u", "sp")


def recognises(file: File) -> bool:
    if file.name.lower().endswith(_SUFFIXES):
        return True
    if not file.start.lstrip().startswith(b"<"):
        return False
    others = [line for line in map(bytes.strip, file.start.splitlines()[:-1]) if line and not line.startswith(b"<")]
    return len(others) >= 3 and sum(bool(_TOKEN_LINE.fullmatch(line)) for line in others) >= 0.9 * len(others)


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    """The last is held back, since a file's only document is known by the file's name alone."""
    held, is_only = None, True
    for document in _documents(stream, columns, settings):
        if held:
            yield _record(held, columns, is_whole_file=False)
        held, is_only = document, not held and is_only
    yield _record(held or Document(1, {}, settings), columns, is_only)


def _record(document: Document, columns: Columns, is_whole_file: bool) -> Record | Problem:
    text = re.sub(r"\s*\n\s*", "\n\n", joined_tokens("".join(document.pieces)))
    return document.record(text, columns, is_whole_file)


def _documents(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Document]:
    remaining = map(str.strip, lines(stream, settings))
    first_lines = list(islice(remaining, _SAMPLE_LINES))
    separator, word_column = _layout(first_lines)
    builder = _Builder(columns, settings)
    for number, line in enumerate(chain(first_lines, remaining), 1):
        if line.startswith("<") and (tags := _tags(line, number)) is not None:
            yield from filter(None, map(builder.finished_by, tags))
        elif line:
            if len(cells := line.split(separator, word_column + 1)) <= word_column:
                raise Unreadable(f"line {number} has no column for the word")
            builder.add_word(cells[word_column], number)
    yield from filter(None, [builder.document])


def _tags(line: str, number: int) -> list[re.Match[str]] | None:
    """None if it is a word after all, such as <3>."""
    if line.startswith(("<!", "<?")):
        return []
    if _CUT_TAG.match(line) and not line.endswith(">"):
        raise Unreadable(f"line {number} has a tag that is not closed, so the file may have been cut short")
    tags = [_TAG.fullmatch(part) for part in _BETWEEN_TAGS.split(line)]
    return list(filter(None, tags)) if all(tags) else None


class _Builder:
    """A document has the attributes of the tags around it too, such as its issue's date."""

    def __init__(self, columns: Columns, settings: IngestSettings) -> None:
        self._columns, self._settings = columns, settings
        self.document: Document | None = None
        self._around: dict[str, dict[str, str]] = {}  # the open tags that describe documents, the outermost first
        self._space, self._is_in_sentence, self._is_in_editors_note = " ", False, False

    def add_word(self, word: str, line: int) -> None:
        if not self._is_in_editors_note:
            self.document = self.document or Document(line, self._described(), self._settings)
            self.document.add(self._space + word)
            self._space = " "

    def finished_by(self, tag: re.Match[str]) -> Document | None:
        name, opens, content = tag[2].lower(), not tag[1] and not tag[4], tag[3] or ""
        holder, _, attribute = name.partition("_")
        if name == "g":  # glue
            self._space = ""
        elif name in _SENTENCES:
            self._is_in_sentence = opens
        elif name == "note" and not self._around:
            self._is_in_editors_note = opens
        elif attribute and holder in _DOCUMENTS:  # Corpus Workbench writes them back as <text_year 1850>
            if opens:
                self._around.setdefault(holder, {})[attribute] = html.unescape(content.strip())
        elif name in self._around or (opens and self._starts_a_document(name, _attributes(content))):
            finished, self.document = self.document, None
            self._around.pop(name, None)
            self._around |= {name: _attributes(content)} if opens else {}
            return finished
        elif self.document and name in _PARAGRAPHS:
            self.document.add("\n")
        return None

    def _starts_a_document(self, name: str, attributes: dict[str, str]) -> bool:
        """A <letter date="1850"> does. A <date year="1850"> only marks words that name a year."""
        marks_words = self._is_in_sentence or name.startswith(("date", "time"))
        return name in _DOCUMENTS or bool(attributes and not marks_words and stated_date(attributes, self._columns))

    def _described(self) -> dict[str, str]:
        described: dict[str, str] = {}
        for own in self._around.values():
            described = inherited(described, own, self._columns) | own
        return described


def _layout(first_lines: list[str]) -> tuple[str, int]:
    """The columns' separator, and the word's column. Korp names that; elsewhere it is the first after any numbers."""
    words = [line for line in first_lines if line and not line.startswith("<")]
    separator = " " if all(" " in line and "\t" not in line for line in words) else "\t"
    names = next((listed[1].split() for line in first_lines if (listed := _COLUMN_NAMES.match(line))), [])
    if "word" in names:
        return separator, names.index("word")
    columns = zip(*(line.split(separator) for line in words), strict=False)
    return separator, next((index for index, cells in enumerate(columns) if not _are_counters(cells)), 0)


def _are_counters(cells: tuple[str, ...]) -> bool:
    """Each is the one before, or the next, or starts anew. A text's own figures are not."""
    numbers = [int(cell[:18]) for cell in cells if cell.isdecimal()]
    return len(numbers) == len(cells) and all(b <= 1 or b - a in (0, 1) for a, b in pairwise(numbers))


def _attributes(text: str) -> dict[str, str]:
    return {name: html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(text)}
