"""Manifests: numbered JSON files that are written once and never changed.

One that does not parse is still being written, or is damaged. Readers pass over it with a warning, so publishing
needs neither a rename nor a lock.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.migrations import from_format_1
from wsc_spark.engine.workspace.tables import STAGE_ORDER
from wsc_spark.errors import WorkspaceError

FORMAT = 2
MANIFESTS = "manifests"
WHOLE = "all"  # the one part of a stage that is not split by year or slice


def fingerprint(*inputs: object) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Result:
    """What a stage made for one year or slice."""

    key: str
    files: dict[str, list[str]]  # by table, relative to the workspace
    counts: dict[str, int]
    # By file, its first and last word, so that a reader need not open it to learn that it lacks a word.
    word_ranges: dict[str, list[str]] = field(default_factory=dict)
    replaces: list[str] = field(default_factory=list)  # words whose rows from other stages give way to this one's


Results = dict[str, Result]  # by year, slice or WHOLE


@dataclass
class Manifest:
    release: str = ""
    inputs: list[str] = field(default_factory=list)
    links: dict[str, str] = field(default_factory=dict)  # the paths by which inputs were given, if through a link
    first_addresses: dict[str, str] = field(default_factory=dict)  # of inputs that have moved; ids keep those names
    chosen: dict[str, Any] | None = None  # the preset and the settings that runs were given; format 1 did not say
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
    # Only in the draft of a run that succeeded: the version that readers then saw. The next run goes on from it.
    stands_at: int | None = field(default=None, compare=False)

    def results(self, stage: str) -> Results:
        return self.stages.get(stage, {})

    def has(self, table: str) -> bool:
        return any(table in result.files for results in self.stages.values() for result in results.values())

    def files(self, *tables: str) -> list[str]:
        def position(stage: str) -> int:
            return STAGE_ORDER.index(stage) if stage in STAGE_ORDER else -1

        results = (result for stage in sorted(self.stages, key=position) for result in self.stages[stage].values())
        return [file for result in results for table in tables for file in result.files.get(table, [])]

    def files_between(self, table: str, first: str, last: str) -> list[str]:
        """Those that may have a word from `first` to `last`."""
        results = (result for stage in self.stages.values() for result in stage.values() if table in result.files)
        ranges = {name: words for result in results for name, words in result.word_ranges.items()}
        lacking = {name for name, (lowest, highest) in ranges.items() if highest < first or last < lowest}
        return [name for name in self.files(table) if name not in lacking]

    def replaced_words(self, table: str) -> dict[str, list[str]]:
        """By file, the words whose rows no longer count, in order."""
        results = [result for stage in self.stages.values() for result in stage.values() if table in result.files]
        words = sorted({word for result in results for word in result.replaces})
        return {name: words for result in results if words and not result.replaces for name in result.files[table]}

    def by_year(self, stage: str, count: str) -> dict[int, int]:
        return {int(part): made.counts[count] for part, made in self.results(stage).items() if part != WHOLE}

    def rows(self, table: str) -> int:
        """In all its files, with those that are replaced."""
        results = (result for stage in self.stages.values() for result in stage.values() if table in result.files)
        return sum(result.counts.get(table, 0) for result in results)

    def total(self, stage: str, count: str) -> int:
        return sum(result.counts.get(count, 0) for result in self.results(stage).values())


def read_latest(folder: Location) -> Manifest | None:
    return next(newest_first(folder), None)


def newest_first(folder: Location) -> Iterator[Manifest]:
    """Those that can be read."""
    return filter(None, (read_manifest(folder, number) for number in manifest_numbers(folder)))


def read_manifest(folder: Location, number: int) -> Manifest | None:
    """None if it is missing, half written or damaged."""
    try:
        with manifest_file(folder, number).open() as file:
            content = json.loads(file.read())
        found = content.pop("wsc_format")
        if found > FORMAT:
            raise WorkspaceError(
                f"{manifest_file(folder, number)} has workspace format {found}, and this release reads up to format "
                f"{FORMAT}. Upgrade wsc-spark."
            )
        if found == 1:
            from_format_1(content)
        return _validate_manifest(content | {"number": number})
    except (FileNotFoundError, IsADirectoryError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def manifest_file(folder: Location, number: int) -> Location:
    return folder / f"{number:06}.json"


def manifest_numbers(folder: Location) -> list[int]:
    """The highest first."""
    names = (entry.name for entry in folder.entries() if re.fullmatch(r"\d{6}\.json", entry.name))
    return sorted((int(name[:6]) for name in names), reverse=True)


def next_number(folder: Location) -> int:
    return max(manifest_numbers(folder), default=0) + 1


def write_next(folder: Location, manifest: Manifest) -> None:
    manifest.number = next_number(folder)
    manifest.written = datetime.now(UTC).isoformat(timespec="seconds")
    with manifest_file(folder, manifest.number).create() as file:
        file.write(json.dumps({"wsc_format": FORMAT} | vars(manifest), default=vars).encode())


def _validate_manifest(content: dict[str, Any]) -> Manifest:
    """A damaged manifest may still be JSON."""
    content["stages"] = {
        stage: {part: Result(**result) for part, result in results.items()}
        for stage, results in content["stages"].items()
    }
    manifest = Manifest(**content)
    datetime.fromisoformat(manifest.written)
    blank = vars(Manifest())
    is_typed = all(isinstance(content[name], type(blank[name])) for name in ("inputs", "settings", "resources", "run"))
    results = [result for stage in manifest.stages.values() for result in stage.values()]
    files = (name for result in results for names in result.files.values() for name in names)
    counts = (count for result in results for count in result.counts.values())
    words = (word for result in results for first, last in result.word_ranges.values() for word in (first, last))
    names = chain(files, words, *(result.replaces for result in results))
    if not is_typed or not all(isinstance(name, str) for name in names) or not all(isinstance(n, int) for n in counts):
        raise ValueError("a field has the wrong type")
    return manifest
