"""The text and cluster statistics of a slice, from those of its years."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from statistics import fmean
from typing import Any

from wsc_spark.common.grouping import Row
from wsc_spark.corpus.measure.stage import RATES
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.graphs.edges.slices import years_by_slice
from wsc_spark.language import load_lexicon


def slices(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, manifest = work.workspace, work.manifest
    measured = {row["year"]: row for row in workspace.rows("years")}
    clustered = {
        start: cluster_statistics([cluster["members"] for cluster in clusters], load_lexicon().nouns)
        for start, clusters in groupby(workspace.rows("clusters"), itemgetter("slice"))
    }
    rows = []
    for start, years in years_by_slice(manifest).items():
        row = text_statistics([measured[year] for year in years]) | clustered.get(start, {})
        row |= {"slice": start, "last_year": years[-1], "years": len(years)}
        for stage, count in (("ingest", "documents"), ("ingest", "words"), ("extract", "lists")):
            row[count] = sum(manifest.results(stage)[str(year)].counts[count] for year in years)
        for stage in ("graph", "cluster"):
            row |= manifest.results(stage)[str(start)].counts
        rows.append(row)
    yield work.write_tables(keys[WHOLE], ["slices"], [{"slices": rows}])


def text_statistics(years: Sequence[Row]) -> dict[str, Any]:
    """Rates are the years' kind, weighted by their tokens."""
    row: dict[str, Any] = {name: sum(year[name] or 0 for year in years) for name in ("tokens", "foreign_documents")}
    for name, weight in (dict.fromkeys(RATES, "tokens") | {"mean_length": "documents"}).items():
        known = [year for year in years if year[name] is not None and year[weight]]
        row[name] = round(fmean([year[name] for year in known], [year[weight] for year in known]), 4) if known else None
    documents, words = Counter[str](), dict[str, float]()
    for kind in (kind for year in years for kind in year["categories"]):
        documents[kind["category"]] += kind["documents"]
        words[kind["category"]] = words.get(kind["category"], 0) + kind["documents"] * kind["mean_length"]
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
