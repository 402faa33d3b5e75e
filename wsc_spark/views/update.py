"""What a run would do, and what an update changed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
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


def kept_lines(chosen: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[str]:
    kept = {
        name: value for name, value in chosen.items() if name not in given and (name, value) != ("preset", "default")
    }
    if kept:
        named = ", ".join(f"{name}={_shown(value)}" for name, value in kept.items())
        yield f"Settings kept from earlier runs: {named} (--unset NAME or --reset drops them)"


def settings_lines(changed: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    if changed:
        told = (f"{name} was {_shown(value['was'])} and is {_shown(value['is'])}" for name, value in changed.items())
        yield f"Settings changed: {'; '.join(told)}"


def fault_lines(faults: Mapping[str, str]) -> Iterator[str]:
    if faults:
        yield f"Missing or damaged: {counted(len(faults), 'file')}, which `wsc run` remakes"
        yield from (f"  {name}: {fault}" for name, fault in islice(faults.items(), 20))


def update_lines(summary: Summary, file: object) -> Iterator[str]:
    if "previous_version" in summary and "years" in summary:
        yield f"Since version {summary['previous_version']}: {'; '.join(_input_changes(summary))}"
        yield from settings_lines(summary["settings"])
    elif summary.get("status") == "unchanged":
        yield f"Nothing has changed since version {summary['version']}: no file or year was added or removed"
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


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ",".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else f"{value:g}" if isinstance(value, float) else str(value)


def _reads_files(plan: Summary) -> bool:
    return bool(plan["files"]["added"]["count"] or plan["files"]["changed"]["count"])


def _some_left_out(groups: Sequence[Sequence[object]]) -> bool:
    return any(len(group) > _EACH for group in groups)


def _told(event: Summary) -> str:
    return f"{EVENT_NAMES[event['type']]} in {event['year']}"
