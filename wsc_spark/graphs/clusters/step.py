"""Cluster all the slices that are due in one graph, since each GraphFrames call is dear however small."""

from collections.abc import Iterator

from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import results
from wsc_spark.graphs.clusters.components import clusters


def cluster(work: Work, keys: Keys) -> Iterator[Results]:
    engine, written = work.engine, []
    if files := [file for part in keys for file in work.manifest.results("graph")[part].files["edges"]]:
        engine.keep_checkpoints_in(work.scratch.location / "checkpoints")
        found = clusters(engine.read("edges", files), work.settings.cluster)
        written = engine.write(found, "clusters", "slice", ["cluster_id"])
    yield results(keys, ["clusters"], written)
