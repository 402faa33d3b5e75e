"""What spark-submit is given: the cluster's settings, the bundle's on top of those, and the user's on top of all."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from posixpath import basename

from wsc_spark.engine.storage.variables import s3_endpoint, s3_region
from wsc_spark.submit.options import Command, as_properties, cluster_defaults, own_properties, parse_properties

_IN_THE_IMAGE = "local:///opt/wsc-spark"
_SENT_PYTHON = "./environment/bin/python"
# Hadoop 3.3's own chain knows no profile and no pod's role.
_S3_LOGINS = (
    "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider",
    "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
    "com.amazonaws.auth.DefaultAWSCredentialsProviderChain",
)


@dataclass(frozen=True)
class Plan:
    bundle: Path
    spark_home: Path
    command: Command

    @cached_property
    def settings(self) -> dict[str, str]:
        """The cluster's and the user's."""
        files = f"{cluster_defaults(self.spark_home)}\n\n{own_properties(self.command)}"
        return parse_properties(files) | self.command.settings()

    @property
    def manager(self) -> str:
        """local, spark, yarn or k8s."""
        return self.settings.get("spark.master", "local").partition(":")[0].partition("[")[0]

    @property
    def driver_is_here(self) -> bool:
        return self.settings.get("spark.submit.deployMode") != "cluster"

    @property
    def job(self) -> str | None:
        """The application's name, if it is one of the bundle's jobs."""
        application = self.command.application or ""
        ours = self.bundle / "jobs" / basename(application)
        is_ours = application == f"{_IN_THE_IMAGE}/jobs/{ours.name}" or Path(application).resolve() == ours.resolve()
        return ours.name if is_ours and ours.is_file() else None

    def properties(self) -> str:
        """One file, since Spark 3.5 reads no spark-defaults.conf beside a --properties-file. The last value holds."""
        layers = (
            as_properties(self._hadoop_on_s3() if self._brings_s3_client else {}),
            cluster_defaults(self.spark_home),
            as_properties({} if self._starts_a_driver_pod else self._python()),
            own_properties(self.command),
        )
        return "\n\n".join(layers)

    def words(self, properties_file: str, more_settings: dict[str, str]) -> list[str]:
        """The whole command line."""
        options = [option for option in self.command.options if option[0] != "--properties-file"]
        options += [("--properties-file", properties_file)]
        options += [("--conf", f"{name}={value}") for name, value in more_settings.items()]
        application = self.command.application
        if self._starts_a_driver_pod:  # its own bin/submit adds the jars
            application = f"{_IN_THE_IMAGE}/jobs/{self.job}" if self.job else application
        else:
            options += [(name, ",".join(files)) for name, files in self._files().items() if files]
        words = [word for option in options for word in option]
        words += [application, *self.command.arguments] if application else []
        return [str(self.spark_home / "bin" / "spark-submit"), *words]

    @property
    def _starts_a_driver_pod(self) -> bool:
        return self.manager == "k8s" and not self.driver_is_here

    @property
    def _sends_python(self) -> bool:
        """A pod has it in its image."""
        return self.manager not in ("local", "k8s")

    def _python(self) -> dict[str, str]:
        here = str(self.bundle / "environment" / "bin" / "python")
        return {
            "spark.pyspark.driver.python": here if self.driver_is_here else _SENT_PYTHON,
            "spark.pyspark.python": _SENT_PYTHON if self._sends_python else here,
            "spark.python.daemon.module": "wsc_spark.pipeline.daemon",
        }

    def _files(self) -> dict[str, list[str]]:
        """The bundle's jars and archives, beside any others. These options would hide the settings' own lists."""
        jars = sorted(map(str, (self.bundle / ("jars-s3" if self._brings_s3_client else "jars")).glob("*.jar")))
        archives = [f"{self.bundle}/environment.tar.gz#environment"] if self._sends_python else []
        on_yarn = ["spark.yarn.dist.archives"] if self.manager == "yarn" else []
        return {
            "--jars": self._with_theirs(jars, "spark.jars"),
            "--archives": self._with_theirs(archives, "spark.archives", *on_yarn),
        }

    def _with_theirs(self, ours: list[str], *settings: str) -> list[str]:
        """Of two files with one name, theirs is taken."""
        theirs = [file for name in settings for file in self.settings.get(name, "").split(",") if file]
        return list({basename(file).rpartition("#")[2]: file for file in (*ours, *theirs)}.values())

    @property
    def _brings_s3_client(self) -> bool:
        """Our jobs need none. Spark does for an event log on S3, and a user's own script may."""
        read_by_spark = (*self.settings.values(), *([] if self.job else self.command.arguments))
        class_path = self.settings.get("spark.driver.extraClassPath", "")
        has_one = "hadoop-aws" in class_path or any(self.spark_home.glob("jars/hadoop-aws*"))
        return not has_one and any("s3a://" in value for value in read_by_spark)

    def _hadoop_on_s3(self) -> dict[str, str]:
        """What Arrow takes from the environment or a profile."""
        endpoint = s3_endpoint()
        settings = {
            "aws.credentials.provider": ",".join(_S3_LOGINS),
            "endpoint": endpoint,
            "endpoint.region": s3_region(),
            "path.style.access": "true" if endpoint else None,
        }
        return {f"spark.hadoop.fs.s3a.{name}": value for name, value in settings.items() if value}
