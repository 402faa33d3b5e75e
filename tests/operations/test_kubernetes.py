"""The CronJob, the account's rights and the image's entry point, against Kubernetes' own API server."""

import json
import os
from contextlib import ExitStack

import pytest
from archives import tables, upload
from kube import Kubernetes, Node
from servers import eventually

from wsc_spark.engine.workspace.location import Location

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(installed, tmp_path_factory):
    with ExitStack() as stack:
        cluster = Kubernetes(tmp_path_factory.mktemp("kubernetes"), stack)
        for manifest in ("rbac.yaml", "cronjob.yaml"):
            cluster.kubectl("apply", "--validate=strict", "-f", installed.bundle / "conf" / manifest)
        cluster.node = Node(cluster, installed, stack)
        try:
            yield cluster
        finally:
            cluster.node.stop()


def small(cluster, installed):
    settings = [
        "executor.instances=1",
        "executor.cores=2",
        "executor.memory=1g",
        f"kubernetes.driver.master={cluster.url}",
    ]
    settings.append("sql.shuffle.partitions=4")
    settings.append(f"pyspark.python={installed.bundle}/environment/bin/python")  # there is no image
    return ["--master", f"k8s://{cluster.url}", *(word for name in settings for word in ("--conf", f"spark.{name}"))]


def test_the_cronjobs_pod_is_stopped_and_its_next_try_goes_on(cluster, installed, s3, whole):
    upload(whole[0], "s3a://archive/text")
    keys = [f"--from-literal={name}={value}" for name, value in os.environ.items() if name.startswith("AWS_")]
    cluster.kubectl("create", "secret", "generic", "wsc-s3", *keys)
    spec = cluster.get("cronjob", "wsc-spark")["spec"]["jobTemplate"]["spec"]["template"]["spec"]
    spec["containers"][0]["args"][1:1] = small(cluster, installed)

    def start(name):
        cluster.kubectl(
            "create", "-f-", given={"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}
        )
        return eventually(lambda: cluster.node.processes.get(name))

    first = start("first")
    eventually(lambda: "extract:" in cluster.node.log("first") or first.poll(), 300)
    cluster.kubectl("delete", "pod", "first")
    assert first.wait(30) == 130, cluster.node.log("first")
    assert not list(Location("s3a://archive/workspace/locks").files())

    assert start("second").wait(600) == 0, cluster.node.log("second")
    assert "ingest: up to date" in cluster.node.log("second")
    assert tables("s3a://archive/workspace") == whole[1]
    assert [pod["metadata"]["name"] for pod in cluster.get("pods")["items"]] == ["second"]
    assert not cluster.get("configmaps")["items"]
    logs = (entry.location.open().read() for entry in Location("s3a://archive/workspace/logs").entries())
    assert not any(b"orbidden" in log for log in logs)


def test_cluster_mode_hands_back_the_drivers_outcome(cluster, installed, whole, tmp_path):
    options = ["--properties-file", "conf/kubernetes.conf", *small(cluster, installed), "--deploy-mode", "cluster"]
    login, out = cluster.login_of("spark"), ["--out", tmp_path / "out", "--format", "json"]
    results, _ = installed.submit(*options, "jobs/ingest.py", tmp_path / "absent", *out, code=3, **login)
    assert "there is no such file" in json.loads(results)["error"]
    results, _ = installed.submit(*options, "jobs/ingest.py", whole[0], *out, **login)
    assert json.loads(results)["stages"]["ingest"]["parts"][0] == "1900"
