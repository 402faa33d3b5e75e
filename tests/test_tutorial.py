"""The tutorial's commands, run in order. What it shows of their output must be in it."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

TUTORIAL = (Path(__file__).parent.parent / "docs/tutorial.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_tutorial(wsc, spark, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    printed, blocks = "", re.findall(r"```(\w+)\n(.*?)```", TUTORIAL, re.DOTALL)
    for kind, block in blocks:
        if kind == "text":
            assert all(line.strip() in printed for line in block.splitlines()), printed
        elif kind == "python":
            exec(block, {})
            printed = capsys.readouterr().out
        else:
            printed = ""
            for program, *arguments in (shlex.split(line, comments=True) for line in block.splitlines()):
                if program == "python":
                    subprocess.run([sys.executable, *arguments], check=True)
                else:
                    printed += wsc(*arguments).out
    assert len(blocks) > 6 and (tmp_path / "senses/report/index.html").exists()
