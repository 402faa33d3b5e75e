"""The workspace's tables and their columns."""

import pyarrow as pa

_TEXT, _INT, _LONG = pa.string(), pa.int32(), pa.int64()
_REAL, _FLAG = pa.float64(), pa.bool_()
_TEXTS, _HALVES = pa.list_(_TEXT), pa.list_(pa.float16())
_QUOTES = pa.list_(pa.struct({"year": _INT, "doc_id": _TEXT, "quote": _TEXT}))
_FACET = {"word": _TEXT, "sense": _TEXT, "facet": _INT}
RATES = ("unique_share", "wordnet_rate", "wordnet_stop_rate", "dictionary_rate", "noun_share", "lemmatised_share")
_TEXT_STATISTICS = (
    {"tokens": _LONG, "foreign_documents": _LONG}
    | dict.fromkeys(("mean_length", *RATES), _REAL)
    | {"categories": pa.list_(pa.struct({"category": _TEXT, "documents": _LONG, "mean_length": _REAL}))}
)
TRACED = ("use_counts", "sightings", "encodings", "uses", "use_shares", "traced_senses")

SCHEMAS = {
    "sources": pa.schema({"source": _TEXT, "stamp": _TEXT, "years": pa.list_(_INT), "size": _LONG, "modified": _LONG}),
    "skipped": pa.schema(
        {"source": _TEXT, "stamp": _TEXT, "place": _TEXT, "reason": _TEXT, "bad": _FLAG, "rows": _LONG}
    ),
    "documents": pa.schema(
        {"id": _TEXT, "date": _TEXT, "year": _INT}
        | dict.fromkeys(("source", "text", "key", "title", "newspaper", "category"), _TEXT)
        | {"edits": pa.list_(pa.struct({"start": _INT, "end": _INT, "scanned": _TEXT}))}
    ),
    "years": pa.schema({"year": _INT, "documents": _LONG} | _TEXT_STATISTICS),
    "mentions": pa.schema({"year": _INT, "skeleton": _TEXT, "noun": _TEXT, "documents": _LONG}),
    "lists": pa.schema(
        {
            "doc_id": _TEXT,
            "year": _INT,
            "terms": _TEXTS,
            "start": _INT,
            "end": _INT,
            "doc_key": _TEXT,
            "capitalised": pa.list_(_FLAG),
            "hypernym": _TEXT,
            "quote": _TEXT,
            "passage": _LONG,
        }
    ),
    "vocabulary": pa.schema({"form": _TEXT, "term": _TEXT, "kind": _TEXT, "lists": _LONG}),
    "evidence": pa.schema(
        {
            "doc_id": _TEXT,
            "year": _INT,
            "terms": _TEXTS,
            "start": _INT,
            "doc_key": _TEXT,
            "hypernym": _TEXT,
            "quote": _TEXT,
        }
    ),
    "terms": pa.schema({"slice": _INT, "term": _TEXT, "count": _LONG}),
    "edges": pa.schema({"slice": _INT, "a": _TEXT, "b": _TEXT, "count": _LONG}),
    "clusters": pa.schema({"slice": _INT, "cluster_id": _TEXT, "members": _TEXTS, "curvatures": pa.list_(_REAL)}),
    "neighbours": pa.schema(
        {"word": _TEXT, "term": _TEXT, "documents": _LONG, "first": _INT, "last": _INT, "word_documents": _LONG}
    ),
    "units": pa.schema(
        {
            "word": _TEXT,
            "unit_id": _TEXT,
            "cluster_ids": _TEXTS,
            "first": _INT,
            "last": _INT,
            "representative": _TEXTS,
            "distinctness": _REAL,
        }
    ),
    "paths": pa.schema({"word": _TEXT, "path_id": _TEXT, "unit_ids": _TEXTS}),
    "facets": pa.schema(_FACET | {"cues": _TEXTS, "weights": pa.list_(_REAL), "distinctness": _REAL}),
    "attestations": pa.schema(
        {"word": _TEXT, "sense": _TEXT, "doc_id": _TEXT, "year": _INT, "quote": _TEXT, "start": _INT, "doc_key": _TEXT}
    ),
    "shares": pa.schema(
        {"word": _TEXT, "sense": _TEXT, "year": _INT, "lists": _LONG, "documents": _LONG, "share": _REAL}
    ),
    "votes": pa.schema(
        _FACET | {"year": _INT, "votes": _REAL, "formula_votes": _REAL, "fit": _REAL, "doc_id": _TEXT, "quote": _TEXT}
    ),
    "companions": pa.schema(_FACET | {"year": _INT, "term": _TEXT, "votes": _REAL, "hypernym_votes": _REAL}),
    "occurrences": pa.schema({"word": _TEXT, "year": _INT, "documents": _LONG}),
    "senses": pa.schema({"word": _TEXT, "sense": _TEXT, "name": _TEXT, "hypernym": _TEXT, "share": _REAL}),
    "events": pa.schema(
        {"word": _TEXT, "sense": _TEXT, "type": _TEXT, "year": _INT, "terms": _TEXTS, "support": _INT}
        | dict.fromkeys(("year_from", "year_to", "first_attested", "first_cluster"), _INT)
        | dict.fromkeys(("share_before", "share_after", "effect", "q_value", "strength"), _REAL)
        | {"thin_before": _FLAG, "at_break": _FLAG, "quotes_before": _QUOTES, "quotes_after": _QUOTES}
        | {"evidence": _TEXT, "facet": _INT}
    ),
    "use_counts": pa.schema({"word": _TEXT, "year": _INT, "uses": _LONG, "documents": _LONG}),
    "sightings": pa.schema(
        {"word": _TEXT, "year": _INT, "start": _INT, "end": _INT, "turn": _LONG, "lot": _LONG}
        | dict.fromkeys(("date", "doc_id", "doc_key", "before", "form", "after"), _TEXT)
    ),
    "encodings": pa.schema({"word": _TEXT, "key": _TEXT, "vector": _HALVES, "substitutes": _TEXTS, "scores": _HALVES}),
    "uses": pa.schema(
        {"word": _TEXT, "sense": _TEXT, "doc_id": _TEXT, "year": _INT, "start": _INT, "end": _INT}
        | {"quote": _TEXT, "doc_key": _TEXT, "weight": _REAL, "fit": _REAL, "facet": _INT}
    ),
    "use_shares": pa.schema(
        {"word": _TEXT, "sense": _TEXT, "year": _INT, "uses": _LONG, "documents": _REAL, "share": _REAL}
    ),
    "traced_senses": pa.schema(
        {"word": _TEXT, "sense": _TEXT, "name": _TEXT, "share": _REAL, "uses": _LONG, "first": _INT, "last": _INT}
        | dict.fromkeys(("terms", "verbs", "substitutes", "related"), _TEXTS)
        | {"unit_id": _TEXT, "path_id": _TEXT, "earliest": _QUOTES, "typical": _QUOTES}
    ),
    "breaks": pa.schema({"year": _INT, "unrelated": _INT, "usual": _REAL, "words": _TEXTS}),
    "slices": pa.schema(
        {"slice": _INT, "last_year": _INT, "min_count": _INT}
        | dict.fromkeys(("years", "documents", "words", "lists", "terms", "edges", "clusters"), _LONG)
        | dict.fromkeys(("mean_cluster_size", "mean_wordnet_terms"), _REAL)
        | _TEXT_STATISTICS
    ),
}
