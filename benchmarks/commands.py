"""`python -m benchmarks.commands WORKSPACE WORD` times each command and API call that reads it. It changes nothing."""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measured import python, quickest
from wsc_spark.api import Workspace


def time_commands(folder: Path, word: str, scratch: Path) -> None:
    workspace = Workspace(folder, decisions=False)
    years = workspace.arrow("years")["year"].to_pylist()
    halves = f"{years[0]}-{years[len(years) // 2]}", f"{years[len(years) // 2] + 1}-{years[-1]}"
    document = next(iter(workspace.concordance(word)))["doc_id"]
    (decisions := scratch / "decisions.toml").touch()
    commands = {
        "status": [],
        "show": [],
        "show WORD": [word],
        "show WORD --as-scanned": [word, "--as-scanned"],
        "concordance": [word],
        "document": [document],
        "export senses": ["senses"],
        "export uses --word": ["uses", "--word", word],
        "change": [*halves, word],
        "compare": [word, "--by", "years", *halves],
        "earlier": [word, "--sense", "s1"],
        "decide rename": [word, "rename", "s1", "the first", "--decisions", decisions],
        "show WORD, with a decision": [word, "--decisions", decisions],
        "evaluate": [],
        "report": ["--out", scratch / "report"],
    }
    importing = quickest("-c", "import pyarrow.parquet")
    print(f"{'':30}{'seconds':>8}{'GB':>6}  against importing pyarrow")
    for name, arguments in commands.items():
        run = python("-m", "wsc_spark", name.split()[0], folder, *arguments)
        print(f"{name:30}{run.seconds:8.1f}{run.peak:6.1f}{run.seconds / importing:6.0f}", flush=True)

    calls = {
        "history": lambda: workspace.history(word),
        "concordance": lambda: list(workspace.concordance(word).lines(limit=30)),
        "documents": lambda: workspace.documents(document),
        "pandas": lambda: workspace.pandas("events"),
        "compare": lambda: workspace.compare(word, "years", halves),
    }
    for name, call in calls.items():
        started = time.monotonic()
        call()
        print(f"{f'Workspace.{name}':30}{time.monotonic() - started:8.1f}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_commands(Path(sys.argv[1]), sys.argv[2], Path(scratch))
