"""spark-submit's command line, and the files of settings that it reads."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wsc_spark.errors import UsageError

_WITHOUT_VALUE = ("--help", "-h", "--verbose", "-v", "--version", "--supervise", "--load-spark-defaults")
_SETTING_BY_OPTION = {
    "--master": "spark.master",
    "--deploy-mode": "spark.submit.deployMode",
    "--jars": "spark.jars",
    "--archives": "spark.archives",
}
PROPERTIES_ENCODING = "latin-1"  # it hands every byte on as it is


@dataclass(frozen=True)
class Command:
    options: list[tuple[str, ...]]  # each with its value, if it takes one
    application: str | None
    arguments: list[str]  # the application's

    @classmethod
    def parse(cls, words: Sequence[str]) -> "Command":
        """
        >>> Command.parse(["--master=yarn", "-v", "--conf", "a=b", "run.py", "--out", "x"])
        Command(options=[('--master', 'yarn'), ('-v',), ('--conf', 'a=b')], application='run.py', arguments=['--out', 'x'])
        """  # noqa: E501
        rest, options = list(words), list[tuple[str, ...]]()
        while rest and rest[0].startswith("-"):
            name, equals, value = rest.pop(0).partition("=")
            if name in _WITHOUT_VALUE:
                options.append((name,))
            elif equals or rest:
                options.append((name, value if equals else rest.pop(0)))
            else:
                raise UsageError(f"{name} needs a value.")
        return cls(options, rest[0] if rest else None, rest[1:])

    def values(self, *names: str) -> list[str]:
        return [option[1] for option in self.options if option[0] in names]

    def settings(self) -> dict[str, str]:
        """Those that it gives itself."""
        assigned = (assignment.partition("=") for assignment in self.values("--conf", "-c"))
        named = {setting: value for option, setting in _SETTING_BY_OPTION.items() for value in self.values(option)}
        return {name: value for name, _, value in assigned} | named


def cluster_defaults(spark_home: Path) -> str:
    file = Path(os.environ.get("SPARK_CONF_DIR") or spark_home / "conf", "spark-defaults.conf")
    return file.read_text(PROPERTIES_ENCODING) if file.is_file() else ""


def own_properties(command: Command) -> str:
    if not (names := command.values("--properties-file")):
        return ""
    if not (file := Path(names[-1])).is_file():
        raise UsageError(f"--properties-file {file}: there is no such file.")
    return file.read_bytes().removeprefix(b"\xef\xbb\xbf").decode(PROPERTIES_ENCODING)


def parse_properties(text: str) -> dict[str, str]:
    """
    >>> parse_properties("# a note\\nspark.master  yarn\\nspark.jars = a.jar,\\\\\\n  hdfs\\\\:///b.jar")
    {'spark.master': 'yarn', 'spark.jars': 'a.jar,hdfs:///b.jar'}
    """
    joined = re.sub(r"\\\r?\n[ \t]*", "", re.sub(r"(?m)^\s*[#!].*", "", text))
    pairs = re.findall(r"(?m)^[ \t]*([^\s=:]+)[ \t]*[=:]?(.*)", joined)
    return {name: re.sub(r"\\(.)", r"\1", value).strip() for name, value in pairs}


def as_properties(settings: Mapping[str, str]) -> str:
    text = "".join(f"{name} {value}\n" for name, value in settings.items()).replace("\\", "\\\\")
    return text.encode().decode(PROPERTIES_ENCODING)  # Spark reads the file as UTF-8
