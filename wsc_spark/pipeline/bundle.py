"""Build what a cluster needs: `python -m wsc_spark.pipeline.bundle CHECKOUT FOLDER`.

The Python in it is conda-forge's, which runs from wherever it is unpacked, so executors need none of their own.
"""

import asyncio
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from rattler import VirtualPackage, install, solve

from wsc_spark.common.cache import BUNDLED
from wsc_spark.common.progress import say
from wsc_spark.engine.spark.jars import jars
from wsc_spark.language import conda_forge, encoder_folder, language

_LEFT_OUT = ("pyspark", "py-rattler")  # the cluster has its own Spark, and nothing is left to download


def build(checkout: Path, folder: Path) -> None:
    environment = folder / "environment"
    folder.mkdir(parents=True)
    say("dist: installing Python")
    asyncio.run(_install_python(environment))
    say("dist: installing the package, with the versions of its libraries that are installed here")
    pip = [sys.executable, "-m", "pip", "--python", str(environment / "bin" / "python"), "install", "--quiet"]
    pip += ["--root-user-action=ignore"]
    subprocess.run([*pip, "--no-deps", *sorted(_pins("wsc-spark", set())), str(checkout)], check=True)
    for cached in (language().folder, encoder_folder()):
        shutil.copytree(cached, environment / BUNDLED / cached.name)
    say("dist: packing")
    with tarfile.open(folder / "environment.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(environment, ".")
    for name, s3 in (("jars", False), ("jars-s3", True)):
        (folder / name).mkdir()
        for jar in jars(s3):
            shutil.copy(jar, folder / name)
    shutil.copytree(checkout / "jobs", folder / "jobs", ignore=shutil.ignore_patterns("bin", "__pycache__"))
    shutil.copytree(checkout / "jobs" / "bin", folder / "bin")
    shutil.copytree(checkout / "conf", folder / "conf")
    say(f"dist: ready in {folder}")


async def _install_python(target: Path) -> None:
    python = f"python {sys.version_info.major}.{sys.version_info.minor}.*"
    records = await solve([conda_forge()], [python], virtual_packages=VirtualPackage.detect())
    await install(records, target, show_progress=False)


def _pins(name: str, seen: set[str]) -> set[str]:
    """What a distribution needs, and all that those need in turn."""
    pins = set()
    for needed in map(Requirement, distribution(name).requires or ()):
        wanted = not needed.marker or needed.marker.evaluate({"extra": ""})
        if wanted and needed.name not in (*_LEFT_OUT, *seen):
            seen.add(needed.name)
            pins |= {f"{needed.name}=={distribution(needed.name).version}", *_pins(needed.name, seen)}
    return pins


if __name__ == "__main__":
    build(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute())
