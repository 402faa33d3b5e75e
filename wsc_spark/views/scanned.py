"""Quotations as they were scanned, before words were joined and repaired."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.ocr.edits import as_scanned
from wsc_spark.workspace.reader import Workspace

Row = Mapping[str, Any]
_QUOTES = ("quotes_before", "quotes_after", "earliest", "typical")


class Scans:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._year = lru_cache(1)(self._read_year)
        self._documents = lru_cache(256)(self._read_documents)

    def quote(self, row: Row) -> str:
        """`row` has a `quote`, its `doc_id` and its `year`."""
        for document in self._documents(row["year"], row["doc_id"]):
            near = max(0, row.get("start", 0) - len(row["quote"]))
            if (start := document["text"].find(row["quote"], near)) >= 0:
                return as_scanned(document["text"], document["edits"], start, start + len(row["quote"]))
        return str(row["quote"])  # the documents have changed since; `status` says so

    def restored(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        """A table's rows with every text and quotation as scanned."""
        rows = batch.to_pylist()
        for row in rows:
            if "edits" in row:
                row["text"], row["edits"] = as_scanned(row["text"], row["edits"], 0, len(row["text"])), []
            for quoted in (row, *(own for name in _QUOTES for own in row.get(name) or ())):
                if quoted.get("quote"):
                    quoted["quote"] = self.quote(quoted)
        return pa.RecordBatch.from_pylist(rows, batch.schema)

    def _read_documents(self, year: int, doc_id: str) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self._year(year).filter(pc.field("id") == doc_id).to_pylist()
        return rows

    def _read_year(self, year: int) -> pa.Table:
        return self._workspace.only(year).table("documents", columns=["id", "text", "edits"])
