import os
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from servers import serving

from wsc_spark.engine.storage import address, variables
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import UsageError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "/no/a") for typed in ("file:/no/a", "file:///no/a/", "FILE://localhost/no/a")),
        *((typed, "hdfs:///a") for typed in ("hdfs:/a", "hdfs:///a/", "HDFS:////a")),
        ("hdfs://name:8020/a", "hdfs://name:8020/a"),
        ("gs://bucket/a//b/", "gs://bucket/a/b"),
        ("abfss://box@account.dfs.core.windows.net/a", "abfss://box@account.dfs.core.windows.net/a"),
    ],
)
def test_each_spelling_of_an_address(typed, meant):
    assert Location.of(typed).address == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("s3a:/bucket/a", "two slashes"),
        ("dbfs:/a", "read at /dbfs/a"),
        ("https://example.org/a", "an address is a local path"),
        ("file://data/a", "no host"),
        ("abfss://box/a", "container@account"),
        ("abfss://box@account.dfs.core.windows.net/a?sv=1&sig=hidden", "AZURE_STORAGE_SAS_TOKEN"),
    ],
)
def test_no_address_silently_becomes_a_local_folder(wsc, tmp_path, monkeypatch, typed, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1901.txt").write_text("Iron.")
    said = wsc("run", "1901.txt", "--out", typed, code=2).err
    assert cause in said and "hidden" not in said and os.listdir() == ["1901.txt"]  # noqa: PTH208


def test_a_colon_may_be_in_a_name_and_dbfs_is_its_mount(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(address, "_DATABRICKS_MOUNT", str(tmp_path))
    for typed, name in (("run:2", "run:2"), ("./s3:/a", "s3:/a"), ("dbfs:/a", "a")):
        assert Location.of(typed) == Location.of(tmp_path / name)


@pytest.fixture
def environment(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", {"AWS_CONFIG_FILE": str(tmp_path / "config")})
    return os.environ


def test_the_region_and_endpoint_are_found_as_amazons_tools_find_them(environment, tmp_path):
    (tmp_path / "config").write_text("[default]\nregion=a\n[profile mine]\nregion = b\nendpoint_url = store.test\n")
    regions = [variables.s3_region()]
    for name, value in (("AWS_PROFILE", "mine"), ("AWS_DEFAULT_REGION", "c"), ("AWS_REGION", "d")):
        environment[name] = value
        regions.append(variables.s3_region())
    assert regions == list("abcd") and variables.s3_endpoint() == "https://store.test"
    (tmp_path / "config").write_text("aws_secret_access_key = hidden")
    with pytest.raises(UsageError, match="not a file of AWS profiles") as raised:
        variables.s3_endpoint()
    assert "hidden" not in str(raised.value)


def test_executors_get_the_logins_of_the_stores_in_use_and_keep_their_own_roles(environment):
    environment |= {"AWS_SESSION_TOKEN": "old", "AZURE_STORAGE_KEY": "other", "AWS_WEB_IDENTITY_TOKEN_FILE": "/token"}
    given = {"endpoint": "store.test", "connection.ssl.enabled": "false", "access.key": "key"}
    variables.adopt_spark_settings({f"spark.hadoop.fs.s3a.{name}": value for name, value in given.items()})
    sent = variables.for_executors([address.S3, None])
    del sent["AWS_CONFIG_FILE"]
    assert sent == {"AWS_ENDPOINT_URL_S3": "http://store.test", "AWS_ACCESS_KEY_ID": "key"}


class BucketElsewhere(BaseHTTPRequestHandler):
    """As Amazon answers a request that is signed for another region than the bucket's."""

    def do_HEAD(self):
        self.send_response(200 if "/eu-north-1/" in self.headers["Authorization"] else 301)
        self.send_header("x-amz-bucket-region", "eu-north-1")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


def test_a_bucket_may_be_in_another_region_than_the_users(monkeypatch):
    with serving(HTTPServer(("127.0.0.1", 0), BucketElsewhere)) as server:
        given = {"ENDPOINT_URL": f"http://127.0.0.1:{server.server_port}", "REGION": "us-west-2"}
        given |= {"ACCESS_KEY_ID": "key", "SECRET_ACCESS_KEY": "secret", "EC2_METADATA_DISABLED": "true"}
        for name, value in given.items():
            monkeypatch.setenv(f"AWS_{name}", value)
        assert Location.of("s3://elsewhere/a.txt").entry().size == 0
