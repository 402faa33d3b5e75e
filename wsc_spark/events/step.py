"""Find each word's events on the driver's cores: tested ones for pooled senses, or else the published method's."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import count_values
from wsc_spark.engine.processes import map_words
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import as_tables
from wsc_spark.events.archive import Archive
from wsc_spark.events.published import word_events
from wsc_spark.events.tested import Candidates, find_candidates, select_events
from wsc_spark.events.word_record import TABLES
from wsc_spark.senses.pooled.stage import is_pooled
from wsc_spark.senses.published.clusters import clusters_with_words, from_rows
from wsc_spark.settings import EventSettings, Settings

_TASK_UNITS, _TASK_VOTES = 2_500, 150_000  # a second or two of work


def events(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, settings = work.workspace, work.settings
    if not is_pooled(work.manifest):
        task = partial(_published_events, workspace, settings, _words_at_start(workspace))
        units = count_values(workspace.table("units", columns=["word"])["word"])
        yield work.write_tables(keys[WHOLE], ["events"], map_words("events", task, units, _TASK_UNITS))
        return
    votes = Counter[str]()
    for batch in workspace.batches("votes", columns=["word"]):
        votes.update(count_values(batch["word"]))
    archive = Archive.of(work.manifest)
    candidates = map_words("events", partial(_test_words, workspace, archive, settings.events), votes, _TASK_VOTES)
    tables = select_events(candidates, archive, workspace.table("clusters"), settings.events)
    yield work.write_tables(keys[WHOLE], list(tables), [tables])


def _test_words(workspace: Workspace, archive: Archive, settings: EventSettings, words: list[str]) -> Candidates:
    tables = {name: workspace.between(name, words[0], words[-1], columns) for name, columns in TABLES.items()}
    return find_candidates(tables, archive, settings)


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
