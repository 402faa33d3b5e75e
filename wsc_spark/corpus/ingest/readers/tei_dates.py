"""When a TEI text was written or first printed, which is never when it was digitised or reprinted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from wsc_spark.corpus.ingest.dates.iso import DateError
from wsc_spark.corpus.ingest.dates.written import parse_year
from wsc_spark.corpus.ingest.readers.xml import Element, words

_CITATIONS = ("bibl", "biblfull", "biblstruct", "msdesc", "witness")
# A date within one of these is of a person, a series or a copy's later life.
_OF_SOMETHING_ELSE = frozenset(
    ("author", "editor", "persname", "name", "respstmt", "listperson", "title", "series", "seriesstmt", "note")
) | {"notesstmt", "provenance", "acquisition", "additional", "bindingdesc", "availability"}
_FIRST_EDITION = re.compile(r"first|original|princeps")
_LATER = re.compile(r"digit|electronic|online|e-?book|e-?text|reprint|facsim|access|download|retriev|encod|transcri")
_DIGITISER = re.compile(r"gutenberg|wikisource|archive\.org|internet archive|google|hathi|text archive")
_FIRST_DIGITAL_YEAR = 1971


def source_date(document: Element, header: Element, texts: Sequence[Element]) -> str | None:
    """As it is written. Each kind of evidence counts only if the file has none of those before it."""
    sources = [found for source in header.iterfind("filedesc/sourcedesc") for found in _source_dates(source, "")]
    first_editions = [date for date, label in sources if _FIRST_EDITION.search(label)]
    first_editions += [words(cited) for cited in header.iter("bibl") if _is_first_edition_in_prose(cited)]
    events = document.iterfind("standoff/listevent/event")
    first_editions += [_attributes(event) for event in events if event.get("type") in ("print", "premiere")]
    witnesses = [date for date, label in sources if not _LATER.search(label)]
    witnesses += [_written(date) for date in header.iterfind("profiledesc/creation//date")]
    witnesses += [words(creation) for creation in header.iterfind("profiledesc/creation") if _is_bare_date(creation)]
    witnesses += [_written(date) for text in texts for date in text.iterfind("front//docdate")]
    witnesses += _letter_date(texts)
    kinds = (
        first_editions,
        [_written(date) for date in header.iterfind("profiledesc//correspaction[@type='sent']/date")],
        [_written(date) for date in header.iterfind(".//origdate")],
        [_written(date) for date in header.iterfind("profiledesc//setting/date") if _is_speech(texts)],
        witnesses,
        [date.get("value", "") for text in texts for date in text.iterfind("body/div0/interp[@type='date']")],
    )
    dates = next((dates for kind in kinds if (dates := list(filter(None, kind)))), [])
    # A text is as old as its oldest witness. If that one's date cannot be read, a later one must not stand in.
    return min(dates, key=_latest_year, default=None)


def _source_dates(element: Element, label: str) -> Iterator[tuple[str, str]]:
    """Each date below `element`, with what it and its citation say that they are."""
    if element.tag in (*_CITATIONS, "p") and (own_label := _label(element) or _digitiser(element)):
        label = own_label
    for child in element:
        if child.tag == "date":
            date = _written(child)
            is_too_old_to_be_digital = label == "digital?" and _latest_year(date) < _FIRST_DIGITAL_YEAR
            yield date, f"{'' if is_too_old_to_be_digital else label} {_label(child)}"
        elif child.tag not in _OF_SOMETHING_ELSE:
            yield from _source_dates(child, _label(child) if child.tag == "relateditem" else label)


def _label(element: Element) -> str:
    return " ".join(filter(None, (element.get("type"), element.get("subtype")))).lower()


def _digitiser(citation: Element) -> str:
    links = " ".join(link.get("target", "") for link in citation.iter())
    return "digital?" if _DIGITISER.search(f"{words(citation)} {links}".lower()) else ""


def _written(date: Element) -> str:
    inner = date.find("date")
    text = words(date) if inner is None else _written(inner)
    stated = _attributes(date)
    return text if text and stated.startswith(("after", "before")) else stated or text


def _attributes(element: Element) -> str:
    first = element.get("from") or element.get("notbefore")
    last = element.get("to") or element.get("notafter")
    if exact := element.get("when") or element.get("when-iso") or element.get("value"):
        return exact
    return f"{first} to {last}" if first and last else f"after {first}" if first else f"before {last}" if last else ""


def _is_first_edition_in_prose(citation: Element) -> bool:
    """As in `<bibl type="firstEdition">London: Newby, 1847</bibl>`."""
    return "first" in _label(citation) and citation.find(".//date") is None and bool(_latest_year(words(citation)))


def _letter_date(texts: Sequence[Element]) -> list[str]:
    """That of a text which is one letter. A novel's letters are fiction."""
    datelines = [date for text in texts for date in text.iterfind(".//dateline/date[@when]")]
    divisions = [division for text in texts for division in text.iter("div")]
    return [_written(datelines[0])] if len(datelines) == 1 and len(divisions) <= 1 else []


def _latest_year(date: str) -> int:
    """As nearly as can be told, and 0 if not at all: 1699 for `[16--]`."""
    with suppress(DateError):
        return parse_year(date)
    return max((int(digits.ljust(4, "9")) for digits in re.findall(r"(?<!\d)(?:1\d|20)\d{0,2}", date)), default=0)


def _is_bare_date(creation: Element) -> bool:
    """`creation` may be prose about anything, so only a short one is read."""
    return not len(creation) and len(words(creation).split()) <= 4 and bool(_latest_year(words(creation)))


def _is_speech(texts: Sequence[Element]) -> bool:
    """A transcript's setting is when it was spoken. A play's is fiction."""
    return any(text.find(".//u") is not None for text in texts)
