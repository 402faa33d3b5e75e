"""How the input files differ from those that the workspace was made from. No Spark is needed to tell."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from contextlib import ExitStack
from typing import Any

from wsc_spark.ingest.inventory import File, Inventory
from wsc_spark.ingest.listing import Source, list_sources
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
        for file in (file for file in self.files() if not file.unchanged):
            kind = "added" if not file.known else "changed" if file.listed else "removed"
            self.outdated.update(file.years)
            self.counts[kind] += 1
            if self.counts[kind] <= _EXAMPLES:
                self.examples.setdefault(kind, []).append(file.source)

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
