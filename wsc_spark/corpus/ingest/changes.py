"""How the input files differ from those that the workspace was made from. No Spark is needed to tell."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from contextlib import ExitStack
from functools import lru_cache
from typing import Any

from wsc_spark.corpus.ingest.inventory import File, Inventory
from wsc_spark.corpus.ingest.listing import Source, is_within, list_sources
from wsc_spark.corpus.ingest.side_files import is_not_text
from wsc_spark.corpus.ingest.stage import reading_key
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.writer import Draft, is_scratch
from wsc_spark.errors import InputError
from wsc_spark.settings import IngestSettings

_KINDS = ("added", "changed", "removed", "moved")
_EXAMPLES = 5


class InputChanges:
    def __init__(self, draft: Draft, skip_bad: bool, cleanup: ExitStack) -> None:
        manifest = draft.manifest
        self._draft, self._inventory = draft, take_inventory(draft, cleanup)
        self.key, self.count = self._inventory.key, self._inventory.count
        before = {part: made for part, made in manifest.results("sources").items() if draft.intact(made)}
        self._before = Workspace(draft.root, Manifest(stages={"sources": before}))
        # A bad file is tried again rather than refused from memory: its fault may have been the network's.
        self._retry = not skip_bad
        self.old_years = manifest.results("ingest") if before else {}
        self.outdated = {int(year) for year, result in self.old_years.items() if not draft.intact(result)}
        self.counts: Counter[str] = Counter()  # of files added, changed and removed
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

        for folder, years in emptied.items():
            if len(years) > 1:  # a disk that is not mounted leaves an empty folder
                raise InputError(
                    f"{folder} is empty, and held {len(years)} years' files. If its disk is not mounted, mount it. "
                    "If those years are meant to go, delete the empty folder too."
                )

    def summary(self) -> dict[str, dict[str, Any]]:
        """How the files differ from those of the version that readers see, whatever failed runs have read since."""
        now, published = self._draft.manifest, self._draft.published or Manifest()
        sources = published.results("sources")
        kinds: dict[str, dict[str, Any]] = {kind: {"count": 0, "examples": []} for kind in _KINDS}
        if not all(map(self._draft.intact, sources.values())) or self.key in (made.key for made in sources.values()):
            return kinds
        moved = moves(published, now)
        moved_to = {address: old for old, address in moved.items()}
        # A stamp also changes with the settings and the release, which changes no file.
        is_read_alike = published.stage_versions == now.stage_versions and reading_key(published) == reading_key(now)
        for file in self._inventory.against(Workspace(self._draft.root, published).rows("sources"), ()):
            if is_scratch(file.source) or not (kind := _kind(file, moved, is_read_alike)):
                continue
            kinds[kind]["count"] += 1
            if len(kinds[kind]["examples"]) < _EXAMPLES and not (kind == "added" and is_within(file.source, moved_to)):
                kinds[kind]["examples"].append(file.source)
        kinds["added"]["count"] = max(0, kinds["added"]["count"] - kinds["moved"]["count"])
        return kinds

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


def take_inventory(workspace: Workspace, cleanup: ExitStack) -> Inventory:
    manifest = workspace.manifest
    inputs, settings = list(map(Location, manifest.inputs)), IngestSettings(**manifest.settings["ingest"])
    sources = list_sources(inputs, workspace.root, settings, reading_key(manifest), manifest.first_addresses)
    return Inventory(sources, cleanup)


def moves(before: Manifest, now: Manifest) -> dict[str, str]:
    """The inputs that have moved, by their earlier address."""
    by_first = {now.first_addresses.get(address, address): address for address in now.inputs}
    found = {old: by_first.get(before.first_addresses.get(old, old), old) for old in before.inputs}
    return {old: address for old, address in found.items() if address != old}


def _kind(file: File, moved: Mapping[str, str], is_read_alike: bool) -> str | None:
    if not file.known:
        return "added"
    if not file.listed:
        old = is_within(file.source, moved)
        return "moved" if old and Location(moved[old] + file.source.removeprefix(old)).entry() else "removed"
    is_touched = (file.listed.size, file.listed.modified) != (file.known["size"], file.known["modified"])
    return "changed" if not file.unchanged and (is_read_alike or is_touched) else None


def _empty_folder(folder: Location) -> str | None:
    """The nearest of a folder and those above it that exists, if nothing is in it."""
    while not folder.entry() and folder.parent != folder:
        folder = folder.parent
    return None if any(not is_not_text(entry.name) for entry in folder.entries()) else folder.address
