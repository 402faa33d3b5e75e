"""The subcommands that read a workspace."""

import argparse
import json
import sys
from contextlib import nullcontext, suppress
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from wsc_spark.errors import UsageError
from wsc_spark.progress import print_lines, say
from wsc_spark.words import as_term

if TYPE_CHECKING:
    from wsc_spark.workspace.reader import Workspace


def status(args: argparse.Namespace) -> None:
    from wsc_spark.views.status import status_lines
    from wsc_spark.workspace.reader import Workspace

    print_lines(status_lines(Workspace.open(args.workspace, args.version), args.verify))


def versions(args: argparse.Namespace) -> None:
    from wsc_spark.views.versions import version_lines
    from wsc_spark.workspace.reader import Workspace

    print_lines(version_lines(Workspace.open(args.workspace)))


def show(args: argparse.Namespace) -> None:
    from wsc_spark.views import senses, tested_findings

    if args.top < 1:
        raise UsageError("--top should be 1 or more.")
    workspace, word = _open(args, "events"), as_term(" ".join(args.word))
    wording: tested_findings.Wording = itemgetter("quote")
    if args.as_scanned:
        from wsc_spark.views.scanned import Scans

        wording = Scans(workspace).quote
    if workspace.manifest.has("units") and not workspace.manifest.has("senses"):
        from wsc_spark.views import findings, history

        traced = workspace.table("traced_senses", word or None).num_rows
        with suppress(UsageError) if traced else nullcontext():  # a traced word may be in no list
            print_lines(history.history(workspace, word, args.all) if word else findings.findings(workspace, args.top))
        if not traced:
            return
    if word:
        print_lines(senses.senses(workspace, word, args.all, wording))
    else:
        print_lines(tested_findings.findings(workspace, args.top, wording))


def change(args: argparse.Namespace) -> None:
    from wsc_spark.views.change import change_lines, changes, write_semeval

    found = changes(_open(args, "uses"), args.words, args.periods)
    if args.semeval:
        write_semeval(found, args.semeval)
        say(f"Wrote {args.semeval / 'answer'}")
    print_lines(change_lines(found))


def export(args: argparse.Namespace) -> None:
    from wsc_spark.report.slice_graph import slice_graph
    from wsc_spark.views import export as formats
    from wsc_spark.views.scanned import Scans
    from wsc_spark.workspace.tables import SCHEMAS

    if (args.format == "graphml") != (args.slice is not None) or (args.slice and args.table != "edges"):
        raise UsageError("a graph is written with: wsc export DIR edges --format graphml --slice YEAR")
    workspace = _open(args, args.table, args.word)
    batches, schema = workspace.batches(args.table, args.word), SCHEMAS[args.table]
    if args.as_scanned:
        batches = map(Scans(workspace).restored, batches)
    output = args.output or {"parquet": Path(f"{args.table}.parquet"), "graphml": Path(f"{args.slice}.graphml")}.get(
        args.format
    )
    if output and output.exists():
        raise UsageError(f"{output} exists already. Remove it, or name another file with --output.")
    if output and args.format == "graphml":
        graph = slice_graph(workspace, args.slice)
        with output.open("xb") as binary:
            graph.write_graphml(binary)
    elif output and args.format == "parquet":
        with output.open("xb") as binary:
            formats.write_parquet(batches, schema, binary)
    else:
        with output.open("x", encoding="utf-8", newline="") if output else nullcontext(sys.stdout) as text:
            (formats.write_csv if args.format == "csv" else formats.write_jsonl)(batches, schema, text)
    if output:
        say(f"Wrote {output}")


def evaluate(args: argparse.Namespace) -> None:
    from wsc_spark.evaluate.dwug import dwug_scores
    from wsc_spark.evaluate.report import evaluation
    from wsc_spark.settings import TraceSettings, load_settings
    from wsc_spark.views.evaluation import evaluation_lines

    if not args.workspace and (not args.dwug or args.test_set or args.calibrate):
        raise UsageError("name the workspace to evaluate.")
    found = {}
    if args.test_set or args.calibrate or not args.dwug:
        found = evaluation(_open(args, "clusters"), args.test_set, args.calibrate, args.seed)
    if args.dwug:
        kept = _open(args, "documents").manifest.trace if args.workspace else {}
        given = load_settings(assignments=args.set).trace.model_dump(exclude_unset=True)
        found["dwug"] = dwug_scores(args.dwug, TraceSettings(**kept | given))
    print_lines([json.dumps(found, indent=2)] if args.format == "json" else evaluation_lines(found))


def report(args: argparse.Namespace) -> None:
    from wsc_spark.report.writer import write_report

    workspace = _open(args, "skipped")
    name = "report" if args.version is None else f"report-{args.version}"
    folder = args.out or Path(workspace.root.address if workspace.root.is_local else "", name)
    print_lines([str(write_report(workspace, folder.expanduser().absolute()))])


def _open(args: argparse.Namespace, table: str, word: str | None = None) -> "Workspace":
    """The workspace, if it has `table`; with a warning if that has fallen behind the documents."""
    from wsc_spark.pipeline.keys import stale_years
    from wsc_spark.workspace.reader import Workspace

    workspace = Workspace.open(args.workspace, args.version)
    workspace.require(table, word)
    is_derived = table not in ("sources", "skipped", "documents", "years", "mentions")
    if is_derived and args.version is None and stale_years(workspace.manifest):
        say("wsc: these results are stale: the documents or the release have changed since. `wsc run` renews them.")
    return workspace
