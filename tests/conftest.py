import json
import shutil
from dataclasses import dataclass

import pytest
from newsroom import write_newsroom
from playwright.sync_api import sync_playwright

from wsc_spark.cli import main
from wsc_spark.engine.spark.session import start_spark
from wsc_spark.language.english.resources import language


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """One session for all tests; the command uses it when called in this process."""
    folder = tmp_path_factory.mktemp("spark")
    session = start_spark(folder / "spark.log", {"spark.master": "local[2]", "spark.sql.shuffle.partitions": "2"})
    yield session
    session.stop()


@pytest.fixture(scope="session")
def lexicon():
    return language().lexicon()


@pytest.fixture(scope="session")
def taxonomy():
    return language().load("taxonomy")


@pytest.fixture(scope="session")
def newsroom(spark, tmp_path_factory):
    """The workspace of two newspapers. Tests share it, so they keep their decisions in files of their own."""
    folder = tmp_path_factory.mktemp("newsroom")
    settings = ("--set", "graph.slice_years=10", "--set", "cite.archive=The Town Papers")
    settings += ("--set", "trace.words=crane", "--set", "trace.max_uses=250")  # it does not change, so it needs asking
    assert main(["run", str(write_newsroom(folder / "in")), "--out", str(folder / "out"), "--skip-bad", *settings]) == 0
    return folder / "out"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium") or shutil.which("chromium-browser"))


@dataclass
class Outcome:
    code: int
    out: str
    err: str


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *args, code=0):
        outcome = Outcome(main([str(arg) for arg in args]), *self._capsys.readouterr())
        assert outcome.code == code, outcome.err
        return outcome

    def table(self, workspace, name, *options):
        return self.rows("export", workspace, name, *options)

    def rows(self, *args):
        return [json.loads(line) for line in self(*args, "--format", "jsonl").out.splitlines()]


@pytest.fixture
def wsc(capsys):
    return Command(capsys)
