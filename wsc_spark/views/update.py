"""What a run would do, and what an update changed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wsc_spark.progress import counted
from wsc_spark.views.names import EVENT_NAMES, listed

Summary = Mapping[str, Any]
_EACH = 5


def plan_lines(plan: Summary) -> Iterator[str]:
    for kind, own in plan["files"].items():
        if own["count"]:
            examples = ", ".join(own["examples"] + ["..."] * (own["count"] > len(own["examples"])))
            yield f"{counted(own['count'], 'file')} {kind}: {examples}"
    for stage, work in plan["stages"].items():
        parts = [listed(work["parts"], 8)] if work["parts"] else []
        parts += ["the years in new and changed files"] * (stage == "ingest" and _reads_files(plan))
        yield f"{stage}: would be done{' for ' * bool(parts)}{' and '.join(parts)}: {'; '.join(work['why'])}"
    yield "Nothing was written." if plan["stages"] else "Up to date: a run would do nothing."


def update_lines(summary: Summary, file: object) -> Iterator[str]:
    if "findings" not in summary:
        return
    findings, senses = summary["findings"], summary["senses"]
    counts = ", ".join(f"{len(own):,} {kind}" for kind, own in findings.items())
    yield f"Findings since version {summary['previous_version']}: {counts}"
    for kind, own in findings.items():
        for event in own[:_EACH]:
            yield f"  {kind}: {event['word']}, {_told(event)}" + (
                f", was {_told(event['was'])}" if "was" in event else ""
            )
    moved = [f"  {old} -> {new or 'no sense like it'}" for old, new in senses["moved"].items()]
    yield from [f"Sense ids: {senses['kept']:,} kept, {len(moved):,} not", *moved[:_EACH]]
    if _some_left_out([*findings.values(), moved]):
        yield f"All of them are in {file}"


def _reads_files(plan: Summary) -> bool:
    return bool(plan["files"]["added"]["count"] or plan["files"]["changed"]["count"])


def _some_left_out(groups: Sequence[Sequence[object]]) -> bool:
    return any(len(group) > _EACH for group in groups)


def _told(event: Summary) -> str:
    return f"{EVENT_NAMES[event['type']]} in {event['year']}"
