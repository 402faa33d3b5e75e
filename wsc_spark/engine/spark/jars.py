"""The pinned jars.

Only what tagging and GraphFrames load is listed. Spark NLP's other dependencies (TensorFlow, ONNX,
llama.cpp, cloud clients) are large and never used here.
"""

import hashlib
from pathlib import Path

from wsc_spark.common.cache import cached_folder
from wsc_spark.common.progress import say
from wsc_spark.engine.spark import maven
from wsc_spark.errors import SetupError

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
# For Spark's own use of S3, such as an event log. The SDK bundle, 281 MB, takes the place of the two SDK jars above.
S3_JARS = {
    "org.apache.hadoop:hadoop-aws:3.3.4": "53f9ae03c681a30a50aa17524bd9790ab596b28481858e54efd989a826ed3a4a",
    "com.amazonaws:aws-java-sdk-bundle:1.12.262": "873fe7cf495126619997bec21c44de5d992544aea7e632fdc77adb1a0915bae5",
}


def jars(s3: bool = False) -> list[Path]:
    if s3:
        return [jar for jar in fetch_into_cache(JARS) if not jar.name.startswith("aws-")] + fetch_into_cache(S3_JARS)
    return fetch_into_cache(JARS)


def fetch_into_cache(pins: dict[str, str]) -> list[Path]:
    digest = hashlib.sha256(repr(sorted(pins.items())).encode()).hexdigest()[:8]
    folder = cached_folder(f"jars-{digest}", lambda folder: fetch(pins, maven.repository(), folder))
    return [folder / _file_name(coordinates) for coordinates in pins]


def fetch(pins: dict[str, str], repository: maven.Repository, folder: Path) -> None:
    """Download each pinned jar into `folder`, and check its digest."""
    say(f"setup: fetching {len(pins)} jars from {repository.name}")
    for coordinates, digest in pins.items():
        jar = folder / _file_name(coordinates)
        repository.download(coordinates, jar)
        with jar.open("rb") as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != digest:
                raise SetupError(f"{coordinates} from {repository.name} does not have its pinned SHA-256.")


def _file_name(coordinates: str) -> str:
    _, artifact, version = coordinates.split(":")
    return f"{artifact}-{version}.jar"
