"""Which inputs a run reads, given those that the workspace was made from. None is dropped unless that is asked for."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from posixpath import basename
from typing import Any

from wsc_spark.common.progress import counted
from wsc_spark.corpus.ingest.listing import is_within
from wsc_spark.engine.storage.address import spelled_out
from wsc_spark.engine.workspace.location import Entry, Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.writer import is_scratch
from wsc_spark.errors import InputError, UsageError, WorkspaceError
from wsc_spark.pipeline.request import Request

Files = Iterable[Mapping[str, Any]]  # rows of `sources`

_COMPARED_FILES, _COMPARED_BYTES = 20, 1 << 16
_REMEDY = "or --replace to drop what is missing. The workspace's results are unchanged."


@dataclass
class Inputs:
    links: dict[str, str | None]  # each input's address, and the link that it was given by
    first_addresses: dict[str, str] = field(default_factory=dict)  # of those that have ever moved
    moved_years: set[int] = field(default_factory=set)  # of the inputs that this run takes to have moved

    def record(self, manifest: Manifest) -> None:
        manifest.inputs = sorted(self.links)
        manifest.links = {address: link for address, link in self.links.items() if link}
        manifest.first_addresses = self.first_addresses


def resolve_inputs(request: Request, before: Workspace | None) -> Inputs:
    links = {Location.of(typed).address: _link(typed) for typed in request.inputs}
    earlier = before.manifest if before else Manifest()
    if request.add or not links:
        links = _earlier_inputs(earlier) | links
    if not before:
        if not links:
            raise UsageError("name the files or folders to read: this workspace has none recorded yet.")
        return Inputs(links)
    inputs = Inputs(links, {address: first for address, first in earlier.first_addresses.items() if address in links})
    entry = cache(lambda address: Location(address).entry())
    new = [address for address in links if address not in earlier.inputs]
    dropped: list[tuple[str, Files]] = []
    for old in (address for address in earlier.inputs if address not in links):
        files, old_link = _files_of(before, old), earlier.links.get(old, old)
        by_same_name = [address for address in new if links[address] == old_link or _are_frames(address, old)]
        likeliest_first = sorted(new, key=lambda address: basename(address) != basename(old))
        with_same_files = (at for at in likeliest_first if _holds(entry(at), old, files, is_only_one=len(new) == 1))
        if address := next(iter(by_same_name), None) or next(with_same_files, None):
            new.remove(address)
            inputs.first_addresses[address] = earlier.first_addresses.get(old, old)
            inputs.moved_years.update(year for file in files for year in file["years"])
            if not by_same_name and (lost := [file for file in files if not _counterpart(file, old, address).entry()]):
                dropped.append((old, lost))
        elif not _is_still_read(before, old, files, links):
            dropped.append((old, files))
    if dropped and not request.replace:
        raise InputError(_refusal(before, dropped))
    if not links:
        raise UsageError("name the files or folders to read: those that this workspace was made from are gone.")
    return inputs


def require_moved_years(inputs: Inputs, manifest: Manifest) -> None:
    """Names and sizes only suggest a move, as does a link that now leads elsewhere. The years must bear it out."""
    select = manifest.settings["select"]
    wanted = (year for year in inputs.moved_years if select["first_year"] <= year <= select["last_year"])
    if lost := sorted(year for year in wanted if str(year) not in manifest.results("ingest")):
        raise InputError(
            f"the input lacks {counted(len(lost), 'year')} that the workspace has ({_span(lost)}). Give the whole "
            f"archive, or --add to read new files beside the earlier ones, {_REMEDY}"
        )


def _link(typed: str) -> str | None:
    """The path as it was typed, if that leads through a link. The link may later be moved to a newer copy."""
    path, location = os.path.normpath(spelled_out(typed)), Location.of(typed)
    return path if location.is_local and path != location.address else None


def _earlier_inputs(earlier: Manifest) -> dict[str, str | None]:
    """Those of the recorded inputs that are still there. What becomes of the others is decided as for any run."""
    if any(map(is_scratch, earlier.inputs)):
        raise UsageError(
            "this workspace was made from a DataFrame, which cannot be read again. Give the whole archive."
        )
    found: dict[str, str | None] = {}
    for address in earlier.inputs:
        link = earlier.links.get(address)
        if link and Location.of(link).entry():
            found[Location.of(link).address] = link
        elif Location(address).entry():
            found[address] = None
    return found


def _are_frames(*addresses: str) -> bool:
    return all(map(is_scratch, addresses))


def _files_of(before: Workspace, address: str) -> "_Files":
    with suppress(WorkspaceError):  # with `sources` damaged, nothing can be shown to have moved
        alone = before.between("sources", address, address)
        return _Files(alone if len(alone) else before.between("sources", f"{address}/", f"{address}/\U0010ffff"))
    return _Files(None)


class _Files:
    """The rows of `sources` that gave an input's documents. They may be a million, so they stay in Arrow."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __iter__(self) -> Iterator[dict[str, Any]]:
        batches = self._table.to_batches(1000) if self._table is not None else ()
        rows = (row for batch in batches for row in batch.to_pylist())
        return (row for row in rows if row["years"] or len(self._table) == 1)


