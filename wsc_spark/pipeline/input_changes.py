"""How the input files differ from those that the workspace was made from. No Spark is needed to tell."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from contextlib import ExitStack
from functools import lru_cache
from typing import Any

from wsc_spark.errors import InputError
from wsc_spark.ingest.inventory import File, Inventory
from wsc_spark.ingest.listing import Source, is_not_text, list_sources
from wsc_spark.pipeline.keys import ingest_salt
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import Manifest
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.writer import Draft

_EXAMPLES = 5


class InputChanges:
    def __init__(self, draft: Draft, skip_bad: bool, cleanup: ExitStack) -> None:
        manifest = draft.manifest
        listed = list_sources(map(Location, manifest.inputs), draft.root, ingest_salt(manifest))
        self._inventory = Inventory(listed, cleanup)
        self.key, self.count = self._inventory.key, self._inventory.count
        before = {part: made for part, made in manifest.results("sources").items() if draft.intact(made)}
        self._before = Workspace(draft.root, Manifest(stages={"sources": before}))
        # A bad file is tried again rather than refused from memory: its fault may have been the network's.
        self._retry = not skip_bad
        self.old_years = manifest.results("ingest") if before else {}
        self.outdated = {int(year) for year, result in self.old_years.items() if not draft.intact(result)}
        self.counts: Counter[str] = Counter()  # of files added, changed and removed
        self.examples: dict[str, list[str]] = {}
        inputs = tuple(f"{address}/" for address in manifest.inputs)
        emptied, empty_folder = dict[str, set[int]](), lru_cache(64)(_empty_folder)
        for file in (file for file in self.files() if not file.unchanged):
            if (
                not file.listed
                and file.source.startswith(inputs)
                and (folder := empty_folder(Location(file.source).parent))
            ):
                emptied.setdefault(folder, set()).update(file.years)
            kind = "added" if not file.known else "changed" if file.listed else "removed"
            self.outdated.update(file.years)
            self.counts[kind] += 1
            if self.counts[kind] <= _EXAMPLES:
                self.examples.setdefault(kind, []).append(file.source)

        for folder, years in emptied.items():
            if len(years) > 1:  # a disk that is not mounted leaves an empty folder
                raise InputError(
                    f"{folder} is empty, and held {len(years)} years' files. If its disk is not mounted, mount it. "
                    "If those years are meant to go, delete the empty folder too."
                )

    def summary(self) -> dict[str, dict[str, Any]]:
        kinds = ("added", "changed", "removed")
        return {kind: {"count": self.counts[kind], "examples": self.examples.get(kind, [])} for kind in kinds}

    def __bool__(self) -> bool:
        return bool(self.counts or self.outdated)

    def files(self) -> Iterator[File]:
        bad = (row for row in self._before.rows("skipped") if row["bad"]) if self._retry else ()
        return self._inventory.against(self._before.rows("sources"), bad)

    def to_read(self) -> Iterator[Source]:
        return (file.listed for file in self.files() if file.listed and not file.unchanged)

    def sharing(self, years: Set[int]) -> Iterator[Source]:
        """The unchanged files that have documents of these years."""
        return (file.listed for file in self.files() if file.listed and file.unchanged and years & set(file.years))

    def kept(self, table: str) -> Iterator[Mapping[str, Any]]:
        """The rows of `sources` or `skipped` that are of unchanged files."""
        unchanged = (file.source for file in self.files() if file.unchanged)
        source: str | None = ""
        for row in self._before.rows(table):
            while source is not None and source < row["source"]:
                source = next(unchanged, None)
            if source == row["source"]:
                yield row


def _empty_folder(folder: Location) -> str | None:
    """The nearest of a folder and those above it that exists, if nothing is in it."""
    while not folder.entry() and folder.parent != folder:
        folder = folder.parent
    return None if any(not is_not_text(entry.name) for entry in folder.entries()) else folder.address
