"""The tables that only format 1 has."""

import pyarrow as pa

from wsc_spark.engine.workspace.tables import INT, LONG, QUOTES, REAL, REALS, TEXT, TEXTS, Table

_FACET = {"word": TEXT, "sense": TEXT, "facet": INT}
_HALVES = pa.list_(pa.float16())
_COLUMNS = {
    "neighbours": {"word": TEXT, "term": TEXT, "documents": LONG, "first": INT, "last": INT, "word_documents": LONG},
    "facets": _FACET | {"cues": TEXTS, "weights": REALS, "distinctness": REAL},
    "attestations": {"word": TEXT, "sense": TEXT, "doc_id": TEXT, "year": INT, "quote": TEXT}
    | {"start": INT, "doc_key": TEXT},
    "shares": {"word": TEXT, "sense": TEXT, "year": INT, "lists": LONG, "documents": LONG, "share": REAL},
    "votes": _FACET | {"year": INT, "votes": REAL, "formula_votes": REAL, "fit": REAL, "doc_id": TEXT, "quote": TEXT},
    "companions": _FACET | {"year": INT, "term": TEXT, "votes": REAL, "hypernym_votes": REAL},
    "sightings": {"word": TEXT, "year": INT, "start": INT, "end": INT, "turn": LONG, "lot": LONG}
    | dict.fromkeys(("date", "doc_id", "doc_key", "before", "form", "after"), TEXT),
    "encodings": {"word": TEXT, "key": TEXT, "vector": _HALVES, "substitutes": TEXTS, "scores": _HALVES},
    "traced_senses": {"word": TEXT, "sense": TEXT, "name": TEXT, "share": REAL, "uses": LONG, "first": INT, "last": INT}
    | dict.fromkeys(("terms", "verbs", "substitutes", "related"), TEXTS)
    | {"unit_id": TEXT, "path_id": TEXT, "earliest": QUOTES, "typical": QUOTES},
}
_SUCCESSORS = {
    "neighbours": "edges",
    "facets": "use_groups",
    "attestations": "uses",
    "shares": "use_shares",
    "votes": "uses",
    "companions": "senses",
    "sightings": "use_index",
    "encodings": "vectors",
    "traced_senses": "senses",
}
FORMAT_1_TABLES = {name: Table(columns, successor=_SUCCESSORS[name]) for name, columns in _COLUMNS.items()}
