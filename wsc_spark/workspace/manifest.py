"""Manifests: numbered JSON files that are written once and never changed.

One that does not parse is still being written, or its writer died. Readers pass over it, so publishing
needs neither a rename nor a lock.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from wsc_spark.errors import WorkspaceError
from wsc_spark.workspace.location import Location

FORMAT = 1
WHOLE = "all"  # the one part of a stage that is not split by year or slice


def fingerprint(*inputs: object) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Result:
    """What a stage made for one year or slice."""

    key: str
    files: dict[str, list[str]]  # by table, relative to the workspace
    counts: dict[str, int]


Results = dict[str, Result]  # by year, slice or WHOLE


@dataclass
class Manifest:
    release: str = ""
    inputs: list[str] = field(default_factory=list)
    preset: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    resources: dict[str, str] = field(default_factory=dict)
    stages: dict[str, Results] = field(default_factory=dict)
    trace: dict[str, Any] = field(default_factory=dict)  # the traced words and their settings, which runs keep
    stage_versions: dict[str, int] = field(default_factory=dict)
    software: dict[str, str] = field(default_factory=dict, compare=False)
    run: str = field(default="", compare=False)
    number: int = field(default=0, compare=False)
    written: str = field(default="", compare=False)

    def results(self, stage: str) -> Results:
        return self.stages.get(stage, {})

    def has(self, table: str) -> bool:
        return any(table in result.files for results in self.stages.values() for result in results.values())

    def files(self, *tables: str) -> list[str]:
        return [
            file
            for stage in sorted(self.stages, key="trace".__eq__)  # whichever was made first
            for result in self.stages[stage].values()
            for table in tables
            for file in result.files.get(table, [])
        ]

    def by_year(self, stage: str, count: str) -> dict[int, int]:
        return {int(part): made.counts[count] for part, made in self.results(stage).items() if part != WHOLE}

    def total(self, stage: str, count: str) -> int:
        return sum(result.counts.get(count, 0) for result in self.results(stage).values())


def read_latest(folder: Location) -> Manifest | None:
    return next(newest_first(folder), None)


def newest_first(folder: Location) -> Iterator[Manifest]:
    for number in sorted(_numbers(folder), reverse=True):
        try:
            with (folder / f"{number:06}.json").open() as file:
                content = json.loads(file.read())
        except (ValueError, FileNotFoundError):
            continue
        if not isinstance(content, dict) or "wsc_format" not in content:
            continue
        if (found := content.pop("wsc_format")) != FORMAT:
            raise WorkspaceError(
                f"{folder}/{number:06}.json has workspace format {found}, and this release reads format "
                f"{FORMAT}. Upgrade wsc-spark."
            )
        content["stages"] = {
            stage: {part: Result(**result) for part, result in results.items()}
            for stage, results in content["stages"].items()
        }
        content["number"] = number
        yield Manifest(**content)


def next_number(folder: Location) -> int:
    return max(_numbers(folder), default=0) + 1


def write_next(folder: Location, manifest: Manifest) -> None:
    manifest.number = next_number(folder)
    manifest.written = datetime.now(UTC).isoformat(timespec="seconds")
    with (folder / f"{manifest.number:06}.json").create() as file:
        file.write(json.dumps({"wsc_format": FORMAT} | vars(manifest), default=vars).encode())


def _numbers(folder: Location) -> list[int]:
    return [int(entry.name[:6]) for entry in folder.entries() if re.fullmatch(r"\d{6}\.json", entry.name)]
