"""The pinned jars, fetched by the Ivy that ships with Spark.

Only what tagging and GraphFrames load is listed. Spark NLP's other dependencies (TensorFlow, ONNX,
llama.cpp, cloud clients) are large and never used here.
"""

import hashlib
import subprocess
import tempfile
import xml.etree.ElementTree as ET
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from wsc_spark.errors import SetupError
from wsc_spark.progress import say
from wsc_spark.runtime import maven
from wsc_spark.runtime.cache import cached
from wsc_spark.runtime.java import find_java

# Maven coordinates and SHA-256. They move together with the Python packages in pyproject.toml.
JARS = {
    "com.johnsnowlabs.nlp:spark-nlp_2.12:5.5.3": ("f601b0b434ef80d6596bf4a95bfb1b3ba2c1893f40734d6f5af302d1332f584a"),
    "io.graphframes:graphframes-spark3_2.12:0.11.0": (
        "c55c33315eab1cdfbd9017ed67a659b1c8f2b851818447ea17dd4f605f2a6c91"
    ),
    "io.graphframes:graphframes-graphx-spark3_2.12:0.11.0": (
        "169fe4778aafb1dab84697f46ef85660677192edf8ea657eacc8794566eb4955"
    ),
    "com.typesafe:config:1.4.2": "0076c249b4387d8369146528fd5dacb3efba098dc02ecf9ac81debdfc2e12fd5",
    "com.amazonaws:aws-java-sdk-s3:1.12.500": ("c060d62a61e719b8adab1edb4773fd4833270fc1a7746baec7e3eb0dce9052d4"),
    "com.amazonaws:aws-java-sdk-core:1.12.500": ("969562917293a625455a6e86b3b244e2c95a2c6de3c4f77d3e21ecfeb700f817"),
    "com.github.universal-automata:liblevenshtein:3.0.0": (
        "220e7857fa051505a4e10d84e01a28817a8dc39934430b711873eacddacc513b"
    ),
    "com.navigamez:greex:1.0": "8d9128667d0ccdbac3235ed3eeb28e2dc12f14c4fc3c1c82a5786c54b59bb323",
}
# For a workspace on S3. The SDK bundle, 281 MB, takes the place of the two SDK jars above.
S3_JARS = {
    "org.apache.hadoop:hadoop-aws:3.3.4": "53f9ae03c681a30a50aa17524bd9790ab596b28481858e54efd989a826ed3a4a",
    "com.amazonaws:aws-java-sdk-bundle:1.12.262": "873fe7cf495126619997bec21c44de5d992544aea7e632fdc77adb1a0915bae5",
}


def jars(s3: bool = False) -> list[Path]:
    if s3:
        return [jar for jar in _cached(JARS) if not jar.name.startswith("aws-")] + _cached(S3_JARS)
    return _cached(JARS)


def _cached(pins: dict[str, str]) -> list[Path]:
    digest = hashlib.sha256(repr(sorted(pins.items())).encode()).hexdigest()[:8]
    folder = cached(f"jars-{digest}", lambda folder: fetch(pins, maven.repository(), folder))
    return [folder / _file_name(coordinates) for coordinates in pins]


def fetch(pins: dict[str, str], repository: maven.Repository, folder: Path) -> None:
    """Download each pinned jar into `folder`, and check its digest."""
    source = f"the Maven mirror at {urlsplit(repository.url).hostname}" if repository.url else "Maven Central"
    say(f"setup: fetching {len(pins)} jars from {source}")
    ivy = next(Path(str(files("pyspark")), "jars").glob("ivy-*.jar"))
    command = [str(find_java() / "bin" / "java")]
    if repository.proxy:
        host, port = repository.proxy
        for scheme in ("http", "https"):
            command += [f"-D{scheme}.proxyHost={host}", f"-D{scheme}.proxyPort={port}"]
    with tempfile.TemporaryDirectory() as scratch:
        ET.ElementTree(_ivy_settings(repository)).write(Path(scratch, "settings.xml"))
        ET.ElementTree(_ivy_module(pins)).write(Path(scratch, "ivy.xml"))
        command += ["-jar", str(ivy), "-settings", "settings.xml", "-ivy", "ivy.xml", "-cache", "cache"]
        command += ["-retrieve", f"{folder}/[artifact]-[revision].[ext]", "-error"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    for coordinates, digest in pins.items():
        jar = folder / _file_name(coordinates)
        if not jar.is_file():
            errors = [line.strip() for line in done.stderr.splitlines() if "error" in line.lower()]
            cause = errors[-1] if errors else "it is not there, or the repository cannot be reached"
            raise SetupError(
                f"could not fetch {coordinates} from {source}: {cause}. "
                f"Name a mirror in ~/.m2/settings.xml or in {maven.MIRROR_VARIABLE}."
            )
        if hashlib.sha256(jar.read_bytes()).hexdigest() != digest:
            raise SetupError(f"{coordinates} from {source} does not have its pinned SHA-256.")


def _file_name(coordinates: str) -> str:
    _, artifact, version = coordinates.split(":")
    return f"{artifact}-{version}.jar"


def _ivy_settings(repository: maven.Repository) -> ET.Element:
    settings = ET.Element("ivysettings")
    ET.SubElement(settings, "settings", defaultResolver="maven")
    resolver = {"name": "maven", "m2compatible": "true", "usepoms": "false", "checksums": ""}
    if repository.url:
        resolver["root"] = repository.url
        if repository.username:
            login = {"username": repository.username, "passwd": repository.password or ""}
            host = urlsplit(repository.url).hostname or ""
            ET.SubElement(settings, "credentials", login, host=host, realm=maven.realm(repository.url))
    ET.SubElement(ET.SubElement(settings, "resolvers"), "ibiblio", resolver)
    return settings


def _ivy_module(pins: dict[str, str]) -> ET.Element:
    module = ET.Element("ivy-module", version="2.0")
    ET.SubElement(module, "info", organisation="wsc", module="wsc-spark")
    dependencies = ET.SubElement(module, "dependencies")
    for coordinates in pins:
        group, artifact, version = coordinates.split(":")
        ET.SubElement(dependencies, "dependency", org=group, name=artifact, rev=version, transitive="false")
    return module
