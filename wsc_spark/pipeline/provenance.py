"""What a manifest records of how its tables were made."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from wsc_spark import __version__
from wsc_spark.pipeline.keys import VERSIONS
from wsc_spark.runtime.language import Resource, language
from wsc_spark.settings import Settings, TraceSettings
from wsc_spark.workspace.manifest import Manifest

_LIBRARIES = ("pyspark", "spark-nlp", "graphframes-py", "pyarrow", "numpy", "scipy")


def record_settings(manifest: Manifest, chosen: dict[str, Any], settings: Settings) -> None:
    manifest.release, manifest.preset, manifest.chosen = __version__, chosen["preset"], chosen
    # These change no table, and Spark's may hold credentials.
    manifest.settings = settings.model_dump(mode="json", exclude={"spark", "workspace", "trace"})
    record_trace(manifest, settings.trace)
    manifest.stage_versions, manifest.software = dict(VERSIONS), {"python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):  # a cluster brings its own PySpark
            manifest.software[library] = version(library)


def record_trace(manifest: Manifest, given: TraceSettings) -> None:
    """They are kept beside the traced words, and stay as they were unless they are given."""
    settings = TraceSettings(**manifest.trace | given.model_dump(exclude_unset=True))
    manifest.trace = settings.model_dump(mode="json") if settings.words else {}


def record_resources(manifest: Manifest, settings: Settings, reads_text: bool = True) -> None:
    names: list[Resource] = ["tagger", "lexicon", "variants"] if reads_text else []
    if (settings.track.senses, settings.track.similarity) == ("merged", "lin"):
        names.append("taxonomy")
    manifest.resources = {name: language().fingerprint(name) for name in names}
    if reads_text:
        manifest.resources["dictionary"] = f"symspellpy {version('symspellpy')}"
