"""The bundle, on a standalone master with two workers and against an S3 server. All of it is on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
import pytest
from archives import tables, write_yearly_archive
from pyarrow import fs

from wsc_spark.engine.spark.java import find_java

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parent.parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition):
    for _ in range(600):
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.2)
    raise TimeoutError


def kill_tree(process):
    with suppress(psutil.NoSuchProcess):
        for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
            with suppress(psutil.NoSuchProcess):
                member.send_signal(signal.SIGKILL)


@contextmanager
def running(command, log, **options):
    with (
        log.open("w") as output,
        subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options) as own,
    ):
        try:
            yield own
        finally:
            kill_tree(own)


class Cluster:
    """It has the bundle, a Spark and a Java, and no checkout, cache or Python of the project's."""

    def __init__(self, folder, stack):
        self.folder, self._stack, port, page = folder, stack, free_port(), free_port()
        self.bundle = shutil.copytree(ROOT / "dist/wsc-spark", folder / "bundle", symlinks=True)
        spark = shutil.copytree(files("pyspark"), folder / "spark")
        self.environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "SPARK_LOCAL_IP": "127.0.0.1"}
        self.environment |= {
            "SPARK_HOME": str(spark),
            "JAVA_HOME": str(find_java()),
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.url, self._page, self.workers = f"spark://127.0.0.1:{port}", f"http://127.0.0.1:{page}/json/", []
        self._start("master", "--port", port, "--webui-port", page)
        for _ in range(2):
            self.add_worker()

    def add_worker(self):
        options = ["--work-dir", self.folder / f"work-{len(self.workers)}", "--webui-port", free_port()]
        self.workers.append(self._start("worker", "--cores", 1, "--memory", "2g", *options, self.url))
        alive = sum(worker.poll() is None for worker in self.workers)
        eventually(lambda: self.state()["aliveworkers"] == alive)

    def state(self):
        with urlopen(self._page) as page:
            return json.load(page)

    def submit(self, *arguments):
        options = ["--master", self.url, "--properties-file", "conf/standalone.conf"]
        command = ["bin/submit", *options, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.bundle, env=self.environment, **pipes)

    def run(self, *arguments):
        with self.submit(*arguments) as job:
            said = job.communicate()[0]
        assert job.returncode == 0, said
        return said

    def _start(self, script, *arguments):
        log = self.folder / f"{script}-{len(self.workers)}.log"
        command = [self.bundle / "bin" / script, *arguments]
        return self._stack.enter_context(running(command, log, cwd=self.folder, env=self.environment))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("cluster")
        stack.callback(shutil.rmtree, folder, True)
        yield Cluster(folder, stack)


@pytest.fixture
def s3(tmp_path):
    ports = {
        f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
    }
    identity = {"name": "test", "credentials": [{"accessKey": "key", "secretKey": "s3cr3t"}], "actions": ["Admin"]}
    (tmp_path / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = ["-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=.", "-s3.config=s3.json", "-master.telemetry=false"]
    options += ["-master.volumeSizeLimitMB=64", "-volume.max=30", *(f"-{name}={port}" for name, port in ports.items())]
    with running(["weed", "server", *options], tmp_path / "weed.log", cwd=tmp_path):
        folder = Request(f"http://127.0.0.1:{ports['filer.port']}/buckets/archive/", method="POST")
        eventually(lambda: urlopen(folder).status < 300)
        eventually(lambda: not socket.create_connection(("127.0.0.1", ports["s3.port"])).close())
        yield f"http://127.0.0.1:{ports['s3.port']}"


def test_stage_jobs_on_two_workers_give_local_modes_tables(cluster, whole, tmp_path):
    assert "Finished up to extract" in cluster.run("--name", "mine", "jobs/extract.py", whole[0], "--out", tmp_path)
    assert "extract: up to date" in cluster.run("jobs/run.py", whole[0], "--out", tmp_path)
    assert tables(tmp_path) == whole[1]
    assert "mine" in [app["name"] for app in cluster.state()["completedapps"]]
    assert all(list(cluster.folder.glob(f"work-{number}/app-*/*/environment")) for number in range(2))
    shown = subprocess.run(
        [cluster.bundle / "bin/wsc", "show", tmp_path], env={"PATH": os.defpath}, capture_output=True
    )
    assert b"rock: new related sense" in shown.stdout and not (cluster.folder / ".cache").exists()


def test_a_worker_is_lost_in_mid_run(cluster, whole, tmp_path):
    with cluster.submit("jobs/run.py", whole[0], "--out", tmp_path) as job:
        assert any(line.startswith("cluster:") for line in job.stdout)
        time.sleep(4)
        kill_tree(cluster.workers[0])
        said = job.communicate()[0]
    cluster.workers[0].wait()
    cluster.add_worker()
    assert job.returncode == 0, said
    assert "Lost executor" in next(tmp_path.glob("logs/*.log")).read_text()
    assert tables(tmp_path) == whole[1]


def test_s3(cluster, s3, whole, wsc, tmp_path, monkeypatch):
    """First on the cluster with Spark's settings, then updated in local mode with the environment's."""
    bucket = fs.S3FileSystem(access_key="key", secret_key="s3cr3t", endpoint_override=s3, region="us-east-1")

    def upload(years):
        for file in write_yearly_archive(tmp_path / str(years[0]), years).iterdir():
            with bucket.open_output_stream(f"archive/in/{file.name}") as copy:
                copy.write(file.read_bytes())

    upload(range(1900, 1929))
    settings = {"endpoint": s3, "access.key": "key", "secret.key": "s3cr3t"}
    options = [word for name, value in settings.items() for word in ("--conf", f"spark.hadoop.fs.s3a.{name}={value}")]
    job = ["s3a://archive/in", "--out", "s3a://archive/out"]
    assert "s3cr3t" not in cluster.run(*options, "jobs/run.py", *job)

    upload([1929])
    variables = {
        "ENDPOINT_URL": s3,
        "ACCESS_KEY_ID": "key",
        "SECRET_ACCESS_KEY": "s3cr3t",
        "EC2_METADATA_DISABLED": "true",
    }
    for name, value in variables.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    command = [ROOT / ".venv/bin/wsc", "run", *job, "--format", "json", "--set", "workspace.keep_hours=0"]
    done = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert (done["version"], done["stages"]["extract"]["parts"]) == (2, ["1929"])
    assert tables("s3a://archive/out") == whole[1]
    assert "Up to date." in wsc("status", "s3a://archive/out").out
    stored = [info for info in bucket.get_file_info(fs.FileSelector("archive/out", recursive=True)) if info.is_file]
    assert sum("/events/" in info.path for info in stored) == 1 and not any("scratch" in info.path for info in stored)
    assert not any(b"s3cr3t" in bucket.open_input_file(info.path).read() for info in stored)


def test_compose_is_valid_and_publishes_on_loopback_alone():
    command = ["docker-compose", "--profile", "*", "config", "--format", "json"]
    services = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)["services"]
    assert services.keys() == {"master", "worker", "job", "updater", "tests"}
    assert {port["host_ip"] for own in services.values() for port in own.get("ports", ())} == {"127.0.0.1"}
    assert {own["user"] for own in services.values()} == {"1000"}
    scripts = {
        word for own in services.values() for word in own["command"] if word.startswith(("bin/", "jobs/", "conf/"))
    }
    assert scripts and all((ROOT / "dist/wsc-spark" / script).is_file() for script in scripts)


def test_the_updater_goes_on_after_a_failure_and_stops_when_told(tmp_path):
    with running([ROOT / "jobs/bin/every", "0.1", "sh", "-c", "echo ran; exit 3"], tmp_path / "log") as updater:
        eventually(lambda: (tmp_path / "log").read_text().count("exited with 3") > 1)
        updater.terminate()
        assert updater.wait(5) == 0
