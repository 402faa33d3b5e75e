"""The steps after clustering, which need no Spark."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from wsc_spark.events.stage import word_events
from wsc_spark.pipeline.keys import Keys, years_by_slice
from wsc_spark.pipeline.run import Run
from wsc_spark.progress import ticking
from wsc_spark.runtime.language import language
from wsc_spark.track import stage as tracking
from wsc_spark.track.clusters import Cluster, from_rows
from wsc_spark.workspace.manifest import WHOLE, Results
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.writer import write_tables


def track(run: Run, keys: Keys) -> Results:
    taxonomy = language().load("taxonomy") if run.settings.track.similarity == "lin" else None
    words = tracking.track(from_rows(run.draft.rows("clusters")), run.settings.track, taxonomy)
    return {WHOLE: write_tables(run.draft, keys[WHOLE], ["units", "paths"], ticking("track", words, "word"))}


def events(run: Run, keys: Keys) -> Results:
    clusters = from_rows(run.draft.rows("clusters"))
    by_id = {cluster.id: cluster for cluster in clusters}
    old_words = _words_at_start(run.draft, clusters)

    def by_word() -> Iterator[dict[str, Any]]:
        units, paths = (groupby(run.draft.rows(table), itemgetter("word")) for table in ("units", "paths"))
        for (word, own_units), (_, own_paths) in zip(units, paths, strict=True):
            found = word_events(
                word,
                {unit["unit_id"]: [by_id[name] for name in unit["cluster_ids"]] for unit in own_units},
                [path["unit_ids"] for path in own_paths],
                word in old_words,
                run.settings.track,
                run.settings.events,
            )
            yield {"events": found}

    return {WHOLE: write_tables(run.draft, keys[WHOLE], ["events"], ticking("events", by_word(), "word"))}


def slices(run: Run, keys: Keys) -> Results:
    rows = []
    for part, years in years_by_slice(run.manifest).items():
        row = {"slice": int(part), "years": len(years)}
        for stage, count in (("ingest", "documents"), ("ingest", "words"), ("extract", "lists")):
            row[count] = sum(run.manifest.results(stage)[year].counts[count] for year in years)
        rows.append(row | run.manifest.results("graph")[part].counts | run.manifest.results("cluster")[part].counts)
    return {WHOLE: write_tables(run.draft, keys[WHOLE], ["slices"], [{"slices": rows}])}


def _words_at_start(workspace: Workspace, clusters: list[Cluster]) -> set[str]:
    """The words of any list or cluster up to the first slice that has a cluster."""
    start = clusters[0].slice if clusters else 0
    words = {term for cluster in clusters if cluster.slice == start for term in cluster.curvatures}
    for row in workspace.rows("terms"):
        if row["slice"] > start:
            break
        words.add(row["term"])
    return words
