"""Quotations as they were scanned, before words were joined and repaired."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row
from wsc_spark.corpus.ocr.edits import as_scanned
from wsc_spark.corpus.shelf import columns_of, files_of
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import WorkspaceError

_QUOTES = ("quotes_before", "quotes_after", "earliest", "typical")
_KEPT_IDS = 64  # sections


class Scans:
    """It holds a few sections, whatever the size of a year."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._ids = lru_cache(_KEPT_IDS)(lambda file: columns_of(workspace.root, file, ["id"])["id"])
        self._section = lru_cache(2)(lambda file: columns_of(workspace.root, file, ["key", "text", "edits"]))
        self._named = lru_cache(256)(self._read_named)
        self._last_file = ""

    def quote(self, row: Mapping[str, Any]) -> str:
        """`row` has a `quote`, its `doc_id` and its `year`."""
        document, start = self._find(row, row["quote"])
        return as_scanned(document["text"], document["edits"], start, start + len(row["quote"]))

    def restored(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        """A table's rows with every text and quotation as scanned."""
        rows = batch.to_pylist()
        for row in rows:
            if "edits" in row:
                row["text"], row["edits"] = as_scanned(row["text"], row["edits"], 0, len(row["text"])), []
            if "before" in row:
                row |= self.in_three_parts(row)
        quoted = [one for row in rows for one in (row, *(inner for name in _QUOTES for inner in row.get(name) or ()))]
        quoted = [one for one in quoted if one.get("quote")]
        for one in sorted(quoted, key=lambda one: (one["year"], one.get("date") or "", one["doc_id"])):  # as they lie
            one["quote"] = self.quote(one)
        return pa.RecordBatch.from_pylist(rows, batch.schema)

    def in_three_parts(self, use: Row) -> dict[str, str]:
        document, start = self._find(use, use["before"] + use["form"] + use["after"])
        text, edits, end = document["text"], document["edits"], start + len(use["before"] + use["form"] + use["after"])
        # An edit that reaches into the word, as when two were scanned as one, goes with the word.
        within = [edit for edit in edits if edit["start"] < use["end"] and edit["end"] > use["start"]]
        first = min([use["start"], *(edit["start"] for edit in within)])
        last = max([use["end"], *(edit["end"] for edit in within)])
        spans = {"before": (start, first), "form": (first, last), "after": (last, end)}
        return {name: as_scanned(text, edits, *span) for name, span in spans.items()}

    def _find(self, row: Mapping[str, Any], quote: str) -> tuple[Row, int]:
        """The quotation's document, and where it starts there. Ids may repeat, and so may a passage."""
        for document in self._documents(row["year"], row["doc_id"]):
            if row.get("doc_key", document["key"]) == document["key"]:
                text, at = document["text"], row.get("start")
                start = text.find(quote) if at is None else text.rfind(quote, 0, at + len(quote))
                if start >= 0:
                    return document, start
        raise WorkspaceError(
            f"document {row['doc_id']} has changed since it was quoted, so its quotations cannot be given as scanned. "
            "`wsc run` renews them, and `--version` reads an earlier version."
        )

    def _documents(self, year: int, doc_id: str) -> Iterator[Row]:
        """The section of the last one is tried first."""
        for file in sorted(files_of(self._workspace, year), key=lambda file: file != self._last_file):
            for document in self._named(file, doc_id):
                self._last_file = file
                yield document

    def _read_named(self, file: str, doc_id: str) -> list[Row]:
        places = np.flatnonzero(pc.equal(self._ids(file), doc_id))
        return list(self._section(file).take(places).to_pylist()) if len(places) else []
