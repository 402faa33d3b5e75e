"""Find a Java that Spark runs on. The default one is often too new."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from wsc_spark.common.secrets import redact_secrets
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
    unsuitable, failing = [], []
    for program in dict.fromkeys(program.resolve() for program in _programs() if program.exists()):
        try:
            version, home = _ask(program)
        except _DoesNotStart as error:
            failing.append(f"{program} does not start: {error}")
            continue
        if version in SUPPORTED:
            return home
        unsuitable.append(f"Java {version} at {home}")
    found = [f"found only {', '.join(dict.fromkeys(unsuitable))}"] * bool(unsuitable) + failing
    remedy = "Mend that, or install" if failing else "Install"
    raise SetupError(
        f"Spark needs Java 8, 11 or 17, and {'; '.join(found) or 'no Java was found'}. {remedy} Java 17 (`apt install "
        "openjdk-17-jre-headless`, `brew install openjdk@17` or `conda install openjdk=17`), or point JAVA_HOME at it."
    )


class _DoesNotStart(Exception):
    pass


def _programs() -> Iterator[Path]:
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home, "bin", "java")
    if program := shutil.which("java"):
        yield Path(program)
    yield Path(sys.prefix, "lib", "jvm", "bin", "java")  # conda's
    for place in _USUAL_PLACES:
        pattern = Path(place, "bin", "java").expanduser()
        yield from sorted(Path("/").glob(str(pattern.relative_to("/"))))


def _ask(program: Path) -> tuple[int, Path]:
    """Its version and its home.

    `java` may be a stub or a version manager's shim, so its own place says nothing. Apple's /usr/bin/java runs
    $JAVA_HOME/bin/java, which is itself if JAVA_HOME is /usr: so it is asked without that variable.
    """
    environment = {name: value for name, value in os.environ.items() if name != "JAVA_HOME"}
    command = [str(program), "-XshowSettings:properties", "-version"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=environment, timeout=60)
    except OSError as error:
        raise _DoesNotStart(error.strerror) from error
    except subprocess.TimeoutExpired as error:
        raise _DoesNotStart("it gave no answer in 60 s") from error
    said = done.stdout + done.stderr
    version = re.search(r"^ *java\.specification\.version = (?:1\.)?(\d+)", said, re.MULTILINE)
    home = re.search(r"^ *java\.home = (.+)", said, re.MULTILINE)
    if done.returncode or not version or not home:
        raise _DoesNotStart(
            " ".join(redact_secrets(said).split())[:400].rstrip(".") or f"it exited with {done.returncode}"
        )
    return int(version[1]), Path(home[1])
