"""The bundle on YARN, with the archive and the workspace on HDFS."""

import json
from contextlib import ExitStack

import pytest
from archives import tables, upload
from hadoop import Hadoop

from wsc_spark.engine.workspace.location import Location

pytestmark = pytest.mark.slow
SMALL = ("executor.cores=1", "executor.memory=1g", "executor.memoryOverhead=256m", "driver.memory=1g")
SMALL += ("driver.memoryOverhead=256m", "dynamicAllocation.maxExecutors=2", "sql.shuffle.partitions=4")


@pytest.fixture(scope="module")
def hadoop(installed, tmp_path_factory):
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("hadoop")
        stack.callback(Location.of(folder).remove_folder)
        started = Hadoop(folder, stack, installed.environment)
        patch.setenv("HADOOP_CONF_DIR", str(started.conf))
        patch.setenv("HADOOP_USER_NAME", "ann")
        # Ann is not the user that the daemons and their containers run as, and may write only her own folder.
        started.tool("fs.FsShell", "-mkdir", "-p", "/user/ann")
        started.tool("fs.FsShell", "-chown", "ann", "/user/ann")
        yield started


@pytest.fixture(scope="module")
def on_yarn(installed, hadoop):
    def on_yarn(*arguments, code=0):
        settings = [word for setting in SMALL for word in ("--conf", f"spark.{setting}")]
        settings += ["--conf", "spark.yarn.appMasterEnv.SPARK_LOCAL_IP=127.0.0.1"]
        variables = {"HADOOP_CONF_DIR": str(hadoop.conf), "HADOOP_USER_NAME": "ann"}
        return installed.submit("--properties-file", "conf/yarn.conf", *settings, *arguments, code=code, **variables)

    return on_yarn


def test_the_first_night_gives_local_modes_tables_and_the_second_has_nothing_to_do(on_yarn, hadoop, whole, tmp_path):
    upload(whole[0], "hdfs:///user/ann/in")
    job = ["jobs/run.py", "hdfs:/user/ann/in", "--out", "hdfs:///user/ann/out"]

    assert "ingest" in on_yarn(*job, "--dry-run")[0] and not Location("hdfs:///user/ann/out").entry()
    results, messages = on_yarn(*job, "--summary", tmp_path / "summary.json")
    assert json.loads((tmp_path / "summary.json").read_text())["status"] == "updated"
    assert "documents" in results and "Done in" in messages
    assert tables(f"{hadoop.settings['fs.defaultFS']}/user/ann/out") == whole[1]

    assert json.loads(on_yarn(*job, "--format", "json")[0])["status"] == "unchanged"
    assert hadoop.final_states()[-3:] == ["SUCCEEDED"] * 3
    owners = {line.split()[2] for line in hadoop.tool("fs.FsShell", "-ls", "-R", "/user/ann/out").splitlines()}
    assert owners == {"ann"}

    applications = hadoop.final_states()
    assert json.loads(on_yarn("--deploy-mode", "client", *job, "--format", "json")[0])["status"] == "unchanged"
    assert hadoop.final_states() == applications


def test_a_failure_reaches_the_submitter_with_its_exit_code(on_yarn, tmp_path):
    job = ["jobs/run.py", "hdfs:///absent", "--out", "hdfs:///user/ann/none", "--summary", tmp_path / "summary.json"]
    assert "wsc: hdfs:///absent: there is no such file or folder." in on_yarn(*job, code=3)[1]
    assert json.loads((tmp_path / "summary.json").read_text())["exit_code"] == 3


def test_a_refusal_by_hdfs_has_no_stack_trace(hadoop, wsc, whole):
    said = wsc("run", whole[0], "--out", "hdfs:///not-anns", code=1).err
    assert "Permission denied: user=ann" in said and "org.apache" not in said and len(said.splitlines()) == 1


def test_a_file_is_replaced_whole(hadoop):
    file = Location("hdfs:///user/ann/notes/decisions.toml")
    for content in (b"first", b"second"):
        file.replace_content(content)
    assert file.open().read() == b"second" and list(file.parent.names()) == ["decisions.toml"]
