"""Clusters made by another tool: a table with a `year` and the `words` of one cluster in each row."""

import hashlib
import json
import re
from typing import Any

from wsc_spark.common.words import as_term
from wsc_spark.corpus.ingest.dates.written import parse_year
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers import table_records
from wsc_spark.corpus.ingest.records import Columns, Problem
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings

# The second names are those of our own `clusters` table, so that an export reads back.
_YEAR, _WORDS = ("year", "slice", "date"), ("words", "members")
_COLUMNS = Columns((_YEAR, _WORDS), ("curvatures",))
_MAX_WORDS = 20_000


def read_clusters(location: Location, settings: IngestSettings) -> tuple[list[dict[str, Any]], list[Problem]]:
    """Rows for the `clusters` table, in its order, and what was left out."""
    rows: dict[tuple[int, str], dict[str, Any]] = {}
    problems = []
    for record in table_records(File.at(location, location.address, settings), _COLUMNS, settings):
        if isinstance(record, Problem):
            problems.append(record)
            continue
        try:
            row = _row(record.values)
        except (ValueError, RecursionError) as error:
            problems.append(Problem(record.place, str(error)))
            continue
        if rows.setdefault((row["slice"], row["cluster_id"]), row) is not row:
            problems.append(Problem(record.place, "a copy of an earlier cluster", bad=False))
    return [rows[key] for key in sorted(rows)], problems


def _row(values: dict[str, Any]) -> dict[str, Any]:
    date, words = (next(values[name] for name in names if name in values) for names in (_YEAR, _WORDS))
    year = parse_year(date)
    words = cell_items(words)
    if not all(isinstance(word, str) for word in words):
        raise ValueError("its words are not all text")
    curvatures = _curvatures(cell_items(values.get("curvatures")), len(words))
    by_term = dict(zip(map(as_term, words), curvatures or [0.0] * len(words), strict=True))
    members = sorted(by_term.keys() - {""})
    if not 0 < len(members) <= _MAX_WORDS:
        raise ValueError(f"it has {len(members):,} words, and a cluster has 1 to {_MAX_WORDS:,}")
    digest = hashlib.sha256("\n".join(members).encode()).hexdigest()[:10]  # as the cluster stage names its own
    return {
        "slice": year,
        "cluster_id": f"{year}-{digest}",
        "members": members,
        "curvatures": [by_term[member] for member in members] if curvatures else None,
    }


def _curvatures(items: list[Any], words: int) -> list[float]:
    try:
        curvatures = [float(item) for item in items]
        if not items or (len(items) == words and all(0 <= curvature <= 1 for curvature in curvatures)):
            return curvatures
    except (TypeError, ValueError):
        pass
    raise ValueError("its curvatures are not one number from 0 to 1 for each word")


def cell_items(cell: object) -> list[Any]:
    """A list, or a cell that holds one: as JSON or Python print it, or with separators."""
    if isinstance(cell, list):
        return cell
    text = "" if cell is None else str(cell).strip()
    if text.startswith('["'):
        return list(json.loads(text))
    text = text.strip("[]{}")
    if re.search("[,;|\t\n]", text):
        return [item.strip().strip("'\"") for item in re.split("[,;|\t\n]", text)]
    return [word.replace("_", " ") for word in text.split()]
