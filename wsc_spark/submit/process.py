"""Run spark-submit, and pass a scheduler's SIGTERM on to the Python driver that its JVM has started."""

import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil

from wsc_spark.errors import StoppedError

_SECONDS_TO_STOP = 20  # Kubernetes allows 30


def run_spark_submit(words: Sequence[str], environment: Mapping[str, str], prints_only_messages: bool) -> int:
    """Its exit code. spark-submit prints the driver's messages on standard output, where results belong."""
    stopped: list[psutil.Process] = []
    with subprocess.Popen(words, env=environment, stdout=sys.stderr if prints_only_messages else None) as jvm:

        def stop(*_: object) -> None:
            """The driver stops Spark and gives up its lease. A JVM that was told first would leave it no time to."""
            with suppress(psutil.Error):
                stopped.extend(_drivers(jvm.pid) or [psutil.Process(jvm.pid)])
                stopped[-1].terminate()

        signal.signal(signal.SIGTERM, stop)
        # Ctrl-C reaches them all by itself.
        signal.signal(signal.SIGINT, lambda *_: stopped.extend(_drivers(jvm.pid)))
        code = jvm.wait()
    psutil.wait_procs(stopped, _SECONDS_TO_STOP)
    was_stopped = any(code in (-number, 128 + number) for number in (signal.SIGINT, signal.SIGTERM))
    return StoppedError.exit_code if was_stopped else code if code >= 0 else 128 - code


def _drivers(jvm: int) -> list[psutil.Process]:
    """In local mode the JVM's other children are the workers' daemons."""
    with suppress(psutil.Error):
        children = psutil.Process(jvm).children()
        return [child for child in children if any(word.endswith(".py") for word in child.cmdline()[1:2])]
    return []
