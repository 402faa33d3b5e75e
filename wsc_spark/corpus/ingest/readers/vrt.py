"""The vertical text of Corpus Workbench, Korp and Sketch Engine: a word on each line, among lines of tags.

It looks like XML and need not be: it may have no root, and its tags may cross.
"""

import html
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from wsc_spark.corpus.ingest.decoding import lines
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers.annotated import Document, stated_date
from wsc_spark.corpus.ingest.readers.vertical import are_numbers, joined_tokens
from wsc_spark.corpus.ingest.records import Columns, Problem, Record, Unreadable
from wsc_spark.settings import IngestSettings

_SUFFIXES = (".vrt", ".vert")
_TAG = re.compile(r"<(/?)([A-Za-z_][\w:.-]*)(\s.*?)?(/?)>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_COLUMN_NAMES = re.compile(r"<!--\s*#vrt positional-attributes:(.*)-->")
_TOKEN_LINE = re.compile(rb"[^\s<]+\t[^<]+")
_DECLARATION = re.compile(r"<[!?].*>")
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
    """A document has the attributes of the tags around it too, such as its issue's date."""
    around: dict[str, dict[str, str]] = {}  # the open tags that describe documents, the outermost first
    remaining = map(str.strip, lines(stream, settings))
    first_lines = list(islice(remaining, _SAMPLE_LINES))
    document, space, word_column = None, " ", _word_column(first_lines)
    for number, line in enumerate(chain(first_lines, remaining), 1):
        tag = _TAG.fullmatch(line) if line.startswith("<") else None
        if not tag and line and not _DECLARATION.fullmatch(line):
            document = document or Document(number, _merged(around), settings)
            document.add(space + _cell(line, word_column, number))
            space = " "
        elif tag:
            name, closes, is_empty = tag[2].lower(), bool(tag[1]), bool(tag[4])
            attributes = {} if closes or name in ("s", "g", "sentence") else _attributes(tag[3] or "")
            # Within a text, a <date year="1850"> marks words that name a year.
            is_outside = not any(open_name in _DOCUMENTS for open_name in around)
            describes = name in _DOCUMENTS or (is_outside and stated_date(attributes, columns))
            if name in around or (describes and not closes and not is_empty):
                yield from filter(None, [document])
                document = None
                around.pop(name, None)
                around |= {} if closes else {name: attributes}
            elif document and name in _PARAGRAPHS:
                document.add("\n")
            space = "" if name == "g" else space
    yield from filter(None, [document])


def _word_column(first_lines: list[str]) -> int:
    """Korp names the columns. Elsewhere the word comes first, or after its numbers."""
    names = next((listed[1].split() for line in first_lines if (listed := _COLUMN_NAMES.match(line))), [])
    if "word" in names:
        return names.index("word")
    rows = [line.split("\t") for line in first_lines if line and not line.startswith("<")]
    return next((index for index, cells in enumerate(zip(*rows, strict=False)) if not are_numbers(cells)), 0)


def _cell(line: str, column: int, number: int) -> str:
    cells = line.split("\t", column + 1)
    if len(cells) <= column:
        raise Unreadable(f"line {number} has no column for the word")
    return cells[column]


def _attributes(text: str) -> dict[str, str]:
    return {name: html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(text)}


def _merged(around: dict[str, dict[str, str]]) -> dict[str, str]:
    """An inner tag's values win. Only the innermost's id is the document's own."""
    *outer, own = list(around.values()) or [{}]
    inherited = {name: value for attributes in outer for name, value in attributes.items() if name.lower() != "id"}
    return inherited | own
