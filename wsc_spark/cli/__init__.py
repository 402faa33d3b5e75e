"""The `wsc` command. Each subcommand imports what it needs, so that reading a workspace never loads Spark."""

import argparse
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.abc import MetaPathFinder

from wsc_spark.cli import writing
from wsc_spark.cli.failures import as_wsc_errors
from wsc_spark.cli.parser import parser
from wsc_spark.common.progress import say
from wsc_spark.errors import WscError

_ONLY_READING = ("show", "concordance", "document", "compare", "earlier", "decide", "export", "change")


class _WithoutPandas(MetaPathFinder):
    """Arrow loads pandas, if it can, as soon as it makes an array. That takes longer than a whole look-up."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("a command that only reads does without pandas")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.simplefilter("ignore", SyntaxWarning)  # Spark NLP's docstrings, from Python 3.12 on
    args = parser().parse_args(argv)
    if argv is None and args.command in _ONLY_READING:  # the process is the command's own
        sys.meta_path.insert(0, _WithoutPandas())
    code = 0
    try:
        code = _run(args)
        sys.stdout.flush()
    except WscError as error:
        say(f"wsc: {error}", logging.ERROR)
        return error.exit_code
    except BrokenPipeError:  # `wsc export ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return code


def _run(args: argparse.Namespace) -> int:
    with as_wsc_errors():
        if args.action in (writing.write, writing.trace):
            from wsc_spark.cli.scheduled import run_job

            return run_job(args.action, args)
        args.action(args)
        sys.stdout.flush()
        return 0
