"""What was left out, and why."""

from itertools import groupby, islice
from operator import itemgetter

from wsc_spark.progress import counted
from wsc_spark.workspace.reader import Workspace

_FILES, _EACH = 20, 3


def skipped_lines(workspace: Workspace, only_bad: bool = False) -> list[str]:
    """The first few problems of the first few files."""
    rows = (row for row in workspace.rows("skipped") if row["bad"] or not only_bad)
    by_file = groupby(rows, itemgetter("source"))
    lines = []
    for source, problems in islice(by_file, _FILES):
        for problem in islice(problems, _EACH):
            lines.append(f"  {', '.join(filter(None, (source, problem['place'])))}: {problem['reason']}")
        if more := sum(1 for _ in problems):
            lines.append(f"  {source}: {more:,} more")
    if more := sum(1 for _ in by_file):
        lines.append(f"  and {counted(more, 'more file')}")
    return lines
