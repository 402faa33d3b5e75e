"""`wsc status`: what is there, what is stale, and what was left out."""

from contextlib import ExitStack

from wsc_spark.errors import WscError
from wsc_spark.ingest.inventory import Inventory
from wsc_spark.ingest.listing import list_sources
from wsc_spark.pipeline.keys import ingest_salt, stale_years
from wsc_spark.progress import counted
from wsc_spark.views.quality import quality_lines
from wsc_spark.views.summary import summary
from wsc_spark.views.update import update_lines
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE
from wsc_spark.workspace.notes import read_note, summary_file
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.tables import SCHEMAS


def status_lines(workspace: Workspace) -> list[str]:
    manifest = workspace.manifest
    update = summary_file(workspace.root, manifest.run)
    inputs = ", ".join(manifest.inputs[:3]) + (f" and {len(manifest.inputs) - 3} more" if manifest.inputs[3:] else "")
    return [
        f"{workspace.root}: version {manifest.number}, {manifest.written}, wsc-spark {manifest.release}",
        f"Input: {inputs}",
        f"Preset: {manifest.preset}",
        *summary(workspace),
        *quality_lines(workspace),
        *update_lines(read_note(update), update),
        *(_stale(workspace) or ["Up to date."]),
    ]


def _stale(workspace: Workspace) -> list[str]:
    manifest, lines = workspace.manifest, []
    if missing := [name for name in manifest.files(*SCHEMAS) if not (workspace.root / name).entry()]:
        lines.append(f"Missing: {counted(len(missing), 'file')}, such as {missing[0]}. `wsc run` remakes them.")
    if not manifest.results("ingest"):
        return lines
    if years := stale_years(manifest):
        named = ", ".join(years[:8]) + (", ..." if years[8:] else "")
        lines.append(
            f"Stale: the lists of {counted(len(years), 'year')} ({named}) and all later tables await `wsc run`."
        )
    try:
        sources = list_sources(map(Location, manifest.inputs), workspace.root, ingest_salt(manifest))
        with ExitStack() as cleanup:
            key = Inventory(sources, cleanup).key
        if key != manifest.results("sources")[WHOLE].key:
            lines.append("Stale: input files were added, changed or removed since. `wsc run` reads them.")
    except (WscError, OSError) as error:
        lines.append(f"The input cannot be checked from here. {error}")
    return lines
