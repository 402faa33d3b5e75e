"""Bring `documents` up to date with the input files, and stop if any of them is bad."""

from collections.abc import Iterator

from wsc_spark.errors import InputError
from wsc_spark.ingest.listing import LISTING, Source, combined_stamp, list_sources
from wsc_spark.pipeline.keys import ingest_salt
from wsc_spark.pipeline.run import Run
from wsc_spark.progress import counted, say
from wsc_spark.views.skipped import bad_lines, harmless_lines
from wsc_spark.workspace.manifest import WHOLE
from wsc_spark.workspace.writer import TableWriter


def ingest(run: Run, skip_bad: bool) -> None:
    draft, listing = run.draft, run.draft.scratch / "listing.parquet"
    sources = list_sources(run.inputs, draft.root, ingest_salt(run.manifest))
    with TableWriter(listing, LISTING) as writer:
        key = combined_stamp(_recorded(sources, writer))
    # A bad file is tried again rather than refused from memory: its fault may have been the network's.
    retry_bad = not skip_bad and run.manifest.total("sources", "bad") > 0
    intact = all(map(draft.intact, run.manifest.results("ingest").values()))
    if draft.current("sources", {WHOLE: key}) and intact and not retry_bad:
        say("ingest: up to date")
    else:
        from wsc_spark.pipeline.changed_files import read_changed_files

        say(f"ingest: {counted(writer.count, 'file')} found")
        with run.timed("ingest"), run.engine.job("ingest"):
            read_changed_files(run, listing, key, retry_bad)
    check_input(run, skip_bad, run.manifest.total("ingest", "documents"), "no dated text")


def check_input(run: Run, skip_bad: bool, found: int, nothing: str) -> None:
    """Stop on bad input unless it may be skipped, and on input in which nothing was `found`."""
    if not found:
        reasons = "\n".join([*bad_lines(run.draft), *harmless_lines(run.draft)])
        raise InputError(f"{nothing} was found in {', '.join(run.manifest.inputs[:3])}\n{reasons}".rstrip())
    if run.manifest.total("sources", "bad") and not skip_bad:
        reasons = "\n".join(bad_lines(run.draft))
        raise InputError(
            f"some input cannot be read\n{reasons}\n"
            "Mend it, or give --skip-bad to go on without it. The workspace's results are unchanged."
        )


def _recorded(sources: Iterator[Source], writer: TableWriter) -> Iterator[Source]:
    for source in sources:
        writer.add([vars(source)])
        yield source
