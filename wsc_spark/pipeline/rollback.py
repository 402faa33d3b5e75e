"""Go back to a kept version, or see to it that one stays."""

from dataclasses import replace
from typing import Any

from wsc_spark.engine.workspace.lease import Lease
from wsc_spark.engine.workspace.manifest import MANIFESTS, next_number
from wsc_spark.engine.workspace.notes import summary_file, write_note
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.versions import pin, versions
from wsc_spark.engine.workspace.writer import Draft, new_run_id
from wsc_spark.errors import UsageError, WorkspaceError
from wsc_spark.pipeline.differences import changes_since


def roll_back(address: str, number: int | None) -> tuple[Workspace, dict[str, Any]]:
    """Publish an earlier version again under a new number, with its inputs and settings. By default, the last."""
    root, run_id = Workspace.open(address).root, new_run_id()
    with Lease(root, run_id) as lease:
        draft = Draft(root, run_id, lease.require)
        if number is None:
            number = next((version.number for version in list(versions(root))[1:] if version.manifest), None)
            if number is None:
                raise UsageError(f"{root} has no earlier version.")
        if number == next_number(root / MANIFESTS) - 1:
            raise UsageError(f"version {number} is the current one.")
        manifest = replace(_whole(address, number).manifest, run=run_id, number=next_number(root / MANIFESTS))
        summary = {"status": "rolled back", "run": run_id, "version": manifest.number, "restored": number}
        summary |= changes_since(draft.published, Workspace(root, manifest))
        write_note(summary_file(root, run_id), summary)
        draft.start_again_from(manifest)
        return draft.publish(manifest), summary


def pin_version(address: str, number: int | None, note: str) -> int:
    """By default, the current one. That needs no lease, so a long run need not be waited for."""
    workspace = _whole(address, number)
    root, number = workspace.root, workspace.manifest.number
    if number == next_number(root / MANIFESTS) - 1:
        pin(root, number, note)
        _whole(address, number)
        return number
    with Lease(root, new_run_id()):  # or a run could be clearing it at this moment
        _whole(address, number)
        pin(root, number, note)
    return number


def _whole(address: str, number: int | None) -> Workspace:
    workspace = Workspace.open(address, number)
    for name, fault in workspace.faults().items():
        raise WorkspaceError(f"version {workspace.manifest.number} is not whole. {workspace.root / name}: {fault}.")
    return workspace
