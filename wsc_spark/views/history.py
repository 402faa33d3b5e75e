"""`wsc show DIR WORD` for the published method: a word's units, as in the 2017 paper's Table 2."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from wsc_spark.progress import counted
from wsc_spark.views.findings import UNTESTED, years
from wsc_spark.views.names import EVENT_NAMES, listed
from wsc_spark.views.unknown import unknown_word
from wsc_spark.workspace.reader import Workspace

Row = dict[str, Any]
_CLUSTERS, _TERMS = 5, 9  # shown of each unit and of each cluster


def history(workspace: Workspace, word: str, whole: bool) -> list[str]:
    """With `whole`, every cluster and term; else an extract."""
    clusters = {row["cluster_id"]: row for row in workspace.rows("clusters", word)}
    listings = list(workspace.rows("terms", word))
    if not clusters and not listings:
        raise unknown_word(workspace, word)
    units = list(workspace.rows("units", word))
    paths = list(workspace.rows("paths", word))
    events = [event for event in workspace.rows("events", word) if event["evidence"] != "uses"]
    names = {unit["unit_id"]: f"u{number}" for number, unit in enumerate(units, 1)}
    show = _ClusterLines(workspace, word, whole)

    lines = [
        f"{word}: {counted(len(clusters), 'cluster')}, {counted(len(units), 'unit')}, {counted(len(paths), 'path')}"
    ]
    if listings:
        span = years(workspace, listings[0]["slice"], listings[-1]["slice"])
        lines.append(f"It stands in {counted(sum(row['count'] for row in listings), 'list')}, {span}.")
    for unit in units:
        own = [clusters[name] for name in unit["cluster_ids"]]
        span = years(workspace, unit["first"], unit["last"])
        lines += [
            "",
            f"Unit {names[unit['unit_id']]}: {span}, {counted(len(own), 'cluster')}  [{unit['unit_id']}]",
        ]
        lines += show(own)
    if not units:
        lines += ["", _why_no_units(workspace, word, len(clusters)), *show(list(clusters.values()))]
        return lines
    if single := len(clusters) - sum(len(unit["cluster_ids"]) for unit in units):
        lines += ["", f"Dropped as noise: {counted(single, 'cluster')} in units too short to keep."]
    lines += ["", "Paths", *(f"  {' -> '.join(names[name] for name in path['unit_ids'])}" for path in paths)]
    lines += ["", "Events"]
    for event in events:
        terms = listed(event["terms"], None if whole else _TERMS)
        when = years(workspace, event["year"])
        lines.append(f"  {when}  {names[event['sense']]:<4} {EVENT_NAMES[event['type']]}: {terms}")
    return [*lines, "", UNTESTED] if events else [*lines, "  none"]


class _ClusterLines:
    def __init__(self, workspace: Workspace, word: str, whole: bool) -> None:
        self._workspace, self._word, self._whole = workspace, word, whole
        self._beside = {
            (edge["slice"], edge["b"] if edge["a"] == word else edge["a"]): edge["count"]
            for edge in workspace.rows("edges", word)
        }

    def __call__(self, clusters: Sequence[Row]) -> list[str]:
        """A line for each cluster. The word's own neighbours lead, since a large cluster says little of it."""
        participation = Counter(term for cluster in clusters for term in cluster["members"])
        if not self._whole and len(clusters) > _CLUSTERS:
            clusters = [clusters[step * (len(clusters) - 1) // (_CLUSTERS - 1)] for step in range(_CLUSTERS)]
        lines = []
        for cluster in clusters:
            weights = {
                term: (term == self._word, self._beside.get((cluster["slice"], term), 0), participation[term])
                for term in cluster["members"]
            }
            terms = sorted(weights, key=weights.__getitem__, reverse=True)
            lines.append(
                f"  {years(self._workspace, cluster['slice'])}  {listed(terms, None if self._whole else _TERMS)}"
            )
        return lines


def _why_no_units(workspace: Workspace, word: str, clusters: int) -> str:
    settings = workspace.manifest.settings["track"]
    if not clusters:
        return "It is in no cluster: too few of its lists share terms. Wider slices may help (graph.slice_years)."
    if settings["words"] and word not in settings["words"]:
        return "It was not among the words tracked (track.words). Its clusters:"
    return f"No unit of it has {settings['min_clusters']} clusters or more (track.min_clusters). Its clusters:"
