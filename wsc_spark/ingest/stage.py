"""The ingest stage: files to records, and a year's records to its documents in order."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.arrays import Ints
from wsc_spark.ingest.documents import Document, read_documents
from wsc_spark.ingest.records import Problem
from wsc_spark.ingest.selection import why_not
from wsc_spark.ingest.surroundings import Folder
from wsc_spark.settings import Settings
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.tables import SCHEMAS

Row = dict[str, Any]
RECORDS = pa.schema(
    [
        *(field for field in SCHEMAS["documents"] if field.name != "edits"),
        *((name, pa.string()) for name in ("stamp", "place", "original")),
        *((name, pa.int64()) for name in ("words", "characters")),
        ("noise", pa.float64()),
    ]
)


def read_records(files: Iterable[Mapping[str, Any]], inputs: frozenset[str], settings: Settings) -> Iterator[Row]:
    """A record is a document, or has the `reason` why it is none."""
    folder = Folder(settings.ingest, inputs)
    for file in files:
        for row in _rows(file, folder, settings):
            yield row | {"source": file["source"], "stamp": file["stamp"]}


class Year(NamedTuple):
    order: Ints  # of the records that are documents
    copies: pa.Table  # rows of `skipped`
    content: str  # a digest of what the documents say
    origin: int  # and one of where the records were found


def year_of(records: pa.Table) -> Year:
    """Records that repeat another's id, date and text are copies. Counting them would make edges out of nothing."""
    places = records.select(["source", "stamp", "place"]).append_column("length", pc.utf8_length(records["place"]))
    found = pc.sort_indices(places, [(name, "ascending") for name in ("source", "length", "place")]).to_numpy()
    originals = records["original"].take(found).combine_chunks().dictionary_encode().indices.to_numpy()
    firsts = found[np.unique(originals, return_index=True)[1]]
    is_copy = firsts[originals] != found
    copies, sources = records.take(found[is_copy]), records["source"].take(firsts[originals[is_copy]])
    reasons = pc.binary_join_element_wise("a copy of document ", copies["id"], " in ", sources, "")
    copies = copies.append_column("reason", reasons).append_column("bad", pa.repeat(False, len(copies)))
    order = firsts[pc.sort_indices(records.take(firsts), [(name, "ascending") for name in ("date", "id", "key")])]
    placed = pc.binary_join_element_wise(records["source"], records["key"], "").take(found)
    origin = int(_digest(placed, copies["stamp"], copies["place"].fill_null(""))[:15], 16)
    return Year(order.astype(np.int64), copies, _digest(records["key"].take(order)), origin)


def _digest(*columns: pa.ChunkedArray) -> str:
    return sha256("\0".join(value for column in columns for value in column.to_pylist()).encode()).hexdigest()


def _rows(file: Mapping[str, Any], folder: Folder, settings: Settings) -> Iterator[Row]:
    if file["reason"]:
        yield vars(Problem(None, file["reason"], file["bad"]))
        return
    for item in read_documents(Location(file["source"]), file["name"], settings.ingest, folder):
        if isinstance(item, Document) and (reason := why_not(item, settings.select)):
            item = Problem(item.place, reason, bad=False)
        if isinstance(item, Document):
            sizes = {"words": len(item.text.split()), "characters": len(item.text)}
            yield vars(item) | sizes | {"year": int(item.date[:4]), "noise": 0.0}
        else:
            yield vars(item) | {name: _whole(getattr(item, name)) for name in ("place", "reason")}


def _whole(text: str | None) -> str | None:
    """A name that is not UTF-8 reaches Python as half characters, which Arrow refuses."""
    return text and text.encode(errors="backslashreplace").decode()
