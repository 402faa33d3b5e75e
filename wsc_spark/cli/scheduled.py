"""What a command that writes a workspace owes to whoever started it: a person, a scheduler or a cluster."""

import io
import logging
import os
import signal
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any

from wsc_spark.cli import outcome, summary_file
from wsc_spark.cli.failures import as_wsc_errors
from wsc_spark.common.progress import logger, say
from wsc_spark.engine.spark.clusters import is_submitted
from wsc_spark.errors import WscError

Summary = dict[str, Any]


def run_job(job: Callable[[Namespace], Summary], args: Namespace) -> int:
    """Its exit code. `bin/submit` prints the results and writes the summary itself, on its own machine."""
    if not (address := os.environ.get(outcome.VARIABLE)):
        return int(_summary_of(job, args, args.summary)["exit_code"])
    with redirect_stdout(io.StringIO()) as results, _copy_of_messages() as messages:
        summary = _summary_of(job, args, None)
    ended = outcome.Outcome(summary["exit_code"], results.getvalue(), messages.getvalue(), summary)
    if not outcome.leave(address, ended):
        print(ended.results, end="")
    return ended.exit_code


def _summary_of(job: Callable[[Namespace], Summary], args: Namespace, address: str | None) -> Summary:
    begun = None
    try:
        with as_wsc_errors():
            if is_submitted():
                _join_spark_submit()
            summary_file.begin(address)
            begun = address
            summary = job(args) | {"exit_code": 0}
            summary_file.write(address, summary)
    except (WscError, BrokenPipeError) as failure:  # here a broken pipe has cut the work short
        error = failure if isinstance(failure, WscError) else WscError(failure)
        summary = summary_file.of_failure(error)
        with suppress(OSError):
            summary_file.write(begun, summary)
        with suppress(BrokenPipeError):  # spark-submit, which prints for us, may be gone
            say(f"wsc: {error}", logging.ERROR)
    if args.format == "json":
        print(summary_file.as_json(summary), end="")
    return summary


def _join_spark_submit() -> None:
    from wsc_spark.engine.spark.session import submit_settings
    from wsc_spark.engine.storage.variables import adopt_spark_settings

    threading.Thread(target=_stop_when_orphaned, args=[os.getppid()], daemon=True).start()
    adopt_spark_settings(submit_settings())


def _stop_when_orphaned(jvm: int) -> None:
    """A signal to spark-submit reaches only its JVM, and the driver would go on holding the lease."""
    while os.getppid() == jvm:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


@contextmanager
def _copy_of_messages() -> Iterator[io.StringIO]:
    with ExitStack() as stack:
        copier = logging.StreamHandler(messages := io.StringIO())
        logger.handlers.insert(0, copier)
        stack.callback(logger.removeHandler, copier)
        yield messages
