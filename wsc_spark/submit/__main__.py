"""python -m wsc_spark.submit BUNDLE [spark-submit's arguments]"""

import logging
import os
import secrets
import sys
import tempfile
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from wsc_spark.cli import outcome, summary_file
from wsc_spark.cli.parser import parser
from wsc_spark.common.progress import say
from wsc_spark.engine.storage.variables import adopt_spark_settings
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import SetupError, SparkError, StoppedError, WscError
from wsc_spark.submit.options import PROPERTIES_ENCODING, Command
from wsc_spark.submit.plan import Plan
from wsc_spark.submit.process import run_spark_submit

_DRIVER_VARIABLES = {"yarn": "spark.yarn.appMasterEnv", "k8s": "spark.kubernetes.driverEnv"}
_WAITS = ("spark.yarn.submit.waitAppCompletion", "spark.kubernetes.submission.waitAppCompletion")


def submit(bundle: Path, words: list[str]) -> int:
    plan = Plan(bundle, _spark_home(), Command.parse(words))
    is_left_running = not plan.driver_is_here and any(plan.settings.get(name) == "false" for name in _WAITS)
    # In a driver's pod, whoever submitted it is the one who waits for the outcome.
    if not plan.job or is_left_running or outcome.VARIABLE in os.environ:
        return _spark_submit(plan)
    # A mistake in the arguments is found before any cluster is asked.
    args = parser().parse_args(["trace" if plan.job == "trace_words.py" else "run", *plan.command.arguments])
    adopt_spark_settings(plan.settings)
    summary_file.begin(args.summary)
    ended = _run_job(plan, args)
    summary_file.write(args.summary, ended.summary)
    sys.stderr.write("" if plan.driver_is_here else ended.messages)
    sys.stdout.write(ended.results)
    return ended.exit_code


def _run_job(plan: Plan, args: Namespace) -> outcome.Outcome:
    """The driver leaves its outcome in a file. On another machine, the workspace is all that it shares with us."""
    with tempfile.TemporaryDirectory() as own_folder:
        folder = Location.of(own_folder if plan.driver_is_here else args.out)
        is_new, file = _is_missing(folder), folder / f"outcome-{secrets.token_hex(6)}.json"
        code = _spark_submit(plan, file)
        ended = outcome.take(file)
        if is_new:
            with suppress(OSError):
                folder.remove_empty_folders()
    if ended:
        return ended
    if code == 0 and plan.manager == "yarn":  # which vouches for it; Kubernetes exits with 0 whatever happened
        say(f"wsc: the job succeeded, but its summary cannot be read from {args.out} on this machine.")
        return outcome.Outcome(0, summary={"status": "unknown", "exit_code": 0})
    error = _why_no_outcome(plan, code)
    say(f"wsc: {error}", logging.ERROR)
    summary = summary_file.of_failure(error)
    return outcome.Outcome(error.exit_code, summary_file.as_json(summary) * (args.format == "json"), summary=summary)


def _why_no_outcome(plan: Plan, code: int) -> WscError:
    if code == StoppedError.exit_code:
        return StoppedError("stopped." if plan.driver_is_here else "stopped waiting. The job goes on in the cluster.")
    where = "above" if plan.driver_is_here else "above, or in the driver's log"
    return SparkError(f"spark-submit exited with {code}, and the job left no outcome. The cause is {where}.")


def _spark_submit(plan: Plan, outcome_file: Location | None = None) -> int:
    environment, settings = dict(os.environ), {}
    if folder := os.environ.get("TMPDIR"):  # Java takes /tmp whatever that says
        environment["SPARK_SUBMIT_OPTS"] = f'"-Djava.io.tmpdir={folder}" {os.environ.get("SPARK_SUBMIT_OPTS", "")}'
    if profiles := os.environ.get("AWS_SHARED_CREDENTIALS_FILE"):  # Java's client has its own name for it
        environment.setdefault("AWS_CREDENTIAL_PROFILES_FILE", profiles)
    if outcome_file and plan.driver_is_here:
        environment[outcome.VARIABLE] = outcome_file.address
    elif outcome_file and plan.manager in _DRIVER_VARIABLES:
        settings[f"{_DRIVER_VARIABLES[plan.manager]}.{outcome.VARIABLE}"] = outcome_file.address
    # The settings may hold keys, and only its owner can read this file.
    with tempfile.NamedTemporaryFile("w", encoding=PROPERTIES_ENCODING, suffix=".conf") as properties:
        properties.write(plan.properties())
        properties.flush()
        return run_spark_submit(plan.words(properties.name, settings), environment, bool(outcome_file))


def _spark_home() -> Path:
    home = Path(os.environ.get("SPARK_HOME", ""))
    if "SPARK_HOME" not in os.environ or not (home / "bin" / "spark-submit").is_file():
        raise SetupError("SPARK_HOME should name the folder of the cluster's Spark 3.5, which has bin/spark-submit.")
    return home


def _is_missing(folder: Location) -> bool:
    with suppress(OSError, WscError):  # this machine may have no login for it
        return folder.entry() is None
    return False


if __name__ == "__main__":
    try:
        sys.exit(submit(Path(sys.argv[1]), sys.argv[2:]))
    except (WscError, OSError) as error:
        say(f"wsc: {error}", logging.ERROR)
        sys.exit(getattr(error, "exit_code", 1))
