"""A text file is one document."""

from wsc_spark.ingest.readers.base import Problem, Record, decoded, wrong_encoding
from wsc_spark.settings import IngestSettings
from wsc_spark.workspace.location import Location

SUFFIXES = (".txt", ".text")


def record(location: Location, settings: IngestSettings) -> Record | Problem:
    try:
        with location.open() as stream:
            text = decoded(stream, settings).read(settings.max_characters + 1)
    except (UnicodeError, OSError) as error:
        return Problem.of(error, None, settings)
    if text.rstrip("\0").count("\0") > len(text) / 10:  # UTF-16 or binary data can be valid UTF-8
        return Problem(None, wrong_encoding(settings))
    return Record(None, {"text": text})
