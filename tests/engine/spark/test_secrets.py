import os
import subprocess
import sys

import pytest

from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import UsageError

# It starts Spark as a run on S3 does, and says where the secrets are to be seen and where Spark spills.
JOB = """
import os, sys, psutil
from contextlib import suppress, closing, suppress
from wsc_spark.errors import SparkError
from wsc_spark.engine.spark.jobs import Engine
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.store import Store

secret = os.environ["AWS_SECRET_ACCESS_KEY"]
settings = {"spark.hadoop.fs.other.password": secret, "spark.executorEnv.MY_TOKEN": secret}
with closing(Engine(Store(Location(sys.argv[1]), ""), "run", settings, inputs=["s3a://bucket/in"])) as engine:
    context = engine.spark.sparkContext
    assert context._jsc.hadoopConfiguration().get("fs.other.password") == secret
    assert engine.spread([0]).map(lambda _: os.environ["MY_TOKEN"]).collect() == [secret]
    assert context.environment["AWS_SECRET_ACCESS_KEY"] == secret
    assert secret not in str(context.getConf().getAll()) + context._jvm.System.getProperties().toString()
    for child in psutil.Process().children(True):
        with suppress(psutil.NoSuchProcess):  # it has just ended
            assert secret not in " ".join(child.cmdline())
    assert any(name.startswith("blockmgr") for name in os.listdir(os.environ["TMPDIR"]))
    try:
        with engine.job("graph"):
            engine.spark.range(1).selectExpr(f"raise_error('signed with {secret}')").collect()
    except SparkError as error:
        print(error)
"""


def test_a_secret_reaches_the_clients_and_nothing_else_and_spark_heeds_tmpdir(tmp_path):
    (tmp_path / "my tmp").mkdir()
    variables = {"AWS_SECRET_ACCESS_KEY": "s3cr3t-key", "JAVA_TOOL_OPTIONS": "-Dhttp.proxyPassword=s3cr3t-word"}
    environment = os.environ | variables | {"TMPDIR": str(tmp_path / "my tmp")}
    done = subprocess.run([sys.executable, "-c", JOB, tmp_path], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    log = (tmp_path / "logs/run.log").read_text()
    assert "signed with ***" in done.stdout and "signed with ***" in log and "proxyPassword=***" in log
    assert "s3cr3t" not in done.stdout + done.stderr + log


def test_an_address_with_a_password_is_refused_without_showing_it():
    with pytest.raises(UsageError) as raised:
        Location.of("s3a://key:s3cr/3t@bucket/in")
    assert "s3cr" not in str(raised.value)
