"""A text file is one document, dated by its path."""

import re
from typing import Any

from wsc_spark.ingest.records import Record, Unreadable, decoded, wrong_encoding
from wsc_spark.settings import IngestSettings

SUFFIXES = (".txt", ".text")
_COHA = re.compile(r"(?:^|/)(fic|mag|news|nf|acad|tvm)_(\d{4})_\d+\.txt$", re.IGNORECASE)  # the id may look like a year
_NEWSPAPER = re.compile(r"([a-z]{0,2}\d{7,10})/\d{4}/(?:\d\d/\d\d/ed-|\d{4}/)")  # Chronicling America, alto2txt


def record(stream: Any, name: str, settings: IngestSettings) -> Record:
    text = decoded(stream, settings).read(settings.max_characters + 1)
    if text.rstrip("\0").count("\0") > len(text) / 10:  # UTF-16 or binary data can be valid UTF-8
        raise Unreadable(wrong_encoding(settings))
    if coha := _COHA.search(name):
        return Record(
            None, {"text": re.sub(r"\A\s*(@@|##)\d+", "", text), "date": coha[2], "category": coha[1].lower()}
        )
    return Record(None, {"text": text, "newspaper": found[1] if (found := _NEWSPAPER.search(name)) else None})
