"""Arrow and Spark reach S3 by different clients. What either is given goes into the environment, for both."""

import os
from collections.abc import Mapping
from typing import Any

# Spark's settings, and the variables in which Arrow looks for the same.
_PLACE = {
    "spark.hadoop.fs.s3a.endpoint": "AWS_ENDPOINT_URL",
    "spark.hadoop.fs.s3a.endpoint.region": "AWS_DEFAULT_REGION",
}
_KEYS = {
    "spark.hadoop.fs.s3a.access.key": "AWS_ACCESS_KEY_ID",
    "spark.hadoop.fs.s3a.secret.key": "AWS_SECRET_ACCESS_KEY",
    "spark.hadoop.fs.s3a.session.token": "AWS_SESSION_TOKEN",
}


def share_s3_settings(settings: Mapping[str, Any]) -> None:
    """Put Spark's S3 settings in the environment: these, and any that spark-submit was given."""
    given = dict(settings)
    if "PYSPARK_GATEWAY_PORT" in os.environ:
        from wsc_spark.engine.spark.session import submit_settings

        given |= submit_settings()
    os.environ.update({variable: given[name] for name, variable in (_PLACE | _KEYS).items() if name in given})
    if (endpoint := os.environ.get("AWS_ENDPOINT_URL")) and "://" not in endpoint:
        secure = given.get("spark.hadoop.fs.s3a.connection.ssl.enabled", "true").lower() == "true"
        os.environ["AWS_ENDPOINT_URL"] = f"http{'s' * secure}://{endpoint}"


def s3_settings() -> dict[str, str]:
    """What the environment says, as settings for Hadoop and for the executors' Python."""
    settings = {"spark.hadoop.fs.s3a.path.style.access": "true"} if os.environ.get("AWS_ENDPOINT_URL") else {}
    for name, variable in (_PLACE | _KEYS).items():
        if value := os.environ.get(variable):
            settings |= {name: value, f"spark.executorEnv.{variable}": value}
    return settings
