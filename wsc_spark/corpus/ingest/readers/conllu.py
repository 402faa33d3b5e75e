"""CoNLL-U and CoNLL-U Plus. A document starts at `# newdoc`, or where the sentences' date changes.

Only the words are wanted. The conllu package parses every column, which takes as long as tagging them anew.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from wsc_spark.corpus.ingest.decoding import lines
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers.annotated import Document, inherited, stated_date
from wsc_spark.corpus.ingest.readers.vertical import joined_tokens
from wsc_spark.corpus.ingest.records import Columns, Problem, Record, Unreadable, too_long
from wsc_spark.settings import IngestSettings

_SUFFIXES = (".conllu", ".conllup")
_OPENING = re.compile(rb"\s*(?:#.*\n)*?# ?(?:newdoc|sent_id|global\.columns)\b.*\n(?:#.*\n)*1(?:-\d+)?\t")
_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_OF_THE_SENTENCE = re.compile(
    r"sent_id|parallel_id|text(?:_\w+)?|translit|newpar.*|newdoc|global\..*|s_\w+|speaker|addressee"
)
_TOKEN_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


def recognises(file: File) -> bool:
    return file.name.lower().endswith(_SUFFIXES) or bool(_OPENING.match(file.start))


def records(stream: Any, columns: Columns, settings: IngestSettings) -> Iterator[Record | Problem]:
    document, is_first = Document(1, {}, settings), True
    names: tuple[str, ...] = _COLUMNS
    for sentence in _sentences(stream, settings):
        names = tuple(sentence.comments.get("global.columns", "").split()) or names
        described = sentence.described()
        is_new = "newdoc" in sentence.comments or "newdoc id" in sentence.comments
        is_redated = stated_date(described, columns) not in (None, stated_date(document.described, columns))
        if (is_new or is_redated) and document.pieces:
            yield document.record("".join(document.pieces), columns, is_whole_file=False)
            kept = {} if is_new else inherited(document.described, described, columns)
            document, is_first = Document(sentence.line, kept, settings), False
        if not document.pieces:
            document.described |= described
        if sentence.tokens:
            starts_paragraph = any(name.startswith("newpar") for name in sentence.comments)
            document.add(
                ("\n\n" if starts_paragraph else " ") + (sentence.comments.get("text") or sentence.text(names))
            )
    yield document.record("".join(document.pieces), columns, is_whole_file=is_first)


@dataclass
class _Sentence:
    line: int
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[tuple[int, str]] = field(default_factory=list)  # each line, with its number

    def described(self) -> dict[str, str]:
        """What its comments say of the document."""
        kept = ((name, value) for name, value in self.comments.items() if not _OF_THE_SENTENCE.fullmatch(name))
        return {re.sub(r"^(?:meta::|newdoc )", "", name): value for name, value in kept}

    def text(self, names: tuple[str, ...]) -> str:
        """*Don't* is given for the words 3-4, and then each of those. An id such as 5.1 is of an unspoken word."""
        pieces, covered = [], 0
        for number, line in self.tokens:
            cells = dict(zip(names, line.split("\t") if "\t" in line else line.split(), strict=False))
            if "FORM" not in cells or not (token := _TOKEN_ID.fullmatch(cells.get("ID", str(number)))):
                raise Unreadable(f"line {number} is not CoNLL-U: a word's line has its number, a tab and its form")
            if token[2] != "." and int(token[1][:9]) > covered:
                pieces += [cells["FORM"], "" if "SpaceAfter=No" in cells.get("MISC", "") else " "]
                covered = int((token[3] or "0")[:9])
        return joined_tokens("".join(pieces).strip())


def _sentences(stream: Any, settings: IngestSettings) -> Iterator[_Sentence]:
    for is_filled, block in groupby(enumerate(lines(stream, settings), 1), lambda line: not line[1].isspace()):
        sentence = None
        for number, line in block if is_filled else ():
            if sentence and sentence.tokens and line.startswith("#"):  # files that were joined with no blank line
                yield sentence
                sentence = None
            sentence = sentence or _Sentence(number)
            if line.startswith("#"):
                name, value, *_ = *re.split(r"=|: ", line[1:], maxsplit=1), ""
                sentence.comments[name.strip()] = value.strip()
            else:
                sentence.tokens.append((number, line.rstrip("\n")))
            if number - sentence.line > settings.max_characters / 2:
                raise Unreadable(too_long(settings))
        if sentence:
            yield sentence
