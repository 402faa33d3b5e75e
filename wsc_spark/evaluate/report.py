"""Gather the evaluations that were asked for into one JSON-ready report."""

from typing import Any

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.notes import calibration_file, write_note
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import UsageError
from wsc_spark.evaluate.recall import recall
from wsc_spark.evaluate.test_set import read_test_set
from wsc_spark.graphs.clusters.quality import cluster_quality
from wsc_spark.language import language
from wsc_spark.senses.uses.source import USES


def evaluation(workspace: Workspace, test_set: str | None, calibrate: bool, seed: int) -> dict[str, Any]:
    if calibrate and not USES.is_in(workspace.manifest):
        raise UsageError(
            "--calibrate measures the tests on words' uses. Make those with `wsc run`, in the default preset."
        )
    cases = read_test_set(Location.of(test_set)) if test_set else None
    taxonomy, nouns = language().load("taxonomy"), language().lexicon().nouns
    report: dict[str, Any] = {"preset": workspace.manifest.preset, "seed": seed}
    # Lin's measure is 0 for a noun that SemCor never saw, however well it fits. The second figure leaves those out.
    for name, terms in (("clusters", nouns), ("clusters_counted", taxonomy["synsets"])):
        report[name] = cluster_quality(workspace.rows("clusters"), terms, taxonomy, seed)
    if cases:
        report["test_set"] = recall(workspace, cases)
    if calibrate:
        from wsc_spark.evaluate.calibration import calibration

        report["calibration"] = calibration(workspace, seed)
        write_note(calibration_file(workspace.root, workspace.manifest), report["calibration"])
    return report
