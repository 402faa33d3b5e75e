"""`wsc versions`: each published version, what it holds, and whether it can still be read."""

from collections.abc import Iterator

from wsc_spark.common.progress import counted
from wsc_spark.engine.workspace.damage import DATA
from wsc_spark.engine.workspace.notes import read_note, summary_file
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.engine.workspace.versions import Version, versions
from wsc_spark.settings import WorkspaceSettings, chosen_in


def version_lines(workspace: Workspace) -> Iterator[str]:
    root = workspace.root
    present = {f"{DATA}/{name}" for name in (root / DATA).files()}
    keep_hours = chosen_in(vars(workspace.manifest)).get("workspace.keep_hours", WorkspaceSettings().keep_hours)
    for version in versions(root):
        if not (manifest := version.manifest):
            yield f"{version.number:>4}  its manifest is damaged"
            continue
        held = [counted(len(manifest.results("ingest")), "year")] * ("ingest" in manifest.stages)
        held += [counted(manifest.total("ingest", "documents"), "document")] * ("ingest" in manifest.stages)
        events = manifest.total("events", "events") + manifest.total("trace", "events")
        held += [counted(events, "event")] * manifest.has("events")
        held.append(f"preset {manifest.preset}")
        if restored := read_note(summary_file(root, manifest.run)).get("restored"):
            held.append(f"version {restored} again")
        state = _state(version, present.issuperset(manifest.files(*SCHEMAS)), keep_hours)
        yield f"{version.number:>4}  {manifest.written[:16].replace('T', ' ')} UTC  {', '.join(held)}  [{state}]"


def _state(version: Version, is_whole: bool, keep_hours: float) -> str:
    states = ["current"] * (not version.superseded)
    if version.pin is not None:
        states.append(f"pinned: {version.pin}" if version.pin else "pinned")
    if states:
        return ", ".join(states + ["files are missing"] * (not is_whole))
    if not is_whole:
        return "cleared"
    if version.is_kept(keep_hours):
        return f"kept until {version.kept_until(keep_hours):%Y-%m-%d %H:%M} UTC"
    return "kept until a run clears it"
