"""Bring `documents` up to date with the input files, and stop if any of them is bad."""

from contextlib import ExitStack

from wsc_spark.errors import InputError
from wsc_spark.pipeline.input_changes import InputChanges
from wsc_spark.pipeline.inputs import require_moved_years
from wsc_spark.pipeline.run import Run
from wsc_spark.progress import counted, say
from wsc_spark.views.skipped import bad_lines, harmless_lines


def ingest(run: Run, skip_bad: bool) -> None:
    with ExitStack() as cleanup:
        with run.timed("list"):
            changes = InputChanges(run.draft, skip_bad, cleanup)
        run.files = changes.summary()
        if changes:
            from wsc_spark.pipeline.changed_files import read_changed_files

            say(f"ingest: {counted(changes.count, 'file')} found")
            with run.engine.job("ingest"), run.timed("ingest"):
                run.manifest.software["pyspark"] = run.engine.spark.version
                read_changed_files(run, changes)
        else:
            say("ingest: up to date")
    check_input(run, skip_bad, run.manifest.total("ingest", "documents"), "no dated text")
    if not run.request.replace:
        require_moved_years(run.inputs, run.manifest)


def check_input(run: Run, skip_bad: bool, found: int, nothing: str) -> None:
    """Stop on bad input unless it may be skipped, and on input in which nothing was `found`."""
    if not found:
        reasons = "\n".join([*bad_lines(run.draft), *harmless_lines(run.draft)])
        raise InputError(f"{nothing} was found in {', '.join(run.manifest.inputs[:3])}\n{reasons}".rstrip())
    if run.manifest.total("sources", "bad") and not skip_bad:
        reasons = "\n".join(bad_lines(run.draft))
        raise InputError(
            f"some input cannot be read: {run.manifest.total('sources', 'bad'):,} of its files or rows\n{reasons}\n"
            "Mend it, or give --skip-bad to go on without it. The workspace's results are unchanged."
        )
