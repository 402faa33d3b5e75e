"""Delete what no reader or run can want any more. Only files with the product's own names are ever touched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import Manifest, newest_first
from wsc_spark.workspace.reader import MANIFESTS
from wsc_spark.workspace.tables import SCHEMAS
from wsc_spark.workspace.writer import DATA, DRAFTS, LOGS, RUN_ID

_OURS = re.compile(rf"(?:{'|'.join(SCHEMAS)})/\w+-[0-9a-f]{{12}}\.parquet")
_LOGS_KEPT = 20


def clear(root: Location, keep_hours: float) -> None:
    """The caller holds the lease. What cannot be deleted now is left for the next run."""
    drafts = list(newest_first(root / DRAFTS))
    wanted = {name for manifest in (*drafts[:1], *_in_use(root, keep_hours)) for name in manifest.files(*SCHEMAS)}
    logs = sorted(entry.name for entry in (root / LOGS).entries() if re.fullmatch(rf"{RUN_ID}\.log", entry.name))
    for name in [f"{DRAFTS}/{old.number:06}.json" for old in drafts[1:]] + [f"{LOGS}/{n}" for n in logs[:-_LOGS_KEPT]]:
        with suppress(OSError):
            (root / name).remove()
    for run in list((root / DATA).entries()):
        if run.is_folder and re.fullmatch(RUN_ID, run.name):
            with suppress(OSError):
                (run.location / "scratch").remove_folder()
                for name in list(run.location.files()):
                    if _OURS.fullmatch(name) and f"{DATA}/{run.name}/{name}" not in wanted:
                        (run.location / name).remove()
                run.location.remove_empty_folders()


def _in_use(root: Location, keep_hours: float) -> Iterator[Manifest]:
    """The current version, and those that were current so lately that a reader may still have them open."""
    since = datetime.now(UTC) - timedelta(hours=keep_hours)
    for manifest in newest_first(root / MANIFESTS):
        yield manifest
        if datetime.fromisoformat(manifest.written) <= since:
            return
