"""What a cluster manager means for the driver. None of it loads PySpark."""

import os
from collections.abc import Mapping

_NO_LIMIT = 1000  # executors. Dataproc writes 10,000 where it means as many as there are.


def is_submitted() -> bool:
    """Whether spark-submit started this process, and a JVM with it."""
    return "PYSPARK_GATEWAY_PORT" in os.environ


def is_application_master() -> bool:
    """Whether this driver runs in YARN's cluster mode."""
    return is_submitted() and "SPARK_YARN_STAGING_DIR" in os.environ and "CONTAINER_ID" in os.environ


def cores_to_plan_for(settings: Mapping[str, str], present: int) -> int:
    """A cluster that grows adds executors only while tasks wait for them, so the `present` cores are too few.

    >>> asked = {"spark.master": "yarn", "spark.executor.cores": "4", "spark.executor.instances": "3"}
    >>> cores_to_plan_for(asked, present=8)
    12
    >>> growing = asked | {"spark.dynamicAllocation.enabled": "true"}
    >>> cores_to_plan_for(growing, 8), cores_to_plan_for(growing | {"spark.dynamicAllocation.maxExecutors": "50"}, 8)
    (16, 200)
    """
    if settings["spark.master"].startswith("local") or "spark.default.parallelism" in settings:
        return present
    executors = int(settings.get("spark.executor.instances", 0))
    if settings.get("spark.dynamicAllocation.enabled", "").strip().lower() == "true":
        executors = int(settings.get("spark.dynamicAllocation.maxExecutors", _NO_LIMIT))
    if executors >= _NO_LIMIT:
        return 2 * present
    return max(present, executors * int(settings.get("spark.executor.cores", 1)))
