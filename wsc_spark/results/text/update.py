"""What a run would do, and what an update changed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wsc_spark.common.progress import counted, listed
from wsc_spark.pipeline.request import settings_lines
from wsc_spark.results.text.names import EVENT_NAMES

Summary = Mapping[str, Any]
_EACH = 5


def plan_lines(plan: Summary) -> Iterator[str]:
    for kind, files in plan["files"].items():
        if files["count"]:
            examples = ", ".join(files["examples"] + ["..."] * (files["count"] > len(files["examples"])))
            yield f"{counted(files['count'], 'file')} {kind}: {examples}"
    for stage, work in plan["stages"].items():
        parts = [listed(work["parts"], 8)] if work["parts"] else []
        parts += ["the years in new and changed files"] * (stage == "ingest" and _reads_files(plan))
        yield f"{stage}: would be done{' for ' * bool(parts)}{' and '.join(parts)}: {'; '.join(work['why'])}"
    yield "Nothing was written." if plan["stages"] else "Up to date: a run would do nothing."


def update_lines(summary: Summary, file: object) -> Iterator[str]:
    if "previous_version" in summary and "years" in summary:
        yield f"Since version {summary['previous_version']}: {'; '.join(_input_changes(summary))}"
        yield from settings_lines(summary["settings"])
    elif summary.get("status") == "unchanged":
        yield f"Nothing has changed since version {summary['version']}: no file or year was added or removed"
    if "findings" not in summary:
        return
    findings, senses = summary["findings"], summary["senses"]
    counts = ", ".join(f"{len(events):,} {kind}" for kind, events in findings.items())
    yield f"Findings since version {summary['previous_version']}: {counts}"
    for kind, events in findings.items():
        for event in events[:_EACH]:
            yield f"  {kind}: {event['word']}, {_describe_event(event)}" + (
                f", was {_describe_event(event['was'])}" if "was" in event else ""
            )
    moved = [f"  {old} -> {new or 'no sense like it'}" for old, new in senses["moved"].items()]
    yield from [f"Sense ids: {senses['kept']:,} kept, {len(moved):,} not", *moved[:_EACH]]
    if _some_left_out([*findings.values(), moved]):
        yield f"All of them are in {file}"


def _input_changes(summary: Summary) -> Iterator[str]:
    if files := summary.get("files"):
        told = (
            f"{counted(of['count'], 'file')} {kind}" for kind, of in files.items() if of["count"] or kind == "removed"
        )
        yield ", ".join(told)
    yield ", ".join(
        f"{counted(len(years), 'year')} {kind}" + (f" ({listed(list(map(str, years)), 8)})" if years else "")
        for kind, years in summary["years"].items()
        if years or kind == "removed"
    )


def _reads_files(plan: Summary) -> bool:
    return bool(plan["files"]["added"]["count"] or plan["files"]["changed"]["count"])


def _some_left_out(groups: Sequence[Sequence[object]]) -> bool:
    return any(len(group) > _EACH for group in groups)


def _describe_event(event: Summary) -> str:
    return f"{EVENT_NAMES[event['type']]} in {event['year']}"