def _counterpart(file: Mapping[str, Any], old: str, new: str) -> Location:
    return Location(new + file["source"].removeprefix(old))


def _holds(new: Entry | None, old: str, files: Files, is_only_one: bool) -> bool:
    """Whether `new` has most of an earlier input's files, by their names and sizes."""
    if not new:
        return False
    sample = list(islice(files, 1000))
    if not sample:  # a folder of links to files elsewhere
        return is_only_one and new.is_folder and not Location(old).entry()
    if sample[0]["source"] == old and sample[0]["size"] != new.size:
        return False
    pairs = ((file, _counterpart(file, old, new.location.address)) for file in sample)
    alike = [
        (Location(file["source"]), at) for file, at in pairs if (found := at.entry()) and found.size == file["size"]
    ]
    # Two years' files may have one name and one size. Where the earlier ones are still there, they can be compared.
    comparable = ((was, now) for was, now in alike[:_COMPARED_FILES] if was.entry())
    return 2 * len(alike) >= len(sample) and all(_start_of(was) == _start_of(now) for was, now in comparable)


def _start_of(file: Location) -> bytes:
    with file.open() as stream:
        return bytes(stream.read(_COMPARED_BYTES))


def _is_still_read(before: Workspace, old: str, files: Files, now: Mapping[str, object]) -> bool:
    """As part of a folder above it, or because each of its files is now named by itself."""
    if is_within(old, now):
        return True
    if not any(True for _ in files) or not all(is_within(file["source"], now) for file in files):
        return False
    earlier = dict.fromkeys(before.manifest.inputs)
    linked = (row for row in before.rows("sources") if row["years"] and not is_within(row["source"], earlier))
    return all(is_within(row["source"], now) for row in linked)  # they may have been reached through `old`


def _refusal(before: Workspace, dropped: list[tuple[str, Files]]) -> str:
    files, years = 0, set[int]()
    for file in (file for _, own_files in dropped for file in own_files):
        files += 1
        years.update(file["years"])
    names = ["a DataFrame" if is_scratch(address) else address for address, _ in dropped]
    named = ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if names[3:] else "")
    cost = f" That would remove {counted(files, 'file')}, with text of {counted(len(years), 'year')} ({_span(years)})."
    return (
        f"{before.root} was made from {named}, which this run would not read, or not all of.{cost * bool(years)}\n"
        f"Name it too, or its new place if it has moved. Or give --add to read the new input beside it, {_REMEDY}"
    )


def _span(years: Iterable[int]) -> str:
    first, last = min(years, default=0), max(years, default=0)
    return f"{first}" if first == last else f"{first}-{last}"
