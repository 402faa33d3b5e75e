"""`wsc show DIR` for the published method: the changes that most clusters bear out."""

import pyarrow.compute as pc

from wsc_spark.common.progress import counted, listed
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.results.text.names import EVENT_NAMES, UNTESTED, years_of_slices
from wsc_spark.results.text.summary import why_empty


def findings(workspace: Workspace, top: int) -> list[str]:
    events = workspace.table("events")
    events = events.filter(pc.equal(events["evidence"], "clusters"))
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
        years = years_of_slices(workspace.manifest, event["year"])
        lines.append(f"  {years}  {event['word']:<18} {what}: {listed(event['terms'], 6)}")
        if len(lines) - 2 == top:
            break
    return [*lines, "", UNTESTED]
