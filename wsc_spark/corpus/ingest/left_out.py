"""What was left out, and why."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from wsc_spark.common.progress import counted
from wsc_spark.engine.workspace.reader import Workspace

_EACH = 3


def bad_lines(workspace: Workspace, most: int | None = None) -> Iterator[str]:
    """Every bad file, or the first `most`, with its first few faults. An archive's members are files too."""
    rows = (row for row in workspace.rows("skipped") if row["bad"])
    by_file = groupby(rows, lambda row: (row["source"], _member(row)))
    for (source, _), problems in islice(by_file, most):
        yield from map(_line, islice(problems, _EACH))
        if more := sum(problem["rows"] for problem in problems):
            yield f"  {source}: {more:,} more"
    if more := sum(1 for _ in by_file):
        yield f"  and {counted(more, 'more bad file')}"


def harmless_lines(workspace: Workspace) -> Iterator[str]:
    """One example of each reason."""
    kinds: dict[str, tuple[str, int]] = {}
    for row in workspace.rows("skipped"):
        if not row["bad"]:
            kind = "a copy" if row["reason"].startswith("a copy") else row["reason"]
            example, count = kinds.get(kind) or (_line(row), 0)
            kinds[kind] = example, count + 1
    for example, count in kinds.values():
        yield example + (f" (and {count - 1:,} like it)" if count > 1 else "")


def _member(row: Mapping[str, Any]) -> str:
    first = (row["place"] or "").partition(", ")[0]
    return first if "." in first and not first.startswith("page ") else ""


def _line(row: Mapping[str, Any]) -> str:
    cost = f" ({row['rows']:,} rows)" if row["rows"] > 1 else ""
    return f"  {', '.join(filter(None, itemgetter('source', 'place')(row)))}{cost}: {row['reason']}"
