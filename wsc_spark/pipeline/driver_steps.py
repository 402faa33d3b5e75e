"""The steps that need no Spark."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.events.archive import Archive
from wsc_spark.events.published import word_events
from wsc_spark.events.tested import Candidates, candidates, tested_events
from wsc_spark.events.word_record import TABLES
from wsc_spark.grouping import grouped
from wsc_spark.measure.slices import cluster_statistics, text_statistics
from wsc_spark.pipeline.keys import Keys, years_by_slice
from wsc_spark.pipeline.processes import by_words
from wsc_spark.pipeline.run import Run
from wsc_spark.progress import ticking
from wsc_spark.runtime.language import language
from wsc_spark.settings import Settings
from wsc_spark.track import stage as merging
from wsc_spark.track.clusters import from_rows, holding
from wsc_spark.track.pooled import PooledTracker
from wsc_spark.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.tables import SCHEMAS

Tables = dict[str, pa.Table]
_TASK_WORDS, _TASK_CLUSTERS, _TASK_ROWS = 800, 10_000, 150_000


def track(run: Run, keys: Keys) -> Iterator[Results]:
    workspace, settings = run.workspace, run.settings
    if settings.track.senses == "pooled":
        tracker = PooledTracker(workspace.table("neighbours"), settings.track)
        tables = ["units", "paths", "facets"]
        made = by_words(partial(_pooled, tracker, workspace), dict.fromkeys(tracker.words(), 1), _TASK_WORDS)
    else:
        sizes = _sizes(pc.list_flatten(workspace.table("clusters", columns=["members"])["members"]))
        sizes = {word: size for word, size in sizes.items() if not settings.track.words or word in settings.track.words}
        tables, made = ["units", "paths"], by_words(partial(_merged, workspace, settings), sizes, _TASK_CLUSTERS)
    yield run.draft.write_tables(keys[WHOLE], tables, ticking("track", made))


def events(run: Run, keys: Keys) -> Iterator[Results]:
    workspace, settings = run.workspace, run.settings
    if settings.track.senses == "merged":
        task = partial(_published, workspace, settings, _words_at_start(workspace))
        made = by_words(task, _sizes(workspace.table("units", columns=["word"])["word"]), _TASK_CLUSTERS // 4)
        yield run.draft.write_tables(keys[WHOLE], ["events"], ticking("events", made))
        return
    sizes: dict[str, int] = {}
    for batch in workspace.batches("votes", columns=["word"]):
        sizes |= {word: sizes.get(word, 0) + rows for word, rows in _sizes(batch["word"]).items()}
    sized = archive(run.manifest)
    parts = ticking("events", by_words(partial(_candidates, workspace, sized, settings), sizes, _TASK_ROWS))
    found = tested_events(parts, sized, workspace.table("clusters"), settings.events)
    yield run.draft.write_tables(keys[WHOLE], list(found), [found])


def slices(run: Run, keys: Keys) -> Iterator[Results]:
    measured = {row["year"]: row for row in run.draft.rows("years")}
    nouns, clustered = language().lexicon().nouns, defaultdict[int, dict[str, float]](dict)
    for start, clusters in groupby(run.draft.rows("clusters"), itemgetter("slice")):
        clustered[start] = cluster_statistics([cluster["members"] for cluster in clusters], nouns)
    rows = []
    for start, years in years_by_slice(run.manifest).items():
        row = text_statistics([measured[year] for year in years]) | clustered[start]
        row |= {"slice": start, "last_year": years[-1], "years": len(years)}
        for stage, count in (("ingest", "documents"), ("ingest", "words"), ("extract", "lists")):
            row[count] = sum(run.manifest.results(stage)[str(year)].counts[count] for year in years)
        for stage in ("graph", "cluster"):
            row |= run.manifest.results(stage)[str(start)].counts
        rows.append(row)
    yield run.draft.write_tables(keys[WHOLE], ["slices"], [{"slices": rows}])


def archive(manifest: Manifest) -> Archive:
    documents, words = (manifest.by_year("ingest", count) for count in ("documents", "words"))
    return Archive(documents, words, manifest.by_year("sift", "evidence"))


def as_tables(words: Iterable[Mapping[str, list[dict[str, Any]]]]) -> Tables:
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for word in words:
        for table, own in word.items():
            rows[table] += own
    return {table: pa.Table.from_pylist(own, SCHEMAS[table]) for table, own in rows.items()}


def _pooled(tracker: PooledTracker, workspace: Workspace, words: list[str]) -> Tables:
    clusters = workspace.table("clusters", columns=["cluster_id", "members"])
    return as_tables(tracker.track(words, holding(clusters, words)))


def _merged(workspace: Workspace, settings: Settings, words: list[str]) -> Tables:
    taxonomy = language().load("taxonomy") if settings.track.similarity == "lin" else None
    clusters = from_rows(holding(workspace.table("clusters"), words).to_pylist())
    return as_tables(merging.track(words, clusters, settings.track, taxonomy))


def _candidates(workspace: Workspace, sized: Archive, settings: Settings, words: list[str]) -> Candidates:
    tables = {name: workspace.between(name, words[0], words[-1], columns) for name, columns in TABLES.items()}
    return candidates(tables, sized, settings.events)


def _published(workspace: Workspace, settings: Settings, old_words: set[str], words: list[str]) -> Tables:
    by_id = {cluster.id: cluster for cluster in from_rows(holding(workspace.table("clusters"), words).to_pylist())}
    units, paths = (
        grouped(workspace.between(name, words[0], words[-1]).to_pylist(), "word") for name in ("units", "paths")
    )
    found = []
    for word in words:
        own = {unit["unit_id"]: [by_id[name] for name in unit["cluster_ids"]] for unit in units[word]}
        chains = [path["unit_ids"] for path in paths[word]]
        found += word_events(word, own, chains, word in old_words, settings.track, settings.events)
    return as_tables([{"events": found}])


def _words_at_start(workspace: Workspace) -> set[str]:
    """The words of any list or cluster up to the first slice that has a cluster."""
    clusters = workspace.table("clusters", columns=["slice", "members"])
    start = pc.min(clusters["slice"]).as_py() or 0
    words = set(pc.list_flatten(clusters["members"].filter(pc.equal(clusters["slice"], start))).to_pylist())
    for row in workspace.rows("terms"):
        if row["slice"] > start:
            break
        words.add(row["term"])
    return words


def _sizes(words: pa.Array | pa.ChunkedArray) -> dict[str, int]:
    return dict(sorted(zip(*(own.to_pylist() for own in pc.value_counts(words).flatten()), strict=True)))
