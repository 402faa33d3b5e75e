"""The subcommands that read a workspace."""

import argparse
import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from wsc_spark.common.progress import counted, print_lines, say, warn
from wsc_spark.common.words import as_term, without_tag
from wsc_spark.errors import UsageError

if TYPE_CHECKING:
    from wsc_spark.decisions.workspace import DecidedWorkspace
    from wsc_spark.engine.workspace.reader import Workspace
    from wsc_spark.results.text.quotes import Quoting


def status(args: argparse.Namespace) -> None:
    from wsc_spark.engine.workspace.reader import Workspace
    from wsc_spark.results.text.status import status_lines

    print_lines(status_lines(Workspace.open(args.workspace, args.version), args.verify))


def versions(args: argparse.Namespace) -> None:
    from wsc_spark.engine.workspace.reader import Workspace
    from wsc_spark.results.text.versions import version_lines

    print_lines(version_lines(Workspace.open(args.workspace)))


def show(args: argparse.Namespace) -> None:
    from wsc_spark.results.text.decisions import lapsed_lines
    from wsc_spark.results.text.quotes import Quoting

    if args.top < 1:
        raise UsageError("--top should be 1 or more.")
    workspace, word = open_workspace(args, "events"), as_term(" ".join(args.word))
    if word:
        _show_word(workspace, word, Quoting(workspace, args.as_scanned), args)
        return
    if args.format == "markdown":
        raise UsageError("name the word whose entry is to be written as Markdown.")
    _show_findings(workspace, Quoting(workspace, args.as_scanned), args)
    if workspace.decisions:
        print_lines(["", *lapsed_lines(workspace.rulings())])


def _show_word(workspace: "DecidedWorkspace", word: str, quoting: "Quoting", args: argparse.Namespace) -> None:
    from wsc_spark.results.history import word_history
    from wsc_spark.results.markdown import entry_markdown
    from wsc_spark.results.text.decisions import ruling_line
    from wsc_spark.results.text.word import WordText

    history = word_history(workspace, word, "page" if args.format == "markdown" else "entry")
    if args.format == "markdown":
        if not history.senses:
            raise UsageError(history.why_none or f"{word} has no senses to make an entry of. `wsc show` says why.")
        print_lines([entry_markdown(history, workspace.manifest, quoting.cite, quoting.wording).rstrip()])
        return
    print_lines(WordText(workspace.manifest, args.all, quoting, args.topics).lines(history, word))
    if rulings := workspace.rulings(history.word):
        print_lines(["", "Decisions", *map(ruling_line, rulings)])


def _show_findings(workspace: "Workspace", quoting: "Quoting", args: argparse.Namespace) -> None:
    from wsc_spark.events.model import is_tested
    from wsc_spark.results.text import tested_findings
    from wsc_spark.senses.sources import sources_in

    evidence = [source.evidence for source in sources_in(workspace.manifest)]
    if not all(map(is_tested, evidence)):
        from wsc_spark.results.text import findings

        print_lines(findings.findings(workspace, args.top))
    if any(map(is_tested, evidence)):
        print_lines(tested_findings.findings(workspace, args.top, quoting, args.topics))


def change(args: argparse.Namespace) -> None:
    from wsc_spark.results.text.change import change_lines, changes, write_semeval
    from wsc_spark.results.text.decisions import ruling_line

    workspace = open_workspace(args, "uses")
    found = changes(workspace, args.words, args.periods)
    if args.semeval:
        write_semeval(found, args.semeval)
        say(f"Wrote {args.semeval / 'answer'}")
    rulings = (ruling for word in found for ruling in workspace.rulings(as_term(without_tag(word))))
    print_lines([*change_lines(found), *map(ruling_line, rulings)])


def export(args: argparse.Namespace) -> None:
    from wsc_spark.decisions.workspace import DECIDED_TABLES
    from wsc_spark.engine.workspace.tables import SCHEMAS
    from wsc_spark.results import export as formats
    from wsc_spark.results.scanned import Scans
    from wsc_spark.results.site.slice_graph import slice_graph

    if (args.format == "graphml") != (args.slice is not None) or (args.slice and args.table != "edges"):
        raise UsageError("a graph is written with: wsc export DIR edges --format graphml --slice YEAR")
    workspace = open_workspace(args, args.table, args.word)
    if workspace.decisions and args.table in DECIDED_TABLES:
        say(f"These rows follow {counted(len(workspace.decisions), 'decision')}; --no-decisions gives the run's own.")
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
    from wsc_spark.evaluate.report import evaluation
    from wsc_spark.evaluate.text import evaluation_lines
    from wsc_spark.settings import load_settings

    if not args.workspace and (not args.dwug or args.test_set or args.calibrate):
        raise UsageError("name the workspace to evaluate.")
    found = {}
    if args.test_set or args.calibrate or not args.dwug:
        found = evaluation(open_workspace(args, "clusters").undecided, args.test_set, args.calibrate, args.seed)
    if args.dwug:
        from wsc_spark.evaluate.dwug import dwug_scores  # slow to load

        kept = open_workspace(args, "documents").manifest.settings.get("senses", {}) if args.workspace else {}
        found["dwug"] = dwug_scores(args.dwug, load_settings(assignments=args.set, values={"senses": kept}).senses)
    print_lines([json.dumps(found, indent=2)] if args.format == "json" else evaluation_lines(found))


def report(args: argparse.Namespace) -> None:
    from wsc_spark.results.site.writer import write_report

    workspace = open_workspace(args, "skipped")
    name = "report" if args.version is None else f"report-{args.version}"
    folder = args.out or Path(workspace.root.address if workspace.root.is_local else "", name)
    print_lines([str(write_report(workspace, folder.expanduser().absolute()))])


def open_workspace(args: argparse.Namespace, table: str, word: str | None = None) -> "DecidedWorkspace":
    """The workspace under its decisions, if it has `table`; with a warning if that has fallen behind the documents."""
    from wsc_spark.decisions.workspace import DecidedWorkspace, with_decisions
    from wsc_spark.engine.workspace.reader import Workspace
    from wsc_spark.pipeline.stages import stale_years

    workspace = Workspace.open(args.workspace, args.version)
    workspace.require(table, word)
    is_derived = table not in ("sources", "skipped", "documents", "years", "mentions")
    if is_derived and args.version is None and stale_years(workspace.manifest):
        warn("wsc: these results are stale: the documents or the release have changed since. `wsc run` renews them.")
    return DecidedWorkspace.over(workspace, ()) if args.no_decisions else with_decisions(workspace, args.decisions)
