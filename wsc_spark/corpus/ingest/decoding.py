"""Bytes to text, in the encodings that Notepad and Excel save."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import Any, TextIO

from bs4.dammit import EncodingDetector, UnicodeDammit

from wsc_spark.corpus.ingest.records import Unreadable, too_long, wrong_encoding
from wsc_spark.settings import IngestSettings

_SAMPLE_BYTES = 4 << 20
_UNMARKED = ["utf-8", "cp1252"]  # in this order, for a file with no byte-order mark
_MISNAMED = re.compile(r"(iso.?8859.1|latin.?1|(us.)?ascii|windows.1252|utf.*)$")
_UTF8_MARKS = re.compile(rb"\xe2\x80[\x90-\xa6]|\xc3[\xa0-\xbc]|\xc2[\xa0\xa3]")  # quotes, dashes, accents, £


def open_as_text(stream: Any, settings: IngestSettings, is_html: bool = False) -> io.TextIOWrapper:
    sample = bytes(stream.read(_SAMPLE_BYTES))
    if len(sample) < _SAMPLE_BYTES:
        stream = io.BytesIO(sample)
    else:
        stream.seek(0)
        sample = _whole_characters(sample)
    encoding = settings.encoding
    declared = EncodingDetector.find_declared_encoding(sample, is_html=True) if is_html else None
    # Pages that say Latin-1 or ASCII mean Windows-1252, and those that say UTF-16 in plain letters are not.
    expected = _UNMARKED if not declared or _MISNAMED.match(declared) else [_UNMARKED[0], declared, _UNMARKED[1]]
    if encoding == "auto":
        encoding = UnicodeDammit(sample, user_encodings=expected).original_encoding or "utf-8"
    is_a_guess = settings.encoding == "auto" and encoding not in expected
    encoding = codecs.lookup(encoding).name
    # Read as Windows-1252, UTF-8 gives no error: only "â€™" for every apostrophe.
    if not encoding.startswith("utf") and (is_a_guess or _UTF8_MARKS.search(sample)):
        raise Unreadable(wrong_encoding(settings))
    return io.TextIOWrapper(stream, encoding=encoding)


def lines(stream: Any, settings: IngestSettings) -> Iterator[str]:
    return lines_of(open_as_text(stream, settings), settings)


def longest_row(settings: IngestSettings) -> int:
    return 6 * settings.max_characters + 100_000  # JSON may spend six characters on one


def lines_of(text: TextIO, settings: IngestSettings) -> Iterator[str]:
    limit = longest_row(settings)
    while line := text.readline(limit):
        if len(line) == limit:
            raise Unreadable(too_long(settings))
        yield line.removeprefix("\ufeff")  # joined files bring their byte-order marks along


def _whole_characters(sample: bytes) -> bytes:
    """Up to its last plain character, so that it does not end within another."""
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return sample[: sample.rfind(b"\0") // 2 * 2]
    return sample[: sample.rfind(b" ")]
