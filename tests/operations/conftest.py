import json
import shutil
import subprocess
from importlib.resources import files
from urllib.request import Request, urlopen

import pytest
from archives import tables, write_yearly_archive
from request_counter import counter_before
from servers import ROOT, eventually, free_port, running, wait_for_port

from wsc_spark.cli import main
from wsc_spark.engine.spark.java import find_java


@pytest.fixture(scope="session")
def whole(spark, tmp_path_factory):
    """An archive, and the tables of a clean run on it in local mode."""
    folder = tmp_path_factory.mktemp("whole")
    assert main(["run", str(write_yearly_archive(folder / "in")), "--out", str(folder / "out")]) == 0
    return folder / "in", tables(folder / "out")


class Installed:
    """The bundle, a Spark and a Java, and no checkout, cache or Python of the project's."""

    def __init__(self, folder):
        self.folder = folder
        self.bundle = shutil.copytree(ROOT / "dist/wsc-spark", folder / "bundle", symlinks=True)
        self.spark = shutil.copytree(files("pyspark"), folder / "spark")
        self.environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "SPARK_LOCAL_IP": "127.0.0.1"}
        self.environment |= {"SPARK_HOME": str(self.spark), "JAVA_HOME": str(find_java())}
        self.environment |= {"AWS_EC2_METADATA_DISABLED": "true"}

    def start(self, *arguments, **variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command, environment = ["bin/submit", *map(str, arguments)], self.environment | variables
        return subprocess.Popen(command, cwd=self.bundle, env=environment, **pipes)

    def submit(self, *arguments, code=0, **variables):
        """What it printed as results, and as messages."""
        with self.start(*arguments, **variables) as job:
            results, messages = job.communicate()
        assert job.returncode == code, messages
        return results, messages


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    yield Installed(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def s3_port(tmp_path_factory):
    """Of SeaweedFS, with the bucket `archive`, and the key `key` with the secret `s3cr3t`."""
    folder, parts = tmp_path_factory.mktemp("s3"), ("master", "volume", "filer", "s3")
    ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    identity = {"name": "test", "credentials": [{"accessKey": "key", "secretKey": "s3cr3t"}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = ["-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=.", "-s3.config=s3.json", "-master.telemetry=false"]
    options += ["-master.volumeSizeLimitMB=64", "-volume.max=30", *(f"-{name}={port}" for name, port in ports.items())]
    with running(["weed", "server", *options], folder / "weed.log", cwd=folder):
        bucket = Request(f"http://127.0.0.1:{ports['filer.port']}/buckets/archive/", method="POST")
        eventually(lambda: urlopen(bucket).status < 300)
        wait_for_port(ports["s3.port"])
        yield ports["s3.port"]


@pytest.fixture(scope="session")
def s3(s3_port, tmp_path_factory):
    """A counter before that server. Clients are kept for the life of a process, so there is one for all tests."""
    with counter_before(s3_port, tmp_path_factory.mktemp("counter")) as counter, pytest.MonkeyPatch.context() as patch:
        variables = {"ENDPOINT_URL": f"http://127.0.0.1:{counter.port}", "EC2_METADATA_DISABLED": "true"}
        for name, value in (variables | {"ACCESS_KEY_ID": "key", "SECRET_ACCESS_KEY": "s3cr3t"}).items():
            patch.setenv(f"AWS_{name}", value)
        yield counter
