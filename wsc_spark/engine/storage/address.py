"""Addresses as people type them for Spark, brought to one spelling."""

import os
import re
from pathlib import Path

from wsc_spark.errors import UsageError

S3, GOOGLE, AZURE, HDFS = "S3", "Google Cloud Storage", "Azure", "HDFS"
STORE_BY_SCHEME = {
    **dict.fromkeys(("s3", "s3a"), S3),
    "gs": GOOGLE,
    **dict.fromkeys(("abfss", "abfs", "wasbs"), AZURE),
    **dict.fromkeys(("hdfs", "viewfs"), HDFS),
}
_URI = re.compile(r"(?P<scheme>[a-z][a-z\d+.-]+):(?://(?P<host>[^/]*)|(?=/))(?P<path>.*)", re.IGNORECASE | re.DOTALL)
_DATABRICKS_MOUNT = "/dbfs"


def spelled_out(typed: str) -> str:
    """An absolute path, with its links not yet followed, or a URI with two slashes.

    >>> [spelled_out(typed) for typed in ("file:/a/b", "hdfs:/a/", "S3A://bucket//a")]
    ['/a/b', 'hdfs:///a', 's3a://bucket/a']
    """
    if re.match(r"\w+://[^/:@]*:[^@]*@", typed):  # it would be recorded, logged and shown
        raise UsageError("an address must not hold a password. Give keys in the environment, as AWS_ACCESS_KEY_ID.")
    if not (uri := _URI.fullmatch(typed)):
        return os.path.join(os.getcwd(), os.path.expanduser(typed))  # noqa: PTH109, PTH111, PTH118  # not normalised
    scheme, host, path = uri["scheme"].lower(), uri["host"] or "", uri["path"]
    if scheme == "file":
        if host not in ("", "localhost") or not path:
            raise UsageError(f"{typed}: a file: address has an absolute path and no host, as in file:///data/archive.")
        return path
    if scheme == "dbfs":
        return _on_databricks(typed, f"/{host}{path}".replace("//", "/"))
    if "?" in host + path and re.search(r"[?&](?:sig|\w*signature)=", typed, re.IGNORECASE):
        raise UsageError("an address must not hold a signature. Give it in the environment: AZURE_STORAGE_SAS_TOKEN.")
    path = re.sub("/+", "/", path).rstrip("/")  # as Hadoop reads it
    _require_form(typed, scheme, host, path)
    return f"{scheme}://{host}{path}"


def _require_form(typed: str, scheme: str, host: str, path: str) -> None:
    store = STORE_BY_SCHEME.get(scheme)
    if not store:
        raise UsageError(
            f"{typed}: an address is a local path, or starts with hdfs://, s3a://, gs:// or abfss://. "
            f"Write a folder that is named {scheme}: as ./{scheme}:"
        )
    if store == HDFS and not host and not path:
        raise UsageError(f"{typed}: name a folder, as in {scheme}:///archive.")
    if store in (S3, GOOGLE) and not host:
        raise UsageError(f"{typed}: the bucket follows two slashes, as in {scheme}://bucket/folder.")
    if store == AZURE and not re.fullmatch(r"[^@]+@[^@]+", host):
        raise UsageError(f"{typed}: write it as {scheme}://container@account.dfs.core.windows.net/folder.")


def _on_databricks(typed: str, path: str) -> str:
    """Its files are mounted on every machine: volumes under their own path, and all others under /dbfs."""
    mounted = path if path.startswith("/Volumes/") else _DATABRICKS_MOUNT + path
    if not Path(*Path(mounted).parts[:2]).is_dir():
        raise UsageError(f"{typed}: dbfs: is read at {mounted}, and this machine has no such mount.")
    return mounted
