"""Start Spark, locally or under spark-submit, with its log kept off the terminal."""

import os
import re
import sys
import tempfile
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from wsc_spark.common.secrets import is_handed_over, is_secret, redact_log, redact_secrets
from wsc_spark.engine.spark.clusters import is_submitted
from wsc_spark.engine.spark.jars import jars
from wsc_spark.engine.spark.java import find_java
from wsc_spark.engine.spark.suitability import require_startable
from wsc_spark.errors import SetupError

# The tagger makes short-lived objects by the billion, and runs twice as fast with this collector.
# A small young generation is enough for them.
_COLLECTOR = "-XX:+UseParallelGC -XX:NewRatio=6"
# These keep the optimising compiler for code that is really hot, since on few cores it competes with the job.
_COMPILER = (
    "-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 "
    "-XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000"
)
_DEFAULTS = {
    "spark.app.name": "wsc-spark",
    "spark.sql.codegen.wholeStage": "false",  # the queries are many and short, and compiling each takes longer
    "spark.sql.optimizer.canChangeCachedPlanOutputPartitioning": "true",
    # glibc would hand each large array back to the system, and ask for it again.
    "spark.executorEnv.MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "spark.executorEnv.MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "spark.sql.files.maxPartitionBytes": "8m",  # text is dear to process for its size
    "spark.sql.files.openCostInBytes": "16k",
    "spark.sql.sources.parallelPartitionDiscovery.threshold": "2048",
}
_LOCAL = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.python.daemon.module": "wsc_spark.pipeline.daemon",
    "spark.sql.shuffle.partitions": str(os.cpu_count() or 1),
}
_STARTED_EARLY = "spark.wsc.startedEarly"  # marks an active session as ours all the same
_OWN_JVM = {"spark.master": "local[*]", "spark.driver.memory": "4g", "spark.ui.showConsoleProgress": "false"}


def start_spark(log: Path | None, overrides: Mapping[str, str]) -> SparkSession:
    """A new session. What spark-submit was given wins over `overrides`, which win over our defaults.

    Secrets among the `overrides` are left for `secrets.handed_over`. Only spark-submit's JVM can do without a `log`.
    """
    require_startable(overrides)
    overrides = {name: value for name, value in overrides.items() if not is_handed_over(name)}
    if is_submitted():
        given = overrides | submit_settings()
        if log:
            _log_to(SparkContext._jvm, log)
        _use_temporary_folder(SparkContext._jvm)
    else:
        assert log
        given = _OWN_JVM | overrides
        options = {"spark.driver.defaultJavaOptions": f"{_driver_options(given)} {_COMPILER}"}
        SparkContext._ensure_initialized(gateway=_launch(log, options | given))
    conf, executors = SparkConf(), {"spark.executor.defaultJavaOptions": _collector(given, "executor")}
    for key, value in (
        _DEFAULTS | (_LOCAL if given["spark.master"].startswith("local") else executors) | given
    ).items():
        conf.setIfMissing(key, value)
    return SparkSession.builder.config(conf=conf).getOrCreate()


def start_before_any_work(overrides: Mapping[str, str]) -> None:
    """YARN fails an application master that has no SparkContext within 100 s, or that ends without one."""
    if not SparkSession.getActiveSession():
        start_spark(None, {**overrides, _STARTED_EARLY: "true"})


def callers_session() -> SparkSession | None:
    active = SparkSession.getActiveSession()
    return None if not active or active.conf.get(_STARTED_EARLY, None) else active


def session_settings() -> dict[str, str]:
    """For a session that the caller builds. It also points the environment at a suitable Java, and at this Python."""
    os.environ["JAVA_HOME"] = str(find_java())
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    return _with_jars({"spark.driver.memory": "4g", "spark.driver.defaultJavaOptions": _driver_options({})})


def submit_settings() -> dict[str, str]:
    """What spark-submit was given."""
    require_startable({})
    SparkContext._ensure_initialized()
    return dict(SparkConf().getAll())


def _driver_options(settings: Mapping[str, str]) -> str:
    """Java takes /tmp whatever TMPDIR says, and Spark spills there what it has no memory for."""
    folder = tempfile.gettempdir().replace("\\", "\\\\").replace('"', '\\"')
    return f'{_collector(settings, "driver")} "-Djava.io.tmpdir={folder}"'


def _use_temporary_folder(jvm: Any) -> None:
    """For a JVM that is running already, unless it was told of a folder itself."""
    if os.environ.get("TMPDIR") and jvm.System.getProperty("java.io.tmpdir") == "/tmp":
        jvm.System.setProperty("java.io.tmpdir", tempfile.gettempdir())


def _collector(settings: Mapping[str, str], role: str) -> str:
    """A JVM that is given two does not start."""
    theirs = f"{settings.get(f'spark.{role}.extraJavaOptions')} {os.environ.get('JAVA_TOOL_OPTIONS')}"
    return "" if re.search(r"\+Use\w+GC\b", theirs) else _COLLECTOR


def _launch(log: Path, settings: dict[str, str]) -> Any:
    os.environ["JAVA_HOME"] = str(find_java())
    # The pinned PySpark and its jars must not meet another Spark that the machine happens to have.
    os.environ["SPARK_HOME"] = str(files("pyspark"))
    if settings["spark.master"].startswith("local"):
        os.environ["PYSPARK_PYTHON"] = sys.executable
        os.environ["SPARK_LOCAL_IP"] = os.environ["SPARK_LOCAL_HOSTNAME"] = "127.0.0.1"
    if sys.platform == "linux":
        os.environ["LC_ALL"] = "C.UTF-8"  # the JVM spells file names in the locale's encoding
    # These become the JVM's command line. The session gets the others once the JVM runs.
    public = {name: value for name, value in _with_jars(settings).items() if not is_secret(name)}
    conf = SparkConf(loadDefaults=False).setAll(list(public.items()))
    with log.open("ab") as output:
        try:
            return launch_gateway(conf, {"stdout": output, "stderr": output})
        except PySparkRuntimeError as error:
            said = redact_secrets(log.read_text(errors="replace"), settings).splitlines()
            cause = " ".join(line for line in said[-20:] if not line.startswith("\t"))
            raise SetupError(f"Spark's JVM did not start: {cause[:500]}") from error
        finally:
            redact_log(log, settings)  # Java has just written JAVA_TOOL_OPTIONS there


def _with_jars(settings: Mapping[str, str]) -> dict[str, str]:
    ours, lists = list(map(str, jars())), {"spark.jars": ",", "spark.driver.extraClassPath": os.pathsep}
    return {**settings} | {key: mark.join(filter(None, [*ours, settings.get(key)])) for key, mark in lists.items()}


def _log_to(jvm: Any, log: Path) -> None:
    """Point the running JVM's log4j at a file."""
    config = jvm.org.apache.logging.log4j.core.config
    builder = config.builder.api.ConfigurationBuilderFactory.newConfigurationBuilder()
    layout = builder.newLayout("PatternLayout").addAttribute("pattern", "%d %p %c{1}: %m%n%ex")
    builder.add(builder.newAppender("file", "File").addAttribute("fileName", str(log)).add(layout))
    builder.add(builder.newRootLogger("WARN").add(builder.newAppenderRef("file")))
    config.Configurator.reconfigure(builder.build(False))
