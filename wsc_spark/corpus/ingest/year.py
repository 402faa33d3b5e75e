"""Files to records, and a year's records to its documents in order."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Ints
from wsc_spark.common.grouping import Row
from wsc_spark.corpus.ingest.documents import Document, read_documents
from wsc_spark.corpus.ingest.listing import Source
from wsc_spark.corpus.ingest.records import Problem
from wsc_spark.corpus.ingest.selection import why_not
from wsc_spark.corpus.ingest.stretches import Stretch
from wsc_spark.corpus.ingest.surroundings import Folder
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.settings import Settings

RECORDS = pa.schema(
    [
        *(field for field in SCHEMAS["documents"] if field.name != "edits"),
        *((name, pa.string()) for name in ("stamp", "place", "original", "fields_digest")),
        *((name, pa.int64()) for name in ("words", "characters")),
        ("pages", pa.list_(pa.string())),
        ("is_loose_page", pa.bool_()),
        ("noise", pa.float64()),
    ]
)


def read_records(
    files: Iterable[Mapping[str, Any]], stretches: Mapping[int, Stretch], inputs: frozenset[str], settings: Settings
) -> Iterator[Row]:
    """A record is a document, or has the `reason` why it is none. Some of the files, by their places, are stretches."""
    folder = Folder(settings.ingest, inputs)
    for place, file in enumerate(files):
        for row in _rows(file, stretches.get(place), folder, settings):
            yield row | {"source": file["source"], "stamp": file["stamp"]}


class Year(NamedTuple):
    order: Ints  # of the records that are documents
    copies: pa.Table  # rows of `skipped`
    content: str  # a digest of what the documents say
    origin: int  # and one of where the records were found


def year_of(records: pa.Table) -> Year:
    """Of a document and its copies only one is kept. Counting the others would make edges out of nothing."""
    places = records.select(["is_loose_page", "source", "place"])
    places = places.append_column("path_length", pc.utf8_length(records["source"]))  # "a - Copy.txt" is the longer
    places = places.append_column("place_length", pc.utf8_length(records["place"]))  # line 9 is before line 10
    preferred = ("is_loose_page", "path_length", "source", "place_length", "place")
    found = pc.sort_indices(places, [(name, "ascending") for name in preferred]).to_numpy()
    originals = _originals(records.select(["original", "pages", "is_loose_page"]).take(found))
    firsts = found[np.unique(originals, return_index=True)[1]]
    is_copy = firsts[originals] != found
    copies, sources = records.take(found[is_copy]), records["source"].take(firsts[originals[is_copy]])
    reasons = pc.binary_join_element_wise("a copy of document ", copies["id"], " in ", sources, "")
    copies = copies.append_column("reason", reasons).append_column("bad", pa.repeat(False, len(copies)))
    copies = copies.append_column("rows", pa.repeat(1, len(copies)))
    order = firsts[pc.sort_indices(records.take(firsts), [(name, "ascending") for name in ("date", "id", "key")])]
    placed = pc.binary_join_element_wise(records["source"], records["key"], "").take(found)
    origin = int(_digest(placed, copies["stamp"], copies["place"].fill_null(""))[:15], 16)
    content = _digest(records["key"].take(order), records["fields_digest"].take(order))
    return Year(order.astype(np.int64), copies, content, origin)


def _originals(records: pa.Table) -> Ints:
    """A number for each record, which it shares with its copies. Loose pages must come last.

    A loose page is a copy of any page of its year with the same words, whatever date its path gave it.
    """
    originals = records["original"].combine_chunks()
    if pc.any(records["is_loose_page"]).as_py():
        by_page: dict[str, str] = {}
        names = originals.to_pylist()
        rows = zip(records["pages"].to_pylist(), records["is_loose_page"].to_pylist(), strict=True)
        for row, (pages, is_loose) in enumerate(rows):
            first = [by_page.setdefault(page, names[row]) for page in pages]
            if is_loose and first:
                names[row] = first[0]
        originals = pa.array(names)
    numbers: Ints = originals.dictionary_encode().indices.to_numpy()
    return numbers


def _digest(*columns: pa.ChunkedArray) -> str:
    return sha256("\0".join(value for column in columns for value in column.to_pylist()).encode()).hexdigest()


def _rows(file: Mapping[str, Any], stretch: Stretch | None, folder: Folder, settings: Settings) -> Iterator[Row]:
    if file["reason"]:
        yield vars(Problem(None, file["reason"], file["bad"]))
        return
    for item in read_documents(Source(**file), settings.ingest, folder, stretch):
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
