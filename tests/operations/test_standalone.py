"""The bundle, on a standalone master with two workers. All of it is on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.request import urlopen

import psutil
import pytest
from archives import tables, upload, write_yearly_archive
from servers import ROOT, eventually, free_port, kill_tree, running

from wsc_spark.engine.workspace.location import Location

pytestmark = pytest.mark.slow


class Cluster:
    def __init__(self, installed, folder, stack):
        self.folder, self._installed, self._stack, port, page = folder, installed, stack, free_port(), free_port()
        self.url, self._page, self.workers = f"spark://127.0.0.1:{port}", f"http://127.0.0.1:{page}/json/", []
        self.options = ["--master", self.url, "--properties-file", "conf/standalone.conf"]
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

    def run(self, *arguments, **variables):
        return "".join(self._installed.submit(*self.options, *arguments, **variables))

    def _start(self, script, *arguments):
        log = self.folder / f"{script}-{len(self.workers)}.log"
        command = [self._installed.bundle / "bin" / script, *arguments]
        return self._stack.enter_context(running(command, log, cwd=self.folder, env=self._installed.environment))


@pytest.fixture(scope="module")
def cluster(installed, tmp_path_factory):
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("cluster")
        stack.callback(Location.of(folder).remove_folder)
        yield Cluster(installed, folder, stack)


def test_stage_jobs_on_two_workers_give_local_modes_tables(installed, cluster, whole, tmp_path):
    assert "Finished up to extract" in cluster.run("--name", "mine", "jobs/extract.py", whole[0], "--out", tmp_path)
    assert "extract: up to date" in cluster.run("jobs/run.py", whole[0], "--out", tmp_path)
    assert tables(tmp_path) == whole[1]
    assert "mine" in [app["name"] for app in cluster.state()["completedapps"]]
    assert all(list(cluster.folder.glob(f"work-{number}/app-*/*/environment")) for number in range(2))
    command = [installed.bundle / "bin/wsc", "show", tmp_path]
    shown = subprocess.run(command, env={"PATH": os.defpath}, capture_output=True)
    assert b"rock" in shown.stdout and not (installed.folder / ".cache").exists()


def test_a_worker_is_lost_with_its_checkpoints(installed, cluster, whole, tmp_path):
    with installed.start(*cluster.options, "jobs/run.py", whole[0], "--out", tmp_path) as job:
        assert any(line.startswith("cluster:") for line in job.stderr)
        time.sleep(6)
        kill_tree(cluster.workers[0])
        said = job.communicate()[1]
    cluster.workers[0].wait()
    cluster.add_worker()
    assert job.returncode == 0, said
    assert "an executor was lost, so the stage starts again" in said
    assert tables(tmp_path) == whole[1]


def test_s3_by_sparks_settings_and_then_by_a_profile(cluster, s3, whole, tmp_path):
    """The workers have no login of their own. With the profile, Hadoop's client writes Spark's event log too."""
    endpoint, job = f"http://127.0.0.1:{s3.port}", ["jobs/run.py", "s3a://archive/years", "--out", "s3a://archive/made"]
    upload(write_yearly_archive(tmp_path / "most", range(1900, 1929)), "s3a://archive/years")
    settings = {"endpoint": endpoint, "access.key": "key", "secret.key": "s3cr3t"}
    options = [word for name, value in settings.items() for word in ("--conf", f"spark.hadoop.fs.s3a.{name}={value}")]
    assert "s3cr3t" not in cluster.run(*options, *job)

    upload(write_yearly_archive(tmp_path / "last", [1929]), "s3a://archive/years")
    (tmp_path / "config").write_text(f"[profile mine]\nregion = eu-north-1\nendpoint_url = {endpoint}\n")
    (tmp_path / "keys").write_text("[mine]\naws_access_key_id = key\naws_secret_access_key = s3cr3t\n")
    files = {"AWS_CONFIG_FILE": str(tmp_path / "config"), "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "keys")}
    Location("s3a://archive/events/keep").create().close()
    event_log = ["--conf", "spark.eventLog.enabled=true", "--conf", "spark.eventLog.dir=s3a://archive/events"]
    summary = ["--summary", tmp_path / "summary.json", "--set", "workspace.keep_hours=0"]
    cluster.run(*event_log, *job, *summary, AWS_PROFILE="mine", **files)
    done = json.loads((tmp_path / "summary.json").read_text())
    assert (done["version"], done["stages"]["extract"]["parts"]) == (2, ["1929"])
    assert tables("s3a://archive/made") == whole[1]
    assert any(name.startswith("app-") for name in Location("s3a://archive/events").names())
    stored = list(Location("s3a://archive/made").files())
    assert sum("/events/" in name for name in stored) == 1 and not any("scratch" in name for name in stored)
    assert not any(b"s3cr3t" in Location(f"s3a://archive/made/{name}").open().read() for name in stored)


def test_results_and_messages_come_apart_and_the_clusters_defaults_hold(installed, whole, tmp_path):
    (tmp_path / "events").mkdir()
    defaults = f"spark.eventLog.enabled true\nspark.eventLog.dir {tmp_path}/events\nspark.pyspark.python /no/python\n"
    (tmp_path / "spark-defaults.conf").write_text(defaults)
    job = ["--properties-file", "conf/local.conf", "jobs/ingest.py", whole[0], "--out", tmp_path / "out"]
    results, messages = installed.submit(*job, "--format", "json", SPARK_CONF_DIR=str(tmp_path))
    assert json.loads(results)["status"] == "partial" and "ingest: 30 files found" in messages
    assert list((tmp_path / "events").iterdir())


@pytest.mark.parametrize("told", ["bin/submit", "the JVM alone"])
def test_sigterm_frees_the_lease(installed, whole, tmp_path, told):
    job = ["jobs/run.py", whole[0], "--out", tmp_path / "out", "--summary", tmp_path / "summary.json"]
    with installed.start("--properties-file", "conf/local.conf", *job) as submitted:
        assert any(line.startswith("extract:") for line in submitted.stderr)
        process = psutil.Process(submitted.pid)
        (process if told == "bin/submit" else process.children()[0]).send_signal(signal.SIGTERM)
        submitted.communicate(timeout=25)
    assert submitted.returncode == json.loads((tmp_path / "summary.json").read_text())["exit_code"] != 0
    assert submitted.returncode == 130 or told != "bin/submit"
    eventually(lambda: not list((tmp_path / "out/locks").iterdir()), 20)


def test_spark_4_is_refused_in_plain_words(installed, whole, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", tmp_path / "new"]
    subprocess.run([*pip, "pyspark>=4,<5"], check=True)
    job = ["jobs/run.py", whole[0], "--out", tmp_path / "out"]
    _, messages = installed.submit(*job, code=4, SPARK_HOME=str(tmp_path / "new/pyspark"))
    assert "needs Spark 3.5 built for Scala 2.12, and this is Spark 4" in messages and "Exception" not in messages


def test_compose_is_valid_and_publishes_on_loopback_alone():
    command = ["docker-compose", "--profile", "*", "config", "--format", "json"]
    services = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)["services"]
    assert services.keys() == {"master", "worker", "job", "updater", "tests"}
    assert {port["host_ip"] for own in services.values() for port in own.get("ports", ())} == {"127.0.0.1"}
    assert {own["user"] for own in services.values()} == {"1000"}
    scripts = {
        word for own in services.values() for word in own["command"] if word.startswith(("bin/", "jobs/", "conf/"))
    }
    built = [service["image"] for service in services.values() if "build" in service]
    assert sorted(built) == sorted({service["image"] for service in services.values()})  # each image once
    assert scripts and all((ROOT / "dist/wsc-spark" / script).is_file() for script in scripts)


def test_the_updater_goes_on_after_a_failure_and_stops_when_told(tmp_path):
    with running([ROOT / "jobs/bin/every", "0.1", "sh", "-c", "echo ran; exit 3"], tmp_path / "log") as updater:
        eventually(lambda: (tmp_path / "log").read_text().count("exited with 3") > 1)
        updater.terminate()
        assert updater.wait(5) == 0
