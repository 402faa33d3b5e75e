"""The text files that Nexis, Factiva and ProQuest give for a search: many articles, each with its own date."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from wsc_spark.ingest.dates.imprints import month_number
from wsc_spark.ingest.dates.iso import DateError
from wsc_spark.ingest.dates.written import parse_year
from wsc_spark.ingest.records import Record

Values = dict[str, str | None]

_NUMBERED = re.compile(
    r"^[ \t]*(?:\d+ of \d+ DOCUMENTS?|(?:Document|Dokument) \d+ (?:of|von|de) \d+)[ \t]*$", re.MULTILINE
)
_END_OF_DOCUMENT = re.compile(r"^[ \t]*End of Document[ \t]*$", re.MULTILINE)
_FACTIVA_NUMBER = re.compile(r"^Document [A-Za-z\d]{20,30}[ \t]*$", re.MULTILINE)
_PROQUEST_RULE = re.compile(r"^_{20,}[ \t]*$", re.MULTILINE)

_NEXIS_HEAD = re.compile(r"(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|HEADLINE):", re.IGNORECASE)
_NEXIS_FOOT = re.compile(
    r"^(?:LOAD-DATE|Load-Date|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|GRAPHIC|URL):"
    r"|^(?:Classification|Graphic)[ \t]*$|^[ \t]{8,}Copyright\b",
    re.MULTILINE,
)
_RIGHTS = re.compile(r"\s*(?:©|\(c\)|copyright\b)|.*all rights reserved", re.IGNORECASE)
_FACTIVA_LENGTH = re.compile(r"^\s*(?:WC\s+)?[\d,]+ words\s*$", re.MULTILINE)
_PROQUEST_FIELD = re.compile(r"^([A-Z][\w/ ]{2,35}): ?", re.MULTILINE)
_PROQUEST_AFTER_TEXT = re.compile(
    r"^(?:Subjects?|Title|Location|People|Company ?/ ?organization|Business indexing term|Identifier ?/ ?keyword"
    r"|Publication (?:title|date|year)|Credit|Copyright|Links|ProQuest document ID): ",
    re.MULTILINE,
)
_HEAD_LINES = 15


def articles(text: str) -> list[Record]:
    """None at all, if the text is no such download."""
    parts: Sequence[str] = ()
    read: Callable[[str], Values] = _nexis
    if "ProQuest document ID:" in text or ("\nPublication date:" in text and "\nFull text:" in text):
        parts, read = [part for part in _PROQUEST_RULE.split(text) if _is_proquest_article(part)], _proquest
    elif ("DOCUMENT" in text or "ument " in text) and _NUMBERED.search(text):
        parts = _NUMBERED.split(text)[1:]  # before the first is the search that was made
    elif "End of Document" in text and _END_OF_DOCUMENT.search(text):
        parts = _END_OF_DOCUMENT.split(text)
    elif "\nDocument " in text and _FACTIVA_NUMBER.search(text) and _FACTIVA_LENGTH.search(text):
        parts, read = _FACTIVA_NUMBER.split(text)[:-1], _factiva  # after the last is the search
    found = [read(part) for part in parts if part.strip()]
    if len(found) == 1 and not found[0]["date"]:  # such as a letter that closes with "End of Document"
        return []
    return [Record(f"article {number}", values, may_use_path=False) for number, values in enumerate(found, 1)]


def _nexis(article: str) -> Values:
    """The paper, the date, the headline and some fields; then the text; then more fields."""
    head, *body = re.split(r"^[ \t]*(?:Body|BODY:)[ \t]*$", article, maxsplit=1, flags=re.MULTILINE)
    paragraphs = [paragraph for paragraph in re.split(r"\n[ \t]*\n", head) if paragraph.strip()]
    lines = _lines(head)
    date_line = _date_line(lines[:_HEAD_LINES])
    if not body:
        fields = [number for number, own in enumerate(paragraphs[:_HEAD_LINES]) if _NEXIS_HEAD.match(own.strip())]
        dated = [number for number, own in enumerate(paragraphs) if date_line is not None and lines[date_line] in own]
        body = paragraphs[max([*fields, *dated[:1]], default=-1) + 1 :]
    values: Values = {"text": _NEXIS_FOOT.split("\n\n".join(body), maxsplit=1)[0], "date": None}
    if date_line is not None:
        # The older layout has its headline below the date, and the newer above the paper's name.
        below = [
            own.strip() for own in paragraphs if not own.lstrip("\n").startswith(" ") and lines[date_line] not in own
        ]
        title = lines[date_line - 2] if date_line > 1 else next(iter(below), "")
        values["title"] = None if _NEXIS_HEAD.match(title) or title in str(values["text"]) else " ".join(title.split())
        values |= {"date": _date_in(lines[date_line]), "newspaper": lines[date_line - 1] if date_line else None}
    return values


def _factiva(article: str) -> Values:
    """The headline, the length, the date, the paper, codes and rights; then the text."""
    lines = _lines(article)
    date_line = _date_line(lines[:_HEAD_LINES])
    if date_line is None:
        return {"text": article, "date": None}
    head = lines[: date_line + _HEAD_LINES]
    last = next((line for line in head[date_line:] if _RIGHTS.match(line)), None)
    last = last or next((line for line in head[date_line:] if line.endswith("English")), lines[date_line])
    newspaper = next((line for line in head[date_line + 1 :] if not re.search(r"\d:\d\d", line)), None)
    text = article[article.index(last, article.index(lines[date_line])) + len(last) :]
    return {"text": text, "date": _date_in(lines[date_line]), "title": lines[0], "newspaper": newspaper}


def _is_proquest_article(part: str) -> bool:
    return "\nPublication " in part or "\nFull text:" in part or "ProQuest document ID:" in part


def _proquest(article: str) -> Values:
    """Labelled fields, of which `Full text` is one."""
    before, _, rest = article.partition("\nFull text:")
    text = _PROQUEST_AFTER_TEXT.split(rest, maxsplit=1)[0]
    _, *labelled = _PROQUEST_FIELD.split(f"{before}\n{rest[len(text) :]}")
    fields = {
        label: value.strip().partition("\n")[0] for label, value in zip(labelled[::2], labelled[1::2], strict=True)
    }
    return {
        "text": "" if text.strip().rstrip(".") == "Not available" else text,
        "date": fields.get("Publication date") or fields.get("Publication year"),
        "id": fields.get("ProQuest document ID"),
        "title": fields.get("Title"),
        "newspaper": fields.get("Publication title"),
    }


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _date_line(lines: Sequence[str]) -> int | None:
    """The first line that opens with a date. A headline may hold one, and the day of loading has a label."""
    for number, line in enumerate(lines):
        words = re.findall(r"\w+", _date_in(line).lower())
        if all(word[0].isdigit() or month_number(word) or word.endswith("day") for word in words):
            with suppress(DateError):
                parse_year(_date_in(line))
                if len(words) > 1:
                    return number
    return None


def _date_in(line: str) -> str:
    """Without Factiva's label, and without the weekday, time and edition that follow the year."""
    match = re.match(r"(?:PD\s+)?(\d{4}-\d\d-\d\d|.*?\d{4}(?!\d)|.*)", line)
    return match[1] if match else line
