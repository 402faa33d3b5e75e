"""For the person at the terminal. Messages go to standard error, and results to standard output."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Spell out control characters, so that archive text cannot drive the terminal."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_lines(lines: Iterable[str]) -> None:
    print(printable("\n".join(lines)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ticking(stage: str, items: Iterable[Item]) -> Iterator[Item]:
    """Pass the items on, and say now and then that the stage goes on."""
    said = started = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - said > 30:
            say(f"{stage}: {time.monotonic() - started:.0f} s")
            said = time.monotonic()
