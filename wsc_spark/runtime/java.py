"""Find a Java that Spark runs on. The default one is often too new."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from wsc_spark.errors import SetupError

SUPPORTED = (8, 11, 17)
_USUAL_PLACES = (
    "/usr/lib/jvm/*",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*",
    "/usr/local/opt/openjdk*",
    "~/.sdkman/candidates/java/*",
)


def find_java() -> Path:
    """The home of the first suitable Java: JAVA_HOME's, the PATH's, then those in the usual places."""
    unsuitable = []
    for home in dict.fromkeys(_candidates()):
        version = _version(home)
        if version in SUPPORTED:
            return home
        if version:
            unsuitable.append(f"Java {version} at {home}")
    found = f"found only {', '.join(unsuitable)}" if unsuitable else "no Java was found"
    raise SetupError(
        f"Spark needs Java 8, 11 or 17, and {found}. Install Java 17 (`apt install openjdk-17-jre-headless`, "
        "`brew install openjdk@17` or `conda install openjdk=17`), or point JAVA_HOME at it."
    )


def _candidates() -> Iterator[Path]:
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home).resolve()
    if program := shutil.which("java"):
        yield Path(program).resolve().parent.parent
    yield Path(sys.prefix, "lib", "jvm")  # conda's
    for place in _USUAL_PLACES:
        pattern = Path(place).expanduser()
        yield from sorted(home.resolve() for home in Path("/").glob(str(pattern.relative_to("/"))))


def _version(home: Path) -> int | None:
    try:
        done = subprocess.run([home / "bin" / "java", "-version"], capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    match = re.search(rb'version "(?:1\.)?(\d+)', done.stderr)
    return int(match[1]) if match else None
