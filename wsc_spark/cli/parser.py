"""The command's arguments."""

import argparse
from pathlib import Path
from typing import Any

from wsc_spark.cli import reading, studying_arguments, writing
from wsc_spark.common.release import RELEASE
from wsc_spark.common.words import as_term
from wsc_spark.engine.stage import STAGES

_TEXT_OR_JSON: dict[str, Any] = {"choices": ["text", "json"], "default": "text", "type": str.lower}
_SUMMARY = "also write the run's summary there, as JSON, whether it succeeds or fails"
_VERIFY = "read every table whole, to find damage that leaves no other sign"


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(prog="wsc", description="Find how words' senses change in a dated archive.")
    command.add_argument("--version", action="version", version=f"wsc-spark {RELEASE}")
    commands = command.add_subparsers(dest="command", required=True, metavar="COMMAND")

    setup = commands.add_parser("setup", help="fetch jars, language data and the model once; prints the jars")
    setup.add_argument("--s3", action="store_true", help="with Hadoop's S3 client, for Spark's own use of S3")
    setup.add_argument("--model", type=Path, metavar="FOLDER", help="a copy of the base model, in place of a download")
    setup.set_defaults(action=writing.setup)

    text_inputs = "tables, text or XML files, or folders and archives of them; by default, the workspace's"
    for name, purpose, count, inputs in (
        ("run", "from dated text to events; does only what is out of date", "*", text_inputs),
        ("ingest", "read the documents only", "*", text_inputs),
        ("track", "track clusters that another tool made", 1, "a table with the columns year and words"),
    ):
        writer = commands.add_parser(name, help=purpose, description=purpose)
        writer.add_argument("inputs", nargs=count, metavar="INPUT", help=inputs)
        writer.add_argument("--out", required=True, metavar="DIR", help="the workspace")
        writer.add_argument("--preset", type=str.lower, help="default, or paper for the published method")
        writer.add_argument("--config", type=Path, metavar="FILE.toml", help="a file of settings, or a manifest")
        writer.add_argument("--set", action="append", default=[], metavar="section.key=value", help="one setting")
        writer.add_argument("--unset", action="append", default=[], metavar="section.key", help="drop a kept setting")
        writer.add_argument("--reset", action="store_true", help="drop the preset and all settings of earlier runs")
        writer.add_argument("--word", action="append", default=[], help="track only this word; may be repeated")
        writer.add_argument("--skip-bad", action="store_true", help="leave out and record what cannot be read")
        writer.add_argument("--format", **_TEXT_OR_JSON, help="json: the run's summary, for a scheduler")
        writer.add_argument("--summary", metavar="FILE", help=_SUMMARY)
        writer.set_defaults(action=writing.write, dry_run=False, until="measure" if name == "ingest" else None)
        writer.set_defaults(add=False, replace=name == "track", verify=False)
        if name != "track":
            how = writer.add_mutually_exclusive_group()
            how.add_argument("--add", action="store_true", help="read these inputs beside the workspace's")
            how.add_argument("--replace", action="store_true", help="read only these, and drop the workspace's others")
            writer.add_argument("--verify", action="store_true", help=_VERIFY)
            writer.add_argument("--dry-run", action="store_true", help="say what would be done, and why")
        if name == "run":
            writer.add_argument("--until", choices=list(STAGES), type=str.lower, help="stop after a stage, unpublished")

    purpose = "look closer at some words or terms; later runs keep them up to date"
    trace = commands.add_parser("trace", help=purpose, description=purpose)
    trace.add_argument("out", metavar="DIR")
    trace.add_argument("words", nargs="*", metavar="WORD", help="as a dictionary has it; put two words in quotes")
    trace.add_argument("--forget", action="store_true", help="stop tracing these words")
    trace.add_argument("--config", type=Path, metavar="FILE.toml", help="a file of settings")
    trace.add_argument("--set", action="append", default=[], metavar="trace.key=value", help="one setting")
    trace.add_argument("--format", **_TEXT_OR_JSON, help="json: the run's summary, for a scheduler")
    trace.add_argument("--summary", metavar="FILE", help=_SUMMARY)
    trace.set_defaults(action=writing.trace)

    change = commands.add_parser("change", help="how far words' senses moved between two periods")
    change.add_argument("workspace", metavar="DIR")
    change.add_argument("periods", nargs=2, metavar="PERIOD", help="such as 1810-1860")
    change.add_argument("words", nargs="*", metavar="WORD", help="by default, all that are traced")
    change.add_argument("--semeval", type=Path, metavar="FOLDER", help="write SemEval-2020 Task 1's answer files")
    change.set_defaults(action=reading.change)

    status = commands.add_parser("status", help="what is there, what is stale, what was skipped and why")
    status.add_argument("workspace", metavar="DIR")
    status.add_argument("--verify", action="store_true", help=_VERIFY)
    status.set_defaults(action=reading.status)

    versions = commands.add_parser("versions", help="the published versions, and which are kept")
    versions.add_argument("workspace", metavar="DIR")
    versions.set_defaults(action=reading.versions)
    for name, purpose, default, action in (
        ("rollback", "publish a kept version again", "by default, the one before the current", writing.rollback),
        ("pin", "keep a version for good, as one that is cited", "by default, the current one", writing.pin),
        ("unpin", "let a pinned version be cleared", None, writing.unpin),
    ):
        keeper = commands.add_parser(name, help=purpose, description=purpose)
        keeper.add_argument("workspace", metavar="DIR")
        keeper.add_argument("version", nargs="?" if default else None, type=int, metavar="VERSION", help=default)
        keeper.set_defaults(action=action)
        if name == "pin":
            keeper.add_argument("--note", default="", help="such as where it is cited")

    show = commands.add_parser("show", help="a word's history, or the strongest changes")
    show.add_argument("workspace", metavar="DIR")
    show.add_argument("word", nargs="*", metavar="WORD")
    show.add_argument("--all", action="store_true", help="every cluster, term and quotation, not an extract")
    show.add_argument("--top", type=int, default=20, metavar="N", help="how many changes to list (20)")
    show.add_argument("--topics", action="store_true", help="also list shifts of topic, which are no changes of sense")
    show.add_argument(
        "--format", choices=["text", "markdown"], default="text", type=str.lower, help="of a word's entry"
    )
    show.set_defaults(action=reading.show)
    concordance, document, compare, earlier, decide = studying_arguments.add_commands(commands)

    export = commands.add_parser("export", help="one table, as CSV, JSON Lines or Parquet; or a graph, as GraphML")
    export.add_argument("workspace", metavar="DIR")
    export.add_argument("table", metavar="TABLE", type=str.lower)
    export.add_argument("--word", type=as_term, help="only the rows that name this word")
    export.add_argument("--format", choices=["csv", "jsonl", "parquet", "graphml"], default="csv", type=str.lower)
    export.add_argument("--output", type=Path, metavar="FILE", help="a new file; for Parquet, TABLE.parquet by default")
    export.add_argument("--slice", type=int, metavar="YEAR", help="whose edges to write as GraphML")
    export.set_defaults(action=reading.export)
    for reader in (show, export):
        reader.add_argument("--as-scanned", action="store_true", help="quote the text as it was before repair")

    report = commands.add_parser("report", help="write the explorer, a static site")
    report.add_argument("workspace", metavar="DIR")
    report.add_argument("--out", type=Path, metavar="FOLDER", help="by default DIR/report")
    report.set_defaults(action=reading.report)

    evaluate = commands.add_parser("evaluate", help="the papers' measures, and calibration")
    evaluate.add_argument("workspace", nargs="?", metavar="DIR", help="--dwug needs none")
    evaluate.add_argument("--dwug", type=Path, metavar="FOLDER", help="score the senses against people's judgments")
    evaluate.add_argument("--set", action="append", default=[], metavar="senses.key=value", help="for --dwug")
    evaluate.add_argument("--test-set", metavar="FILE", help="recall and delays for a table of known changes")
    evaluate.add_argument("--calibrate", action="store_true", help="shuffle dates and plant changes; starts Spark")
    evaluate.add_argument("--seed", type=int, default=0)
    evaluate.add_argument("--format", **_TEXT_OR_JSON)
    evaluate.set_defaults(action=reading.evaluate)
    command.set_defaults(decisions=None, no_decisions=False)
    for measuring in (evaluate, document):
        measuring.set_defaults(no_decisions=True)
    views = (change, show, export, report, concordance, compare, earlier)
    for reader in (*views, status, evaluate, document, decide):
        reader.add_argument("--version", type=int, metavar="N", help="a kept version, and not the current one")
    for reader in (*views, decide):
        reader.add_argument("--decisions", metavar="FILE", help="readers' decisions; by default DIR/decisions.toml")
    for reader in views:
        reader.add_argument("--no-decisions", action="store_true", help="the run's own results")
    return command
