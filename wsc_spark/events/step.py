"""Find each word's events on the driver's cores: tested ones for the senses of uses, and the published method's."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row, count_values, sort_rows
from wsc_spark.engine.processes import map_batches
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Rows, as_tables
from wsc_spark.events.archive import Archive
from wsc_spark.events.first_cluster import add_first_clusters
from wsc_spark.events.new_words import arrivals, unmentioned
from wsc_spark.events.published import word_events
from wsc_spark.events.tested import Candidates, find_candidates, read_tables, select_events
from wsc_spark.senses.published.clusters import clusters_with_words, from_rows
from wsc_spark.senses.uses.stage import is_pooled
from wsc_spark.settings import Settings

_TASK_UNITS, _TASK_USES = 2_500, 30_000  # a second or two of work


def test_words(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, found, new_words = work.workspace, Candidates(), list[Row]()
    sizes = {row["word"]: row["read"] for row in workspace.rows("samples")}
    for some, arrived in map_batches("test", partial(_test_words, workspace, work.settings), sizes, _TASK_USES):
        found.changes += some.changes
        found.by_word += some.by_word
        new_words += arrived
    candidates = sorted([*found.changes, *unmentioned(workspace, new_words)], key=lambda event: event["word"])
    yield work.write_tables(keys[WHOLE], ["candidates", "tests"], [{"candidates": candidates, "tests": found.by_word}])


def events(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, settings, manifest = work.workspace, work.settings, work.manifest
    published: Iterator[Mapping[str, Rows]] = iter(())
    if "track" in manifest.stages and not is_pooled(manifest):
        task = partial(_published_events, workspace, settings, _words_at_start(workspace))
        units = count_values(workspace.table("units", columns=["word"])["word"])
        published = map_batches("events", task, units, _TASK_UNITS)
    tested = [_tested_events(workspace, settings)] if workspace.manifest.has("tests") else []
    yield work.write_tables(keys[WHOLE], ["events", *["breaks"] * len(tested)], chain(published, tested))


def _test_words(workspace: Workspace, settings: Settings, words: list[str]) -> tuple[Candidates, list[Row]]:
    tables, archive = read_tables(workspace, words), Archive.of(workspace.manifest)
    tables |= {name: workspace.between(name, words[0], words[-1]).to_pylist() for name in ("occurrences", "samples")}
    return find_candidates(tables, archive, settings), list(arrivals(tables, archive))


def _tested_events(workspace: Workspace, settings: Settings) -> dict[str, Rows]:
    candidates = sort_rows(workspace.table("candidates"), "word").to_pylist()
    changes = Candidates([event for event in candidates if event["type"] != "new_word"])
    changes.tests = pc.sum(workspace.table("tests")["tests"], min_count=0).as_py()
    new_words = Candidates([event for event in candidates if event["type"] == "new_word"])
    new_words.tests = len(workspace.table("screen", columns=["word"]))
    tables = select_events([changes], new_words, Archive.of(workspace.manifest), settings.events)
    add_first_clusters(workspace, tables["events"])
    return dict(tables)


def _published_events(
    workspace: Workspace, settings: Settings, old_words: set[str], words: list[str]
) -> dict[str, pa.Table]:
    clusters = {
        cluster.id: cluster
        for cluster in from_rows(clusters_with_words(workspace.table("clusters"), words).to_pylist())
    }
    units, paths = workspace.rows_by_word("units", words), workspace.rows_by_word("paths", words)
    found = []
    for word in words:
        unit_clusters = {unit["unit_id"]: [clusters[id] for id in unit["cluster_ids"]] for unit in units[word]}
        path_units = [path["unit_ids"] for path in paths[word]]
        found += word_events(word, unit_clusters, path_units, word in old_words, settings.track, settings.events)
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
