"""Hadoop's own daemons on loopback: a name node, a data node, a resource manager and a node manager."""

import os
import subprocess

from servers import eventually, free_port, running

from wsc_spark.engine.spark.jars import fetch_into_cache

_DAEMONS = {
    "org.apache.hadoop:hadoop-client-minicluster:3.3.4": (
        "cd8a1703393946c302bb3a52d0fcd23f6f8ded4554bc0dac5d2ee673dbe2b40e"
    ),
    "org.bouncycastle:bcprov-jdk15on:1.60": "7f1a0e6badab38666f8467a9a0ee96656b2f8ec8623867ed34f3cdc173b7ee07",
    "org.bouncycastle:bcpkix-jdk15on:1.60": "a82ac5bc24bcbf6ba9eb70f334d6782e25245c8da36d9848ad553b5b7b68efd1",
}
_ADDRESSES = (
    *("dfs.namenode.http-address", "dfs.datanode.address", "dfs.datanode.http.address", "dfs.datanode.ipc.address"),
    *(f"yarn.resourcemanager.{part}address" for part in ("", "scheduler.", "resource-tracker.", "admin.", "webapp.")),
    *(f"yarn.nodemanager.{part}address" for part in ("", "localizer.", "webapp.")),
)


class Hadoop:
    def __init__(self, folder, stack, environment):
        self.folder, self.conf = folder, folder / "conf"
        self._stack, self._environment = stack, environment
        self.settings = {name: f"127.0.0.1:{free_port()}" for name in _ADDRESSES} | {
            "fs.defaultFS": f"hdfs://127.0.0.1:{free_port()}",
            "hadoop.tmp.dir": folder / "data",
            "dfs.replication": 1,
            "dfs.datanode.hostname": "127.0.0.1",
            "dfs.namenode.datanode.registration.ip-hostname-check": "false",
            "yarn.resourcemanager.scheduler.class": (
                "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler"
            ),
            "yarn.scheduler.minimum-allocation-mb": 256,
            "yarn.nodemanager.resource.memory-mb": 4096,  # the driver and two executors
            "yarn.nodemanager.log-dirs": folder / "logs",
            "yarn.nodemanager.pmem-check-enabled": "false",
            "yarn.nodemanager.vmem-check-enabled": "false",
            "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage": 100,
            "yarn.nodemanager.container-monitor.enabled": "false",
        }
        self.conf.mkdir(parents=True)
        listed = (
            f"<property><name>{name}</name><value>{value}</value></property>" for name, value in self.settings.items()
        )
        properties = f"<configuration>{''.join(listed)}</configuration>"
        for part in ("core", "hdfs", "yarn"):
            (self.conf / f"{part}-site.xml").write_text(properties)
        self.tool("hdfs.server.namenode.NameNode", "-format")
        self._start("hdfs.server.namenode.NameNode")
        self._start("hdfs.server.datanode.DataNode")
        self._start("yarn.server.resourcemanager.ResourceManager")
        self._start("yarn.server.nodemanager.NodeManager")
        eventually(lambda: "Live datanodes (1)" in self.tool("hdfs.tools.DFSAdmin", "-report"))
        eventually(lambda: "RUNNING" in self.tool("yarn.client.cli.NodeCLI", "-list"))

    def tool(self, name, *arguments):
        """What one of Hadoop's own commands prints."""
        return subprocess.run(
            self._java(name, *arguments), capture_output=True, text=True, env=self._environment
        ).stdout

    def final_states(self):
        """Of the applications, the oldest first."""
        lines = self.tool("yarn.client.cli.ApplicationCLI", "application", "-list", "-appStates", "ALL").splitlines()
        return [line.split("\t")[6].strip() for line in sorted(lines) if line.startswith("application_")]

    def _start(self, daemon):
        log = self.folder / f"{daemon.rpartition('.')[2]}.log"
        self._stack.enter_context(running(self._java(daemon), log, env=self._environment, cwd=self.folder))

    def _java(self, name, *arguments):
        """Spark brings Hadoop's client jars."""
        jars = [self.conf, *fetch_into_cache(_DAEMONS), f"{self._environment['SPARK_HOME']}/jars/*"]
        options = ["-Xmx512m", "-XX:TieredStopAtLevel=1", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
        java = [f"{self._environment['JAVA_HOME']}/bin/java", *options, "-cp", os.pathsep.join(map(str, jars))]
        return [*java, f"org.apache.hadoop.{name}", *map(str, arguments)]
