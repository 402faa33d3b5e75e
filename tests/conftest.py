import json
from dataclasses import dataclass

import pytest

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


@pytest.fixture
def checkpoints(spark, tmp_path):
    spark.sparkContext.setCheckpointDir(str(tmp_path / "checkpoints"))


@pytest.fixture(scope="session")
def lexicon():
    return language().lexicon()


@pytest.fixture(scope="session")
def taxonomy():
    return language().load("taxonomy")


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
        lines = self("export", workspace, name, "--format", "jsonl", *options).out.splitlines()
        return [json.loads(line) for line in lines]


@pytest.fixture
def wsc(capsys):
    return Command(capsys)
