"""Some of a word's uses in lists, with the unit and path that each belongs to. They tie traced senses to those."""

import heapq

from wsc_spark.common.grouping import Row
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.senses.published.lists import published_lists
from wsc_spark.senses.uses.find import Finder, context, lot

_LISTED = 120


def listed_uses(workspace: Workspace, word: str, finder: Finder) -> list[Row]:
    paths = {unit: path["path_id"] for path in list(workspace.rows("paths", word))[::-1] for unit in path["unit_ids"]}
    if not paths:
        return []
    lists = workspace.rows("attestations", word)
    if not workspace.manifest.has("attestations"):
        lists = (row for row in published_lists(workspace, list(workspace.rows("units", word))) if row["sense"])
    chosen = heapq.nsmallest(_LISTED, lists, key=lambda row: lot(row["doc_key"], row["start"]))
    quotes, found = [row["quote"] for row in chosen], dict[int, tuple[int, int]]()
    for own, number, *span in finder.spans(quotes):
        middle = len(quotes[number]) // 2  # where the list is
        if own == word and (number not in found or abs(span[0] - middle) < abs(found[number][0] - middle)):
            found[number] = span[0], span[1]
    return [
        context(quotes[number], *span)
        | {"word": word, "unit_id": (unit := chosen[number]["sense"]), "path_id": paths[unit]}
        for number, span in sorted(found.items())
    ]
