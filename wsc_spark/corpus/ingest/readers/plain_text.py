"""A text file: one document, unless it is a news database's download of many."""

import re
from collections.abc import Iterator
from typing import Any

from wsc_spark.corpus.ingest.decoding import open_as_text
from wsc_spark.corpus.ingest.readers import downloads, vertical
from wsc_spark.corpus.ingest.records import Record, Unreadable, too_long, wrong_encoding
from wsc_spark.settings import IngestSettings

SUFFIXES = (".txt", ".text")
_COHA = re.compile(r"(?:^|/)(fic|mag|news|nf|acad|tvm)_(\d{4})_\d+\.txt$", re.IGNORECASE)  # the id may look like a year
_NEWSPAPER = re.compile(r"([a-z]{0,2}\d{7,10})/\d{4}/(?:\d\d/\d\d/ed-|\d{4}/)")  # Chronicling America, alto2txt
_GUTENBERG_NUMBER = re.compile(r"\[e-?(?:book|text) ?#(\d+)\]", re.IGNORECASE)
_TEXT_NUMBER = re.compile(r"^(?:@@|##)\d+\b", re.MULTILINE)  # opens each text of COHA, COCA and their kin
_LINE_ID = re.compile(r"^[^\s\d]\S*\d\t", re.MULTILINE)
_DOCUMENT_TAG = re.compile(r"^<(doc|text|document|article)\b[^<>\n]*>", re.IGNORECASE | re.MULTILINE)


def read_text(stream: Any, settings: IngestSettings) -> str:
    """Up to one character more than a document may have."""
    text = open_as_text(stream, settings).read(settings.max_characters + 1).removeprefix("\ufeff")
    if text.rstrip("\0").count("\0") > len(text) / 10:  # UTF-16 or binary data can be valid UTF-8
        raise Unreadable(wrong_encoding(settings))
    return text


def records(text: str, name: str, settings: IngestSettings) -> Iterator[Record]:
    if len(text) > settings.max_characters:
        raise Unreadable(too_long(settings))
    if text.startswith("{\\rtf"):
        raise Unreadable("it is Rich Text, whatever its name; save it as plain text")
    if articles := downloads.articles(text):
        yield from articles
        return
    tags = _DOCUMENT_TAG.findall(text) if text.lstrip().startswith("<") else []
    if tags and tags.count(tags[0]) > 1:
        raise Unreadable(
            f"it holds several <{tags[0]}> documents; give each a file, or a row of a table, with its date"
        )
    text = vertical.as_prose(text) or _without_line_ids(text)
    if _TEXT_NUMBER.match(text.lstrip()) and len(texts := _TEXT_NUMBER.split(text)[1:]) > 1:
        yield from (Record(f"text {number}", {"text": part}) for number, part in enumerate(texts, 1))
        return
    if coha := _COHA.search(name):
        values = {"text": _TEXT_NUMBER.sub("", text), "date": coha[2], "category": coha[1].lower()}
        yield Record(None, values, edition_of=coha[0].lstrip("/").lower())
        return
    newspaper, ebook = _NEWSPAPER.search(name), _GUTENBERG_NUMBER.search(text, 0, 20_000)
    values = {"text": text, "newspaper": newspaper[1] if newspaper else ""}
    yield Record(None, values, catalogue_number=ebook[1] if ebook else None)


def _without_line_ids(text: str) -> str:
    """ParlaMint's text edition has an id before each speech, and its editors' notes in double brackets."""
    if not _LINE_ID.match(text) or not all(_LINE_ID.match(line) for line in text.split("\n") if line):
        return text
    return re.sub(r" ?\[\[[^\]\n]*\]\]", "", _LINE_ID.sub("\n", text))
