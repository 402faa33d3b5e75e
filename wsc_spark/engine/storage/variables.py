"""What each store's client is told by the environment, and how that reaches the executors.

Only Python reads and writes a store, so one client and one login serve the driver and every task.
"""

import configparser
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wsc_spark.engine.storage.address import AZURE, GOOGLE, HDFS, S3
from wsc_spark.errors import UsageError

# A machine's or a pod's role is not among them: each executor has its own.
_PASSED_ON = {
    S3: (
        *("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"),
        *("AWS_PROFILE", "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "AWS_EC2_METADATA_DISABLED"),
    ),
    GOOGLE: ("STORAGE_EMULATOR_HOST",),
    AZURE: (
        *("AZURE_STORAGE_CONNECTION_STRING", "AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN"),
        *("AZURE_TENANT_ID", "AZURE_CLIENT_ID", "AZURE_CLIENT_SECRET"),
    ),
    HDFS: ("HADOOP_USER_NAME",),
}
_S3A = "spark.hadoop.fs.s3a."
_S3A_VARIABLES = {
    "endpoint": "AWS_ENDPOINT_URL_S3",
    "endpoint.region": "AWS_REGION",
    "access.key": "AWS_ACCESS_KEY_ID",
    "secret.key": "AWS_SECRET_ACCESS_KEY",
    "session.token": "AWS_SESSION_TOKEN",
}


def adopt_spark_settings(settings: Mapping[str, Any]) -> None:
    """What Spark's settings say of S3 goes into the environment, where the client looks."""
    s3a = {name.removeprefix(_S3A): str(value) for name, value in settings.items() if name.startswith(_S3A) and value}
    if "endpoint" in s3a and "://" not in s3a["endpoint"]:
        is_secure = s3a.get("connection.ssl.enabled", "true").lower() == "true"
        s3a["endpoint"] = f"http{'s' * is_secure}://{s3a['endpoint']}"
    if "access.key" in s3a:  # a token belongs to the keys that it came with
        os.environ.pop("AWS_SESSION_TOKEN", None)
    os.environ.update({variable: s3a[name] for name, variable in _S3A_VARIABLES.items() if name in s3a})


def for_executors(stores: Iterable[str | None]) -> dict[str, str]:
    """The variables with which a task reaches these stores as the driver does."""
    used = set(filter(None, stores))
    variables = {name: os.environ.get(name) for store in used for name in _PASSED_ON[store]}
    if S3 in used:
        variables |= {"AWS_ENDPOINT_URL_S3": s3_endpoint(), "AWS_REGION": s3_region()}
    return {name: value for name, value in variables.items() if value}


def s3_region() -> str | None:
    return os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or _aws_profile().get("region")


def s3_endpoint() -> str | None:
    """None for Amazon's own."""
    variables = (os.environ.get(name) for name in ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"))
    endpoint = next(filter(None, variables), None) or _aws_profile().get("endpoint_url")
    return endpoint if not endpoint or "://" in endpoint else f"https://{endpoint}"


def _aws_profile() -> Mapping[str, str]:
    """Arrow takes a profile's keys by itself, but not its endpoint or its region."""
    file = Path(os.environ.get("AWS_CONFIG_FILE") or "~/.aws/config").expanduser()
    name, config = os.environ.get("AWS_PROFILE") or "default", configparser.RawConfigParser(strict=False)
    try:
        config.read(file, encoding="utf-8-sig")
    except (configparser.Error, UnicodeError) as error:
        raise UsageError(f"{file} is not a file of AWS profiles ({type(error).__name__}).") from None
    return next((config[section] for section in (f"profile {name}", name) if section in config), {})
