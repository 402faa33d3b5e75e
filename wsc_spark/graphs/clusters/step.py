"""Cluster all the slices that are due in one graph, since each GraphFrames call is dear however small."""

from collections.abc import Iterator, Sequence

from py4j.protocol import Py4JJavaError

from wsc_spark.common.progress import say
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.graphs.clusters.components import clusters

_TRIES = 3


def cluster(work: Work, keys: Keys) -> Iterator[Results]:
    files = [file for part in keys for file in work.manifest.results("graph")[part].files["edges"]]
    yield results(keys, ["clusters"], _write_clusters(work, files, _TRIES) if files else [])


def _write_clusters(work: Work, files: Sequence[str], tries: int) -> list[Written]:
    """Spark cannot remake a checkpoint that went with an executor, so then we start again from the edges."""
    try:
        found = clusters(work.engine.read("edges", files, ["slice", "a", "b"]), work.settings.cluster)
        return work.engine.write(found, "clusters", "slice", ["cluster_id"])
    except Py4JJavaError as error:
        if tries == 1 or "Checkpoint block" not in str(error):
            raise
    say("cluster: an executor was lost, so the stage starts again")
    return _write_clusters(work, files, tries - 1)
