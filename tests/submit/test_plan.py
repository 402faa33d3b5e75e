"""What bin/submit gives to spark-submit. Spark's own parser reads the settings."""

import pytest

from wsc_spark.submit.options import PROPERTIES_ENCODING, Command
from wsc_spark.submit.plan import Plan


@pytest.fixture
def plan(tmp_path, monkeypatch):
    for name in ("my bündle/jars/a.jar", "my bündle/jars-s3/s3.jar", "my bündle/jobs/run.py", "spark/conf/other"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path / "my bündle")
    monkeypatch.delenv("SPARK_CONF_DIR", raising=False)

    def plan(line, defaults="", mine=""):
        (tmp_path / "spark/conf/spark-defaults.conf").write_text(defaults)
        (tmp_path / "my bündle/my.conf").write_text(mine)
        return Plan(tmp_path / "my bündle", tmp_path / "spark", Command.parse(line.split()))

    return plan


def last_values(plan):
    words = plan.words("merged.conf", {})[1:]
    return dict(option for option in Command.parse(words).options if len(option) == 2)


def test_the_users_settings_lie_over_the_bundles_and_those_over_the_clusters(plan, spark, tmp_path):
    defaults = "spark.master=yarn\nspark.eventLog.dir : /é\nspark.executor.memory 1g\nspark.pyspark.python /theirs \\"
    made = plan("--properties-file my.conf jobs/run.py", defaults, "spark.executor.memory 4g")
    (tmp_path / "merged.conf").write_text(made.properties(), PROPERTIES_ENCODING)
    read = spark._jvm.org.apache.spark.util.Utils.getPropertiesFromFile(str(tmp_path / "merged.conf"))
    assert [read.apply(f"spark.{name}") for name in ("eventLog.dir", "executor.memory", "pyspark.python")] == [
        "/é",
        "4g",
        "./environment/bin/python",
    ]
    assert read.apply("spark.pyspark.driver.python") == f"{made.bundle}/environment/bin/python"


def test_nobodys_jars_or_archives_are_lost(plan):
    made = plan("--master yarn jobs/run.py", "spark.jars /b.jar\nspark.yarn.dist.archives /c.zip#c")
    assert last_values(made)["--jars"] == f"{made.bundle}/jars/a.jar,/b.jar"
    assert last_values(made)["--archives"] == f"{made.bundle}/environment.tar.gz#environment,/c.zip#c"
    assert last_values(plan("--jars=/other/a.jar,/b.jar jobs/run.py"))["--jars"] == "/other/a.jar,/b.jar"


def test_an_argument_of_the_job_is_no_option_of_sparks(plan):
    made = plan("-v jobs/run.py s3a://bucket/in --master yarn")
    assert (made.manager, made.job) == ("local", "run.py")
    assert last_values(made) == {"--properties-file": "merged.conf", "--jars": f"{made.bundle}/jars/a.jar"}


def test_hadoops_s3_client_comes_only_if_spark_needs_one_and_has_none(plan):
    line = "--conf spark.eventLog.dir=s3a://bucket/events jobs/run.py"
    assert "s3.jar" in last_values(plan(line))["--jars"] and "DefaultAWSCredentials" in plan(line).properties()
    assert "s3.jar" not in last_values(plan(line, "spark.driver.extraClassPath /lib/hadoop-aws.jar"))["--jars"]


def test_a_drivers_pod_is_given_the_images_job_and_no_file_of_this_machine(plan):
    made = plan("--master k8s://https://server.test --deploy-mode cluster jobs/run.py --out x")
    words = made.words("merged.conf", {})
    assert words[-3:] == ["local:///opt/wsc-spark/jobs/run.py", "--out", "x"]
    assert "ndle" not in " ".join(words) + made.properties()
