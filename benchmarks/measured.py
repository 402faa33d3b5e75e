"""Run a command, and measure it."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import Any

import psutil


@dataclass(frozen=True)
class Measured:
    seconds: float
    peak: float  # gigabytes resident, in all its processes together
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)

    def stage(self, *names: str) -> float:
        return float(sum(self.json["stages"].get(name, {}).get("seconds", 0) for name in names))

    def __str__(self) -> str:
        stages = ", ".join(f"{name} {self.stage(name):.0f}" for name in self.json["stages"])
        return f"{self.seconds:.0f} s, {self.peak:.1f} GB ({stages})"


def measured(*command: object) -> Measured:
    started, peak = time.monotonic(), 0
    with TemporaryFile("w+") as output:
        process = psutil.Popen(list(map(str, command)), stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(own.memory_info().rss for own in (process, *process.children(True))))
                process.wait(0.05 if time.monotonic() - started < 5 else 0.5)
        seconds = time.monotonic() - started
        if process.returncode:
            sys.exit(f"{command} exited with {process.returncode}")
        output.seek(0)
        return Measured(seconds, peak / 1e9, output.read())


def python(*arguments: object) -> Measured:
    return measured(sys.executable, *arguments)


def wsc(*arguments: object) -> Measured:
    return python("-m", "wsc_spark", *arguments, "--format", "json")


def quickest(*arguments: object) -> float:
    """The seconds of the best of seven runs of Python."""
    times = []
    for _ in range(7):
        started = time.monotonic()
        subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True)
        times.append(time.monotonic() - started)
    return min(times)


def ratio(name: str, value: float, at_least: float | None = None, at_most: float | None = None) -> None:
    target = f"at least {at_least:.2g}" if at_least else f"at most {at_most:.2g}" if at_most else ""
    met = (at_least or 0) <= value <= (at_most or value)
    print(f"  {name}: {value:.2f}" + (f" ({target}: {'met' if met else 'MISSED'})" if target else ""), flush=True)
