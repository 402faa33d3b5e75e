"""Keep keys and passwords out of command lines, pod specs, Spark's pages and logs.

All of those are made from Spark's configuration, so a secret is never put there. Hadoop's go straight into Hadoop's
own configuration, and the executors' variables travel with each task, as its code does.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyspark import SparkContext

HIDDEN = "***"
_HADOOP, _EXECUTOR = "spark.hadoop.", "spark.executorEnv."
_SECRET_NAME = re.compile(
    r"secret|passw(or)?d|token|connection.string|(access|account|private|api|encryption|storage)[._]?key", re.IGNORECASE
)
_LOGIN_IN_URL = re.compile(
    r"(?<=://)[^/\s:@]*:[^/\s@]*(?=@)|(?<=/t/)[\w-]{8,}(?=/)"
)  # user:password@, conda's /t/TOKEN/
_SECRET_OPTION = re.compile(rf"(-D[\w.-]*(?:{_SECRET_NAME.pattern})[\w.-]*=)\S+", re.IGNORECASE)
_SHORTEST = 6  # a shorter value, such as "true", is no secret and stands in a log for other reasons


def is_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


def is_handed_over(name: str) -> bool:
    """Whether a setting is one that `handed_over` delivers, and that Spark's configuration must not have."""
    return name.startswith((_HADOOP, _EXECUTOR)) and is_secret(name)


@contextmanager
def handed_over(context: "SparkContext", settings: Mapping[str, str], variables: Mapping[str, str]) -> Iterator[None]:
    """Deliver `variables`, and those of `settings` that are secrets. A caller's session is left as it was."""
    java_context: Any = context._jsc
    hadoop, variables_before = java_context.hadoopConfiguration(), dict(context.environment)
    secrets = {name: value for name, value in settings.items() if is_handed_over(name)}
    for_hadoop = {name.removeprefix(_HADOOP): value for name, value in secrets.items() if name.startswith(_HADOOP)}
    unset = [name for name in for_hadoop if hadoop.get(name) is None]
    for name in unset:
        hadoop.set(name, for_hadoop[name])
    context.environment |= dict(variables) | {
        name.removeprefix(_EXECUTOR): secrets[name] for name in secrets if name.startswith(_EXECUTOR)
    }
    try:
        yield
    finally:
        context.environment = variables_before
        for name in unset if context._jsc else ():
            hadoop.unset(name)


def redact_secrets(text: str, settings: Mapping[str, str] = {}) -> str:
    """Without the secrets of the environment or of `settings`, and without what looks like one."""
    for secret in _secret_values((*os.environ.items(), *settings.items())):
        text = text.replace(secret, HIDDEN)
    return _SECRET_OPTION.sub(rf"\g<1>{HIDDEN}", _LOGIN_IN_URL.sub(HIDDEN, text))


def redact_log(log: Path, settings: Mapping[str, str]) -> None:
    """In place, since the JVM may have it open. Java writes its options there, and a failing client its request."""
    with log.open("r+", encoding="utf-8", errors="surrogateescape", newline="") as file:
        written = file.read()
        if (cleaned := redact_secrets(written, settings)) != written:
            file.seek(0)
            file.write(cleaned)
            file.truncate()


def _secret_values(named: Iterable[tuple[str, str]]) -> list[str]:
    """The longest first, since one may hold another."""
    values = {value for name, value in named if is_secret(name) and len(value) >= _SHORTEST}
    return sorted((value for value in values if not (value.startswith("/") and os.path.lexists(value))), key=len)[::-1]
