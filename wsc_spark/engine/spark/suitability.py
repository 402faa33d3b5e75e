"""Say what Spark is needed, before another kind fails with a linkage error."""

import os
from collections.abc import Mapping
from typing import Any

import pyspark
from pyspark.sql import SparkSession

from wsc_spark.errors import SetupError

_SPARK, _SCALA = "3.5", "2.12"  # what the pinned jars are built for
_NEEDED = f"wsc-spark needs Spark {_SPARK} built for Scala {_SCALA}"
_REMEDY = "Such a Spark runs beside any other: `pip install pyspark==3.5.10` has one, for SPARK_HOME to name."
_NO_CONNECT = (
    "wsc-spark needs a classic Spark session, and Spark Connect has no RDDs, broadcasts or way to the JVM. "
    "Submit jobs/run.py to the cluster, or unset SPARK_REMOTE and spark.remote to run on this machine."
)
_CLASSES = ("com.johnsnowlabs.nlp.annotators.pos.perceptron.PerceptronModel", "org.graphframes.GraphFrame")


def require_startable(settings: Mapping[str, str]) -> None:
    """Under spark-submit, PySpark is the cluster's own."""
    if os.environ.get("SPARK_REMOTE") or "spark.remote" in settings:
        raise SetupError(_NO_CONNECT)
    _require_release(pyspark.__version__)


def require_classic(*sessions_or_frames: object) -> None:
    if any(type(given).__module__.startswith("pyspark.sql.connect") for given in sessions_or_frames):
        raise SetupError(_NO_CONNECT)


def require_suitable(spark: SparkSession) -> None:
    require_classic(spark)
    _require_release(spark.version)
    jvm: Any = spark._jvm
    if not (scala := jvm.scala.util.Properties.versionNumberString()).startswith(f"{_SCALA}."):
        raise SetupError(f"{_NEEDED}, and this one is built for Scala {scala}. {_REMEDY}")
    loader = jvm.Thread.currentThread().getContextClassLoader()
    for name in _CLASSES:
        if not loader.getResource(name.replace(".", "/") + ".class"):
            raise SetupError(
                f'{name} is not on Spark\'s class path. Give spark-submit --jars "$(wsc setup)", '
                "or build the session with wsc_spark.spark_settings()."
            )


def _require_release(version: str) -> None:
    if not version.startswith(f"{_SPARK}."):
        raise SetupError(f"{_NEEDED}, and this is Spark {version}. {_REMEDY}")
