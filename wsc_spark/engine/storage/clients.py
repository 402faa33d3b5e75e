"""A filesystem for each address. Arrow has those of the object stores."""

import os
import re
from datetime import timedelta
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa
from pyarrow import fs

from wsc_spark.engine.storage import variables
from wsc_spark.engine.storage.address import AZURE, HDFS, S3, STORE_BY_SCHEME
from wsc_spark.errors import UsageError


def filesystem_and_path(uri: str) -> tuple[Any, str]:
    scheme, _, rest = uri.partition("://")
    host, slash, path = rest.partition("/")
    store = STORE_BY_SCHEME[scheme]
    try:
        if store == HDFS:
            return _hdfs(scheme, host), f"/{path}"
        if store == AZURE:
            container, _, account_host = host.partition("@")
            return _azure(account_host), f"{container}{slash}{path}"
        return (_s3(host) if store == S3 else _google()), rest
    except (OSError, pa.ArrowException) as error:
        raise UsageError(f"cannot reach {scheme}://{host}: {error}") from error


@cache
def _hdfs(scheme: str, host: str) -> Any:
    from wsc_spark.engine.storage.hdfs import Hdfs

    return Hdfs(f"{scheme}://{host}" if host else None)


@cache
def _s3(bucket: str) -> Any:
    endpoint, region = variables.s3_endpoint(), variables.s3_region()
    region = region or ("us-east-1" if endpoint else fs.resolve_s3_region(bucket))

    def client(region: str) -> Any:
        # A small file is then written with one request, and not three.
        return fs.S3FileSystem(endpoint_override=endpoint, region=region, allow_delayed_open=True)

    # The user's region need not be the bucket's, and Arrow follows no redirection.
    filesystem = client(region)
    try:
        filesystem.get_file_info(bucket)
    except OSError as error:  # a login may also be denied the bucket, and yet have a folder in it
        if elsewhere := re.search(r"bucket is located in '([\w-]+)'", str(error)):
            return client(elsewhere[1])
    return filesystem


@cache
def _google() -> Any:
    patience = timedelta(minutes=1)  # a missing login is tried again for all this time
    if emulator := os.environ.get("STORAGE_EMULATOR_HOST"):
        scheme, _, host = emulator.rstrip("/").rpartition("://")
        return fs.GcsFileSystem(
            anonymous=True, scheme=scheme or "http", endpoint_override=host, retry_time_limit=patience
        )
    return fs.GcsFileSystem(retry_time_limit=patience)


@cache
def _azure(host: str) -> Any:
    """`host` is as account.dfs.core.windows.net. With no key, Azure's own chain finds an identity."""
    account, _, domain = host.partition(".")
    domain = domain.partition(".")[2] or "core.windows.net"
    options = {"blob_storage_authority": f".blob.{domain}", "dfs_storage_authority": f".dfs.{domain}"}
    key, token = os.environ.get("AZURE_STORAGE_KEY"), os.environ.get("AZURE_STORAGE_SAS_TOKEN")
    connection = dict(re.findall(r"(\w+)=([^;]*)", os.environ.get("AZURE_STORAGE_CONNECTION_STRING", "")))
    if connection and connection.get("AccountName", account) == account:
        key, token = connection.get("AccountKey"), connection.get("SharedAccessSignature")
        endpoint = urlsplit(connection.get("BlobEndpoint", ""))
        if endpoint.path.strip("/") == account:  # a server of one's own has the account in its path
            options = dict.fromkeys(options, endpoint.netloc)
            options |= dict.fromkeys(("blob_storage_scheme", "dfs_storage_scheme"), endpoint.scheme)
    return fs.AzureFileSystem(account, account_key=key or None, sas_token=None if key else token or None, **options)
