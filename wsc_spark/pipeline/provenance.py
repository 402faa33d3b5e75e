"""What a manifest records of how its tables were made."""

import platform
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from wsc_spark.common.release import RELEASE
from wsc_spark.engine.stage import STAGES, Stage
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.language import language
from wsc_spark.settings import Settings, TraceSettings

_LIBRARIES = ("pyspark", "spark-nlp", "graphframes-py", "pyarrow", "numpy", "scipy", "onnxruntime")


def record_settings(manifest: Manifest, chosen: dict[str, Any], settings: Settings) -> None:
    manifest.release, manifest.preset, manifest.chosen = RELEASE, chosen["preset"], chosen
    # These change no table, and Spark's may hold credentials.
    manifest.settings = settings.model_dump(mode="json", exclude={"spark", "workspace", "trace"})
    record_trace(manifest, settings.trace)
    manifest.stage_versions = {stage.name: stage.version for stage in STAGES.values()}
    manifest.software = {"python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):  # a cluster brings its own PySpark
            manifest.software[library] = version(library)


def record_trace(manifest: Manifest, given: TraceSettings) -> None:
    """They are kept beside the traced words, and stay as they were unless they are given."""
    settings = TraceSettings(**manifest.trace | given.model_dump(exclude_unset=True))
    manifest.trace = settings.model_dump(mode="json") if settings.words else {}


def record_resources(manifest: Manifest, stages: Iterable[Stage]) -> None:
    manifest.resources = resources_of(manifest, stages)


def resources_of(manifest: Manifest, stages: Iterable[Stage]) -> dict[str, str]:
    names = dict.fromkeys(name for stage in stages for name in stage.resources_in(manifest))
    return {name: language().fingerprint(name) for name in names}
