"""Track each word on the driver's cores."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import count_values
from wsc_spark.engine.processes import map_batches
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import as_tables
from wsc_spark.language import language
from wsc_spark.senses.published import tracking as published
from wsc_spark.senses.published.clusters import clusters_with_words, from_rows
from wsc_spark.settings import TrackSettings

_TASK_CLUSTERS = 10_000  # a second or two of work


def track(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, settings = work.workspace, work.settings.track
    clusters = count_values(pc.list_flatten(workspace.table("clusters", columns=["members"])["members"]))
    words = {word: count for word, count in clusters.items() if not settings.words or word in settings.words}
    made = map_batches("track", partial(_track_words, workspace, settings), words, _TASK_CLUSTERS)
    yield work.write_tables(keys[WHOLE], ["units", "paths"], made)


def _track_words(workspace: Workspace, settings: TrackSettings, words: list[str]) -> dict[str, pa.Table]:
    taxonomy = language().load("taxonomy") if settings.similarity == "lin" else None
    clusters = from_rows(clusters_with_words(workspace.table("clusters"), words).to_pylist())
    return as_tables(published.track(words, clusters, settings, taxonomy))
