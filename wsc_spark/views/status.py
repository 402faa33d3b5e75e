"""`wsc status`: what is there, what is stale, and what was left out."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress

from wsc_spark.errors import WorkspaceError, WscError
from wsc_spark.pipeline.input_changes import take_inventory
from wsc_spark.pipeline.keys import VERSIONS, stale_years
from wsc_spark.progress import counted
from wsc_spark.settings import chosen_in
from wsc_spark.views.quality import quality_lines
from wsc_spark.views.summary import summary
from wsc_spark.views.update import fault_lines, kept_lines, update_lines
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import MANIFESTS, WHOLE, next_number
from wsc_spark.workspace.notes import read_note, summary_file
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.writer import is_scratch


def status_lines(workspace: Workspace, verify: bool = False) -> list[str]:
    manifest, faults = workspace.manifest, workspace.faults(verify)
    update = summary_file(workspace.root, manifest.run)
    names = ["a DataFrame" if is_scratch(address) else address for address in manifest.inputs]
    troubles = [*fault_lines(faults), *_behind(workspace)]
    return [
        f"{workspace.root}: version {manifest.number}, {manifest.written}, wsc-spark {manifest.release}",
        f"Input: {', '.join(names[:3])}" + (f" and {len(names) - 3} more" if names[3:] else ""),
        f"Preset: {manifest.preset}",
        *kept_lines(chosen_in(vars(manifest)), {"preset": manifest.preset}),
        *_if_readable(summary, workspace, bool(faults)),
        *_if_readable(quality_lines, workspace, bool(faults)),
        *update_lines(read_note(update), update),
        *(troubles or ["Up to date."]),
    ]


def _if_readable(lines: Callable[[Workspace], Iterable[str]], workspace: Workspace, is_damaged: bool) -> list[str]:
    """Damage is named further down, and must not keep that from being said."""
    with suppress(WorkspaceError) if is_damaged else ExitStack():
        return list(lines(workspace))
    return []


def _behind(workspace: Workspace) -> list[str]:
    manifest, lines = workspace.manifest, []
    if (newest := next_number(workspace.root / MANIFESTS) - 1) != manifest.number:
        return [f"This is not the newest version, which is {newest}. `wsc versions` says which can be read."]
    if not manifest.results("ingest"):
        return []
    if years := stale_years(manifest):
        named = ", ".join(years[:8]) + (", ..." if years[8:] else "")
        lines.append(
            f"Stale: the lists of {counted(len(years), 'year')} ({named}) and all later tables await `wsc run`."
        )
    if manifest.stage_versions.get("ingest") != VERSIONS["ingest"]:
        return [*lines, "Stale: this release reads the input differently. `wsc run` reads it again."]
    if any(map(is_scratch, manifest.inputs)):
        return [*lines, "The input was a DataFrame, and cannot be checked."]
    if any(Location.of(link).address != address for address, link in manifest.links.items()):
        return [*lines, "Stale: a link to the input now leads elsewhere. `wsc run` follows it."]
    try:
        with ExitStack() as cleanup:
            key = take_inventory(workspace, cleanup).key
        if key != manifest.results("sources")[WHOLE].key:
            lines.append("Stale: input files were added, changed or removed since. `wsc run` reads them.")
    except (WscError, OSError) as error:
        lines.append(f"The input cannot be checked from here. {error}")
    return lines
