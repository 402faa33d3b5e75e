"""The `wsc` command. Each subcommand imports what it needs, so that reading a workspace never loads Spark."""

import argparse
import io
import json
import os
import shlex
import signal
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsc_spark import __version__
from wsc_spark.errors import NoSpaceError, StoppedError, UsageError, WscError, is_no_space
from wsc_spark.pipeline.stages import STAGES
from wsc_spark.progress import printable, say
from wsc_spark.words import as_term, without_tag

if TYPE_CHECKING:
    from wsc_spark.workspace.reader import Workspace

_TEXT_OR_JSON: dict[str, Any] = {"choices": ["text", "json"], "default": "text", "type": str.lower}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.simplefilter("ignore", SyntaxWarning)  # Spark NLP's docstrings, from Python 3.12 on
    args = _parser().parse_args(argv)
    try:
        with _terminable():
            args.action(args)
        sys.stdout.flush()
    except WscError as error:
        return _failed(args, error)
    except BrokenPipeError:  # `wsc export ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _failed(args, NoSpaceError() if is_no_space(str(error)) else WscError(error))
    except KeyboardInterrupt:
        return _failed(args, StoppedError("stopped. The same command goes on from the years and stages it finished."))
    return 0


def _failed(args: argparse.Namespace, error: WscError) -> int:
    say(f"wsc: {error}")
    if args.action in (_write, _trace) and args.format == "json":
        print(json.dumps({"status": "failed", "exit_code": error.exit_code, "error": str(error)}, indent=1))
    return error.exit_code


