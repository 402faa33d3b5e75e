"""Delete what no reader or run can want any more. Only files with the product's own names are ever touched."""

import re
from contextlib import suppress

from wsc_spark.engine.workspace.damage import DATA
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import newest_first
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.engine.workspace.versions import versions
from wsc_spark.engine.workspace.writer import DRAFTS, LOGS, RUN_ID

_OURS = re.compile(rf"(?:{'|'.join(SCHEMAS)})/\w+-[0-9a-f]{{12}}\.parquet")
_LOGS_KEPT = 20


def clear(root: Location, keep_hours: float) -> None:
    """The caller holds the lease. What cannot be deleted now is left for the next run."""
    drafts = list(newest_first(root / DRAFTS))
    standing = [draft for draft in drafts if draft.stands_at is not None]
    kept_drafts = {draft.number: draft for draft in (*drafts[:1], *standing[:1])}
    logs = sorted(entry.name for entry in (root / LOGS).entries() if re.fullmatch(rf"{RUN_ID}\.log", entry.name))
    old_drafts = [f"{DRAFTS}/{draft.number:06}.json" for draft in drafts if draft.number not in kept_drafts]
    for name in old_drafts + [f"{LOGS}/{log}" for log in logs[:-_LOGS_KEPT]]:
        with suppress(OSError):
            (root / name).remove()

    kept = [*kept_drafts.values(), *(version.manifest for version in versions(root, kept_for=keep_hours))]
    wanted = {name for manifest in filter(None, kept) for name in manifest.files(*SCHEMAS)}
    knows_all_wanted = all(kept)  # a damaged manifest may yet be restored from a backup
    for run in list((root / DATA).entries()):
        if run.is_folder and re.fullmatch(RUN_ID, run.name):
            with suppress(OSError):
                (run.location / "scratch").remove_folder()
                for name in list(run.location.files()) if knows_all_wanted else ():
                    if _OURS.fullmatch(name) and f"{DATA}/{run.name}/{name}" not in wanted:
                        (run.location / name).remove()
                run.location.remove_empty_folders()
