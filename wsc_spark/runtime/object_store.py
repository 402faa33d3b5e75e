"""Arrow and Spark reach S3 by different clients. Settings given to either are passed to the other."""

import os
from collections.abc import Mapping

_VARIABLES = {
    "spark.hadoop.fs.s3a.endpoint": "AWS_ENDPOINT_URL",
    "spark.hadoop.fs.s3a.endpoint.region": "AWS_DEFAULT_REGION",
    "spark.hadoop.fs.s3a.access.key": "AWS_ACCESS_KEY_ID",
    "spark.hadoop.fs.s3a.secret.key": "AWS_SECRET_ACCESS_KEY",
    "spark.hadoop.fs.s3a.session.token": "AWS_SESSION_TOKEN",
}


def share_s3_settings(settings: Mapping[str, str]) -> dict[str, str]:
    """Put Spark's S3 settings in the environment, and give `settings` what that then says, for it and executors."""
    given = dict(settings)
    if "PYSPARK_GATEWAY_PORT" in os.environ:
        from wsc_spark.runtime.session import submitted

        given |= submitted()
    os.environ.update({variable: given[name] for name, variable in _VARIABLES.items() if name in given})
    shared = {}
    if endpoint := os.environ.get("AWS_ENDPOINT_URL"):
        secure = given.get("spark.hadoop.fs.s3a.connection.ssl.enabled", "true").lower() == "true"
        os.environ["AWS_ENDPOINT_URL"] = endpoint if "://" in endpoint else f"http{'s' * secure}://{endpoint}"
        shared["spark.hadoop.fs.s3a.path.style.access"] = "true"
    for name, variable in _VARIABLES.items():
        if value := os.environ.get(variable):
            shared |= {name: value, f"spark.executorEnv.{variable}": value}
    return shared | dict(settings)