@contextmanager
def _terminable() -> Iterator[None]:
    """A scheduler stops a job with SIGTERM, and the job should then give up its lease as it does on Ctrl-C."""
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        yield


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wsc", description="Find how words' senses change in a dated archive.")
    parser.add_argument("--version", action="version", version=f"wsc-spark {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    setup = commands.add_parser("setup", help="fetch jars and language data once; prints the jars for spark-submit")
    setup.add_argument("--s3", action="store_true", help="with the jars for a workspace on S3")
    setup.set_defaults(action=_setup)

    text_inputs = "tables, text or XML files, or folders and archives of them"
    for name, purpose, count, inputs in (
        ("run", "from dated text to events; does only what is out of date", "+", text_inputs),
        ("ingest", "read the documents only", "+", text_inputs),
        ("track", "track clusters that another tool made", 1, "a table with the columns year and words"),
    ):
        writer = commands.add_parser(name, help=purpose, description=purpose)
        writer.add_argument("inputs", nargs=count, metavar="INPUT", help=inputs)
        writer.add_argument("--out", required=True, metavar="DIR", help="the workspace")
        writer.add_argument("--preset", default="default", type=str.lower, help="paper: the published method")
        writer.add_argument("--config", type=Path, metavar="FILE.toml", help="a file of settings, or a manifest")
        writer.add_argument("--set", action="append", default=[], metavar="section.key=value", help="one setting")
        writer.add_argument("--word", action="append", default=[], help="track only this word; may be repeated")
        writer.add_argument("--skip-bad", action="store_true", help="leave out and record what cannot be read")
        writer.add_argument("--format", **_TEXT_OR_JSON, help="json: the run's summary, for a scheduler")
        writer.set_defaults(action=_write, dry_run=False, until="measure" if name == "ingest" else STAGES[-1])
        if name != "track":
            writer.add_argument("--dry-run", action="store_true", help="say what would be done, and why")
        if name == "run":
            writer.add_argument("--until", choices=STAGES, type=str.lower, help="stop after a stage, unpublished")

    purpose = "senses from every use of some words; later runs keep them up to date"
    trace = commands.add_parser("trace", help=purpose, description=purpose)
    trace.add_argument("out", metavar="DIR")
    trace.add_argument("words", nargs="*", metavar="WORD", help="a noun in the singular; put two words in quotes")
    trace.add_argument("--forget", action="store_true", help="stop tracing these words")
    trace.add_argument("--config", type=Path, metavar="FILE.toml", help="a file of settings")
    trace.add_argument("--set", action="append", default=[], metavar="trace.key=value", help="one setting")
    trace.add_argument("--format", **_TEXT_OR_JSON, help="json: the run's summary, for a scheduler")
    trace.set_defaults(action=_trace)

    change = commands.add_parser("change", help="how far traced words' senses moved between two periods")
    change.add_argument("workspace", metavar="DIR")
    change.add_argument("periods", nargs=2, metavar="PERIOD", help="such as 1810-1860")
    change.add_argument("words", nargs="*", metavar="WORD", help="by default, all that are traced")
    change.add_argument("--semeval", type=Path, metavar="FOLDER", help="write SemEval-2020 Task 1's answer files")
    change.set_defaults(action=_change)

    status = commands.add_parser("status", help="what is there, what is stale, what was skipped and why")
    status.add_argument("workspace", metavar="DIR")
    status.set_defaults(action=_status)

    show = commands.add_parser("show", help="a word's history, or the strongest changes")
    show.add_argument("workspace", metavar="DIR")
    show.add_argument("word", nargs="*", metavar="WORD")
    show.add_argument("--all", action="store_true", help="every cluster, term and quotation, not an extract")
    show.add_argument("--top", type=int, default=20, metavar="N", help="how many changes to list (20)")
    show.set_defaults(action=_show)

    export = commands.add_parser("export", help="one table, as CSV, JSON Lines or Parquet")
    export.add_argument("workspace", metavar="DIR")
    export.add_argument("table", metavar="TABLE", type=str.lower)
    export.add_argument("--word", type=as_term, help="only the rows that name this word")
    export.add_argument("--format", choices=["csv", "jsonl", "parquet"], default="csv", type=str.lower)
    export.add_argument("--output", type=Path, metavar="FILE", help="a new file; for Parquet, TABLE.parquet by default")
    export.set_defaults(action=_export)
    for reader in (show, export):
        reader.add_argument("--as-scanned", action="store_true", help="quote the text as it was before repair")

    evaluate = commands.add_parser("evaluate", help="the papers' measures, and calibration")
    evaluate.add_argument("workspace", nargs="?", metavar="DIR", help="--dwug needs none")
    evaluate.add_argument("--dwug", type=Path, metavar="FOLDER", help="score tracing against people's judgments")
    evaluate.add_argument("--set", action="append", default=[], metavar="trace.key=value", help="for --dwug")
    evaluate.add_argument("--test-set", metavar="FILE", help="recall and delays for a table of known changes")
    evaluate.add_argument("--calibrate", action="store_true", help="shuffle dates and plant changes; starts Spark")
    evaluate.add_argument("--seed", type=int, default=0)
    evaluate.add_argument("--format", **_TEXT_OR_JSON)
    evaluate.set_defaults(action=_evaluate)
    return parser


def _setup(args: argparse.Namespace) -> None:
    from wsc_spark.runtime.cache import cache_home
    from wsc_spark.runtime.jars import jars
    from wsc_spark.runtime.java import find_java
    from wsc_spark.runtime.language import language

    java, paths = find_java(), jars(args.s3)
    language()
    say(f"setup: ready in {cache_home()}, with the Java at {java}")
    print(",".join(map(str, paths)))


def _write(args: argparse.Namespace) -> None:
    from wsc_spark.ingest.listing import require_input
    from wsc_spark.pipeline import commands
    from wsc_spark.pipeline.dry_run import dry_run
    from wsc_spark.pipeline.run import Run
    from wsc_spark.runtime.object_store import share_s3_settings
    from wsc_spark.settings import load_settings
    from wsc_spark.views.summary import summary
    from wsc_spark.views.update import plan_lines, update_lines
    from wsc_spark.workspace.location import Location
    from wsc_spark.workspace.updates import summary_file

    words = [f"track.words={','.join(args.word)}"] if args.word else []
    merged = ["track.senses=merged"] if args.command == "track" else []  # pooling needs lists
    settings = load_settings(args.preset, args.config, args.set + words + merged)
    inputs, out = sorted({Location.of(address) for address in args.inputs}, key=str), Location.of(args.out)
    if any(location.is_s3 for location in (*inputs, out)):
        settings = settings.model_copy(update={"spark": share_s3_settings(settings.spark)})
    for location in inputs:  # before set-up, which may take minutes
        require_input(location)
    if args.dry_run:
        plan = dry_run(inputs, out, args.preset, settings, args.skip_bad, args.until)
        _print([json.dumps(plan | {"exit_code": 0}, indent=1)] if args.format == "json" else plan_lines(plan))
        return
    with Run(inputs, out, args.preset, settings) as run:
        if args.command == "run":
            workspace, done = commands.run_all(run, args.skip_bad, args.until)
        else:
            workspace, done = (commands.ingest_only if args.command == "ingest" else commands.track_file)(
                run, args.skip_bad
            )
    if args.format == "json":
        _print([json.dumps(done | {"exit_code": 0}, indent=1)])
    elif workspace:
        _print([*summary(workspace), *update_lines(done, summary_file(out, run.id))])
    else:
        _print([f"Finished up to {args.until}. Readers see it once a run has finished the last stage."])
    tracked = workspace and workspace.manifest.total("track", "units")
    say(f"Done in {done['seconds']:.0f} s." + (f" Next: wsc show {shlex.quote(args.out)}" if tracked else ""))


def _trace(args: argparse.Namespace) -> None:
    from wsc_spark.pipeline.commands import trace_words
    from wsc_spark.pipeline.run import Run
    from wsc_spark.runtime.object_store import share_s3_settings
    from wsc_spark.settings import load_settings
    from wsc_spark.views.summary import traced_summary
    from wsc_spark.workspace.location import Location
    from wsc_spark.workspace.reader import Workspace

    settings, out = load_settings("default", args.config, args.set), Location.of(args.out)
    words = load_settings(assignments=[f"trace.words={','.join(map(without_tag, args.words))}"]).trace.words
    if out.is_s3:
        settings = settings.model_copy(update={"spark": share_s3_settings(settings.spark)})
    Workspace.open(args.out)
    if not args.forget:
        import wsc_spark.trace.encoder  # noqa: F401  # says what to install before any work is done
    with Run([], out, "", settings) as run:
        workspace, done = trace_words(run, set(words), args.forget)
    assert workspace
    _print(
        [json.dumps(done | {"exit_code": 0}, indent=1)] if args.format == "json" else traced_summary(workspace.manifest)
    )
    then = f" Next: wsc show {shlex.join([args.out, *words[:1]])}" if not args.forget else ""
    say(f"Done in {done['seconds']:.0f} s.{then}")


def _change(args: argparse.Namespace) -> None:
    from wsc_spark.views.change import change_lines, changes, write_semeval

    found = changes(_open(args.workspace, "uses"), args.words, args.periods)
    if args.semeval:
        write_semeval(found, args.semeval)
        say(f"Wrote {args.semeval / 'answer'}")
    _print(change_lines(found))


def _status(args: argparse.Namespace) -> None:
    from wsc_spark.views.status import status
    from wsc_spark.workspace.reader import Workspace

    _print(status(Workspace.open(args.workspace)))


def _show(args: argparse.Namespace) -> None:
    from wsc_spark.views import senses, tested_findings

    if args.top < 1:
        raise UsageError("--top should be 1 or more.")
    workspace, word = _open(args.workspace, "events"), as_term(" ".join(args.word))
    wording: tested_findings.Wording = itemgetter("quote")
    if args.as_scanned:
        from wsc_spark.views.scanned import Scans

        wording = Scans(workspace).quote
    if workspace.manifest.has("units") and not workspace.manifest.has("senses"):
        from wsc_spark.views import findings, history

        traced = workspace.table("traced_senses", word or None).num_rows
        with suppress(UsageError) if traced else nullcontext():  # a traced word may be in no list
            _print(history.history(workspace, word, args.all) if word else findings.findings(workspace, args.top))
        if not traced:
            return
    if word:
        _print(senses.senses(workspace, word, args.all, wording))
    else:
        _print(tested_findings.findings(workspace, args.top, wording))


def _export(args: argparse.Namespace) -> None:
    from wsc_spark.views import export
    from wsc_spark.views.scanned import Scans
    from wsc_spark.workspace.reader import WORD_COLUMNS
    from wsc_spark.workspace.tables import SCHEMAS

    if args.table not in SCHEMAS:
        raise UsageError(f"there is no table {args.table!r}. The tables are {', '.join(SCHEMAS)}.")
    if args.word is not None and args.table not in WORD_COLUMNS:
        raise UsageError(f"--word works on {', '.join(WORD_COLUMNS)}, and not on {args.table}.")
    workspace = _open(args.workspace, args.table)
    batches, schema = workspace.batches(args.table, args.word), SCHEMAS[args.table]
    if args.as_scanned:
        batches = map(Scans(workspace).restored, batches)
    output = args.output or (Path(f"{args.table}.parquet") if args.format == "parquet" else None)
    if output and output.exists():
        raise UsageError(f"{output} exists already. Remove it, or name another file with --output.")
    if output and args.format == "parquet":
        with output.open("xb") as binary:
            export.write_parquet(batches, schema, binary)
    else:
        with output.open("x", encoding="utf-8", newline="") if output else nullcontext(sys.stdout) as text:
            (export.write_csv if args.format == "csv" else export.write_jsonl)(batches, schema, text)
    if output:
        say(f"Wrote {output}")


def _evaluate(args: argparse.Namespace) -> None:
    from wsc_spark.evaluate.dwug import dwug_scores
    from wsc_spark.evaluate.report import evaluation
    from wsc_spark.settings import TraceSettings, load_settings
    from wsc_spark.views.evaluation import evaluation_lines

    if not args.workspace and (not args.dwug or args.test_set or args.calibrate):
        raise UsageError("name the workspace to evaluate.")
    report = {}
    if args.test_set or args.calibrate or not args.dwug:
        report = evaluation(_open(args.workspace, "clusters"), args.test_set, args.calibrate, args.seed)
    if args.dwug:
        kept = _open(args.workspace, "documents").manifest.trace if args.workspace else {}
        given = load_settings(assignments=args.set).trace.model_dump(exclude_unset=True)
        report["dwug"] = dwug_scores(args.dwug, TraceSettings(**kept | given))
    _print([json.dumps(report, indent=2)] if args.format == "json" else evaluation_lines(report))


def _open(address: str, table: str) -> "Workspace":
    """The workspace, if it has `table`; with a warning if that has fallen behind the documents."""
    from wsc_spark.pipeline.keys import stale_years
    from wsc_spark.workspace.reader import Workspace
    from wsc_spark.workspace.tables import TRACED

    workspace = Workspace.open(address)
    if not workspace.manifest.has(table):
        raise UsageError(
            f"{workspace.root} has no {table} table yet. `wsc {'trace' if table in TRACED else 'run'}` makes it."
        )
    if table not in ("sources", "skipped", "documents", "years", "mentions") and stale_years(workspace.manifest):
        say("wsc: these results are stale: the documents or the release have changed since. `wsc run` renews them.")
    return workspace


def _print(lines: Iterable[str]) -> None:
    print(printable("\n".join(lines)))
