"""The 2017 paper's Table 3 and section 6.3: recall, delays, units for each path, and path lengths."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

from wsc_spark.common.grouping import Row
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.evaluate.test_set import CHANGES, CLASSES, Case
from wsc_spark.senses.sources import spellings_in

_CUES, _TERMS = 2, 10  # a match is two cues; in an event, among its first ten terms


def recall(workspace: Workspace, cases: Sequence[Case]) -> dict[str, Any]:
    """A word that is neither listed nor examined is reported as absent, and counts in no figure."""
    spelling = spellings_in(workspace)
    results = [_result(workspace, case, spelling) for case in cases]
    present = [result for result in results if not result["absent"]]
    changing = [result for result in present if result["class"] in CHANGES]
    classes = {kind: [result for result in present if result["class"] == kind] for kind in CLASSES}
    return {
        "classes": {
            kind: _sum_up(members)
            for kind, members in (classes | {"changes": changing, "all": present}).items()
            if members
        },
        "changing_words": _paths(workspace, changing),
        "stable_words": _paths(workspace, classes["stable"]),
        "absent": sorted({result["word"] for result in results if result["absent"]}),
        "cases": results,
    }


def _result(workspace: Workspace, case: Case, spelling: dict[str, str]) -> Row:
    word, cues = spelling.get(case.word, case.word), {spelling.get(cue, cue) for cue in case.cues}
    needed = min(_CUES, len(cues))
    clusters = {row["cluster_id"]: row for row in workspace.rows("clusters", word)}
    best_case = min(_sense_years(workspace, word, clusters, cues, needed), default=None)
    # The paper has no class for new words, and counts them among new unrelated senses.
    types = {case.kind, "new_unrelated"} if case.kind == "new_word" else {case.kind}
    years = [
        event["year"]
        for event in workspace.rows("events", word)
        if event["type"] in types and len(cues.intersection(event["terms"][:_TERMS])) >= needed
    ]
    in_class = min(years, key=lambda year: abs(year - (case.year or 0)), default=None)
    return {
        "word": word,
        "class": case.kind,
        "year": case.year,
        "absent": not (clusters or word in spelling or any(workspace.rows("terms", word))),
        "first_cluster": min((cluster["slice"] for cluster in clusters.values()), default=None),
        "best_case": in_class if best_case is None else best_case,
        "all_classes": in_class if case.kind in CHANGES else best_case,
    }


def _sense_years(
    workspace: Workspace, word: str, clusters: dict[str, Row], cues: set[str], needed: int
) -> Iterator[int]:
    """The years in which a unit holds the cues: in one of its clusters, or among the terms of a sense."""
    for unit in workspace.rows("units", word):
        unit_clusters = (clusters[name] for name in unit["cluster_ids"])
        yield from (
            cluster["slice"] for cluster in unit_clusters if len(cues.intersection(cluster["members"])) >= needed
        )
    for sense in workspace.rows("senses", word):
        if sense["first"] and len(cues.intersection(sense["terms"] + sense["companions"])) >= needed:
            yield sense["first"]


def _sum_up(results: list[Row]) -> Row:
    figures: Row = {"cases": len(results)}
    for experiment in ("best_case", "all_classes"):
        found = [result for result in results if result[experiment] is not None]
        figures[experiment] = {"recall": len(found) / len(results)} | {
            name: _mean(result[experiment] - result[since] for result in found if result[since] is not None)
            for name, since in (("delay_from_definition", "year"), ("delay_from_first_cluster", "first_cluster"))
        }
    return figures


def _paths(workspace: Workspace, results: list[Row]) -> Row:
    words = sorted({result["word"] for result in results})
    units = {unit["unit_id"]: unit for word in words for unit in workspace.rows("units", word)}
    paths = [[units[name] for name in path["unit_ids"]] for word in words for path in workspace.rows("paths", word)]
    return {
        "words": len(words),
        "units_per_path": _mean(map(len, paths)),
        "path_years": _mean(max(unit["last"] for unit in path) - path[0]["first"] for path in paths),
        "events_per_word": _mean(
            sum(row["type"] != "topic_shift" for row in workspace.rows("events", word)) for word in words
        ),
    }


def _mean(values: Iterable[float]) -> float | None:
    return fmean(listed) if (listed := list(values)) else None
