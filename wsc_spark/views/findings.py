"""`wsc show DIR` for the published method: the changes that most clusters bear out."""

import pyarrow.compute as pc

from wsc_spark.pipeline.keys import years_by_slice
from wsc_spark.progress import counted
from wsc_spark.views.names import EVENT_NAMES, listed
from wsc_spark.views.summary import why_empty
from wsc_spark.workspace.reader import Workspace

UNTESTED = (
    "These events follow the published method and are not tested statistically: a cluster also appears\n"
    "when an archive merely grows. Read the lists behind one before citing it (wsc export DIR lists --word W)."
)


def findings(workspace: Workspace, top: int) -> list[str]:
    events = workspace.table("events")
    events = events.filter(events["q_value"].is_null())  # the rest are traced words'
    if not events.num_rows:
        return [why_empty(workspace) or "No events: every tracked sense is there from the start, and stays."]
    lines = [f"The strongest of {counted(events.num_rows, 'event')}, by the clusters that bear them out:", ""]
    told: set[tuple[int, str]] = set()
    order = pc.sort_indices(events, [("support", "descending"), ("year", "ascending"), ("word", "ascending")])
    for index in order.to_pylist():
        (event,) = events.slice(index, 1).to_pylist()
        # Every member of a new cluster has much the same event; one of them tells it.
        subjects = {(event["year"], term) for term in (event["word"], *event["terms"][:3])}
        if subjects & told:
            continue
        told |= {(event["year"], term) for term in (event["word"], *event["terms"])}
        what = f"{EVENT_NAMES[event['type']]}, {counted(event['support'], 'cluster')}"
        lines.append(f"  {years(workspace, event['year'])}  {event['word']:<18} {what}: {listed(event['terms'], 6)}")
        if len(lines) - 2 == top:
            break
    return [*lines, "", UNTESTED]


def years(workspace: Workspace, first: int, last: int | None = None) -> str:
    """The years that slices `first` to `last` cover, within the archive's own."""
    last = first if last is None else last
    if workspace.manifest.results("graph"):
        slices = years_by_slice(workspace.manifest)
        first, last = slices[first][0], slices[last][-1]
    return f"{first}" if first == last else f"{first}-{last}"
