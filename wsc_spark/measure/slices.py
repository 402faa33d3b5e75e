"""The text and cluster statistics of a slice, from those of its years."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from statistics import fmean
from typing import Any

from wsc_spark.workspace.tables import RATES

Row = Mapping[str, Any]


def text_statistics(years: Sequence[Row]) -> dict[str, Any]:
    """Rates are the years' own, weighted by their tokens."""
    row: dict[str, Any] = {name: sum(year[name] or 0 for year in years) for name in ("tokens", "foreign_documents")}
    for name, weight in (dict.fromkeys(RATES, "tokens") | {"mean_length": "documents"}).items():
        known = [year for year in years if year[name] is not None and year[weight]]
        row[name] = round(fmean([year[name] for year in known], [year[weight] for year in known]), 4) if known else None
    documents, words = Counter[str](), dict[str, float]()
    for own in (own for year in years for own in year["categories"]):
        documents[own["category"]] += own["documents"]
        words[own["category"]] = words.get(own["category"], 0) + own["documents"] * own["mean_length"]
    row["categories"] = [
        {"category": name, "documents": count, "mean_length": round(words[name] / count, 4)}
        for name, count in sorted(documents.items())
    ]
    return row


def cluster_statistics(clusters: Sequence[Sequence[str]], nouns: Container[str]) -> dict[str, float]:
    if not clusters:
        return {}
    known = fmean(sum(term in nouns for term in members) for members in clusters)
    return {"mean_cluster_size": round(fmean(map(len, clusters)), 4), "mean_wordnet_terms": round(known, 4)}
