"""The ingest stage: input files to dated, mended documents."""

import pyarrow as pa

from wsc_spark.engine.stage import Stage
from wsc_spark.engine.workspace.manifest import Manifest, fingerprint
from wsc_spark.engine.workspace.tables import BY_NAME, FLAG, INT, LONG, TEXT, Table

INGEST = Stage(
    name="ingest",
    version=7,
    make=None,  # its years are known only once the files are read, so `update.py` runs it
    settings=("ingest", "select", "ocr"),
    resources=("lexicon", "dictionary"),
    part="year",
    reported={"documents": "document", "words": "word"},
    tables={
        "sources": Table({"source": TEXT, "stamp": TEXT, "years": pa.list_(INT), "size": LONG, "modified": LONG}),
        "skipped": Table({"source": TEXT, "stamp": TEXT, "place": TEXT, "reason": TEXT, "bad": FLAG, "rows": LONG}),
        "documents": Table(
            {"id": TEXT, "date": TEXT, "year": INT}
            | dict.fromkeys(("source", "text", "key", "title", "newspaper", "category"), TEXT)
            | {"edits": pa.list_(pa.struct({"start": INT, "end": INT, "scanned": TEXT})), "fields": BY_NAME}
        ),
    },
)


def reading_key(manifest: Manifest) -> str:
    """Of all that decides what a file gives, besides the file."""
    settings = manifest.settings
    return fingerprint(
        INGEST.name, INGEST.version, settings.get("ingest"), settings.get("select"), mending_key(manifest)
    )


def mending_key(manifest: Manifest) -> str:
    """Of all that decides how a year's documents are mended, besides the documents."""
    resources = [manifest.resources.get(name) for name in INGEST.resources_in(manifest)]
    return fingerprint(INGEST.version, manifest.settings.get("ocr"), resources)
