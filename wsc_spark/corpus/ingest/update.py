"""Bring `documents` up to date with the input files, and stop if any of them is bad."""

import time
from contextlib import ExitStack
from typing import Any

from wsc_spark.common.progress import counted, say
from wsc_spark.corpus.ingest.changes import InputChanges
from wsc_spark.corpus.ingest.left_out import bad_lines, harmless_lines
from wsc_spark.corpus.ingest.stage import INGEST
from wsc_spark.engine.runner import Runner
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.writer import Draft
from wsc_spark.errors import InputError


def update_documents(runner: Runner, draft: Draft, skip_bad: bool) -> dict[str, Any]:
    """Gives how the files have changed, for the run's summary."""
    with ExitStack() as cleanup:
        started = time.monotonic()
        changes = InputChanges(draft, skip_bad, cleanup)
        files = changes.summary()
        runner.summaries["list"] = {"seconds": round(time.monotonic() - started, 2)}
        if changes:
            from wsc_spark.corpus.ingest.step import read_changed_files  # which loads PySpark

            say(f"ingest: {counted(changes.count, 'file')} found")
            with runner.working_on(INGEST) as work:
                draft.manifest.software["pyspark"] = work.engine.spark.version
                sources, years = read_changed_files(work, changes)
                runner.save(sources=sources, ingest=years)
        else:
            say("ingest: up to date")
    require_sound_input(draft, skip_bad, draft.manifest.total("ingest", "documents"), "no dated text")
    return files


def require_sound_input(workspace: Workspace, skip_bad: bool, found: int, nothing: str) -> None:
    """Stop on bad input unless it may be skipped, and on input in which nothing was `found`."""
    if not found:
        reasons = "\n".join([*bad_lines(workspace), *harmless_lines(workspace)])
        raise InputError(f"{nothing} was found in {', '.join(workspace.manifest.inputs[:3])}\n{reasons}".rstrip())
    if (bad := workspace.manifest.total("sources", "bad")) and not skip_bad:
        reasons = "\n".join(bad_lines(workspace))
        raise InputError(
            f"some input cannot be read: {bad:,} of its files or rows\n{reasons}\n"
            "Mend it, or give --skip-bad to go on without it. The workspace's results are unchanged."
        )
