"""The workspace's tables and their columns."""

import pyarrow as pa

_TEXT, _INT, _LONG = pa.string(), pa.int32(), pa.int64()
_TEXTS = pa.list_(_TEXT)

SCHEMAS = {
    "sources": pa.schema({"source": _TEXT, "stamp": _TEXT, "years": pa.list_(_INT)}),
    "skipped": pa.schema({"source": _TEXT, "stamp": _TEXT, "place": _TEXT, "reason": _TEXT, "bad": pa.bool_()}),
    "documents": pa.schema({"id": _TEXT, "date": _TEXT, "year": _INT, "source": _TEXT, "text": _TEXT, "key": _TEXT}),
    "lists": pa.schema(
        {
            "doc_id": _TEXT,
            "year": _INT,
            "terms": _TEXTS,
            "start": _INT,
            "end": _INT,
            "doc_key": _TEXT,
            "capitalised": pa.list_(pa.bool_()),
            "hypernym": _TEXT,
            "quote": _TEXT,
        }
    ),
    "terms": pa.schema({"slice": _INT, "term": _TEXT, "count": _LONG}),
    "edges": pa.schema({"slice": _INT, "a": _TEXT, "b": _TEXT, "count": _LONG}),
    "clusters": pa.schema(
        {"slice": _INT, "cluster_id": _TEXT, "members": _TEXTS, "curvatures": pa.list_(pa.float64())}
    ),
    "units": pa.schema(
        {
            "word": _TEXT,
            "unit_id": _TEXT,
            "cluster_ids": _TEXTS,
            "first": _INT,
            "last": _INT,
            "representative": _TEXTS,
        }
    ),
    "paths": pa.schema({"word": _TEXT, "path_id": _TEXT, "unit_ids": _TEXTS}),
    "events": pa.schema({"word": _TEXT, "sense": _TEXT, "type": _TEXT, "year": _INT, "terms": _TEXTS, "support": _INT}),
    "slices": pa.schema(
        {"slice": _INT} | dict.fromkeys(("years", "documents", "words", "lists", "terms", "edges", "clusters"), _LONG)
    ),
}
