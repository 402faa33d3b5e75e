"""The steps that need no Spark."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from wsc_spark.events.archive import Archive
from wsc_spark.events.naming import Naming
from wsc_spark.events.published import word_events
from wsc_spark.events.tested import tested_events
from wsc_spark.events.word_record import TABLES, WordRecord
from wsc_spark.measure.slices import cluster_statistics, text_statistics
from wsc_spark.pipeline.keys import Keys, years_by_slice
from wsc_spark.pipeline.run import Run
from wsc_spark.progress import ticking
from wsc_spark.runtime.language import language
from wsc_spark.track import stage as merging
from wsc_spark.track.clusters import Cluster, from_rows
from wsc_spark.track.pooled import PooledTracker
from wsc_spark.workspace.by_word import by_word
from wsc_spark.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.writer import write_tables


def track(run: Run, keys: Keys) -> Results:
    settings, clusters = run.settings.track, from_rows(run.draft.rows("clusters"))
    if settings.senses == "pooled":
        tables, words = (
            ["units", "paths", "facets"],
            PooledTracker(run.draft.table("neighbours"), clusters, settings).track(),
        )
    else:
        taxonomy = language().load("taxonomy") if settings.similarity == "lin" else None
        tables, words = ["units", "paths"], merging.track(clusters, settings, taxonomy)
    return {WHOLE: write_tables(run.draft, keys[WHOLE], tables, ticking("track", words, "word"))}


def events(run: Run, keys: Keys) -> Results:
    if run.settings.track.senses == "merged":
        return {WHOLE: write_tables(run.draft, keys[WHOLE], ["events"], ticking("events", _published(run), "word"))}
    naming = Naming()

    def records() -> Iterator[WordRecord]:
        for word, tables in ticking("events", by_word({name: run.draft.rows(name) for name in TABLES}), "word"):
            record = WordRecord(word, tables)
            naming.add(record)
            yield record

    clusters = {cluster.id: cluster for cluster in from_rows(run.draft.rows("clusters"))}
    found = tested_events(records(), archive(run.manifest), clusters, run.settings.events) | {"senses": naming.rows()}
    return {WHOLE: write_tables(run.draft, keys[WHOLE], list(found), [found])}


def slices(run: Run, keys: Keys) -> Results:
    measured = {row["year"]: row for row in run.draft.rows("years")}
    nouns, members = language().load("lexicon")["n"]["lemmas"], defaultdict(list)
    for cluster in run.draft.rows("clusters"):
        members[cluster["slice"]].append(cluster["members"])
    rows = []
    for start, years in years_by_slice(run.manifest).items():
        row = text_statistics([measured[year] for year in years]) | cluster_statistics(members[start], nouns)
        row |= {"slice": start, "last_year": years[-1], "years": len(years)}
        for stage, count in (("ingest", "documents"), ("ingest", "words"), ("extract", "lists")):
            row[count] = sum(run.manifest.results(stage)[str(year)].counts[count] for year in years)
        for stage in ("graph", "cluster"):
            row |= run.manifest.results(stage)[str(start)].counts
        rows.append(row)
    return {WHOLE: write_tables(run.draft, keys[WHOLE], ["slices"], [{"slices": rows}])}


def archive(manifest: Manifest) -> Archive:
    documents, words = (manifest.by_year("ingest", count) for count in ("documents", "words"))
    return Archive(documents, words, manifest.by_year("sift", "evidence"))


def _published(run: Run) -> Iterator[dict[str, Any]]:
    clusters = from_rows(run.draft.rows("clusters"))
    by_id = {cluster.id: cluster for cluster in clusters}
    old_words = _words_at_start(run.draft, clusters)
    for word, tables in by_word({name: run.draft.rows(name) for name in ("units", "paths")}):
        units = {unit["unit_id"]: [by_id[name] for name in unit["cluster_ids"]] for unit in tables["units"]}
        paths = [path["unit_ids"] for path in tables["paths"]]
        yield {"events": word_events(word, units, paths, word in old_words, run.settings.track, run.settings.events)}


def _words_at_start(workspace: Workspace, clusters: list[Cluster]) -> set[str]:
    """The words of any list or cluster up to the first slice that has a cluster."""
    start = clusters[0].slice if clusters else 0
    words = {term for cluster in clusters if cluster.slice == start for term in cluster.curvatures}
    for row in workspace.rows("terms"):
        if row["slice"] > start:
            break
        words.add(row["term"])
    return words
