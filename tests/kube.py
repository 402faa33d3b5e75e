"""Kubernetes' own API server on loopback, which checks manifests and rights, and a stand-in for a node.

The stand-in starts each pod as a process, by the image's entry point. It has no images, network or limits.
"""

import base64
import json
import re
import subprocess
import threading

from servers import eventually, free_port, running


class Kubernetes:
    def __init__(self, folder, stack):
        self.folder, store, peers, port = folder, free_port(), free_port(), free_port()
        self.url, store_url = f"https://127.0.0.1:{port}", f"http://127.0.0.1:{store}"
        etcd = ["etcd", "--data-dir=etcd", f"--listen-peer-urls=http://127.0.0.1:{peers}"]
        etcd += [f"--listen-client-urls={store_url}", f"--advertise-client-urls={store_url}"]
        stack.enter_context(running(etcd, folder / "etcd.log", cwd=folder))
        subprocess.run(["openssl", "genrsa", "-out", folder / "key.pem", "2048"], check=True, capture_output=True)
        (folder / "users.csv").write_text("admin-token,admin,1,system:masters\n")
        options = {
            "etcd-servers": store_url,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "watch-cache": "false",  # it needs a newer etcd than conda-forge has
            "secure-port": port,
            "cert-dir": "certificates",
            "authorization-mode": "RBAC",
            "token-auth-file": "users.csv",
            "service-account-issuer": self.url,
            "service-account-key-file": "key.pem",
            "service-account-signing-key-file": "key.pem",
            "service-cluster-ip-range": "10.0.0.0/24",
        }
        server = ["kube-apiserver", *(f"--{name}={value}" for name, value in options.items())]
        stack.enter_context(running(server, folder / "server.log", cwd=folder))
        eventually(lambda: self.kubectl("get", "namespace", "default", check=False))

    def kubectl(self, *arguments, given=None, check=True):
        login = [f"--server={self.url}", "--insecure-skip-tls-verify", "--token=admin-token", "--kubeconfig=/dev/null"]
        command = ["kubectl", *login, f"--cache-dir={self.folder}/cache", *map(str, arguments)]
        done = subprocess.run(command, input=given and json.dumps(given), capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done.stdout

    def get(self, *what):
        return json.loads(self.kubectl("get", *what, "--output=json"))

    def login_of(self, account):
        """As Spark's client takes it from the environment. In a real pod it is mounted."""
        token = self.kubectl("create", "token", account).strip()
        authority = str(self.folder / "certificates/apiserver.crt")
        return {"KUBERNETES_AUTH_TOKEN": token, "KUBERNETES_CERTS_CA_FILE": authority, "KUBERNETES_MASTER": self.url}


class Node(threading.Thread):
    def __init__(self, cluster, installed, stack):
        super().__init__(daemon=True)
        self._cluster, self._installed, self._stack, self._stopped = cluster, installed, stack, threading.Event()
        self.processes, self._reported = {}, set()
        self.start()

    def stop(self):
        self._stopped.set()
        self.join()

    def log(self, pod):
        return (self._cluster.folder / pod / "log").read_text()

    def run(self):
        while not self._stopped.wait(1):
            pods = {pod["metadata"]["name"]: pod for pod in self._cluster.get("pods")["items"]}
            for name, pod in pods.items():
                if name not in self.processes and self._has_its_config_maps(pod):
                    self.processes[name] = self._start(name, pod)
                    self._report(pod, "Running", {"running": {}})
                elif (
                    name in self.processes.keys() - self._reported and (code := self.processes[name].poll()) is not None
                ):
                    self._report(pod, "Failed" if code else "Succeeded", {"terminated": {"exitCode": code}})
                    self._reported.add(name)
            for name in self.processes.keys() - pods.keys() - self._reported:
                self.processes[name].terminate()
                self._reported.add(name)

    def _has_its_config_maps(self, pod):
        names = (volume["configMap"]["name"] for volume in pod["spec"].get("volumes", ()) if "configMap" in volume)
        return all(self._cluster.kubectl("get", "configmap", name, check=False) for name in names)

    def _start(self, name, pod):
        (container,), folder = pod["spec"]["containers"], self._cluster.folder / name
        folder.mkdir()

        def here(text):
            """The image's and the volumes' paths, and the driver's service, as they are on this machine."""
            text = text.replace("/opt/wsc-spark", str(self._installed.bundle))
            text = re.sub("/opt/spark/conf|/var/data", str(folder), text)
            return re.sub(r"[\w-]+\.default\.svc", "127.0.0.1", text)

        for volume in (volume for volume in pod["spec"].get("volumes", ()) if "configMap" in volume):
            for file, content in self._cluster.get("configmap", volume["configMap"]["name"])["data"].items():
                (folder / file).write_text(here(content))
        variables = {name: here(value) for name, value in self._variables(pod, container)}
        arguments = [re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]], here(word)) for word in container["args"]]
        variables = self._installed.environment | self._cluster.login_of(pod["spec"]["serviceAccountName"]) | variables
        variables["PATH"] = f"{variables['JAVA_HOME']}/bin:{variables['PATH']}"
        assert "command" not in container, "it would replace the entry point"
        command = [self._installed.bundle / "bin/entrypoint", *arguments]
        return self._stack.enter_context(running(command, folder / "log", cwd=self._installed.bundle, env=variables))

    def _variables(self, pod, container):
        for source in container.get("envFrom", ()):
            secret = self._cluster.get("secret", source["secretRef"]["name"])
            yield from ((name, base64.b64decode(value).decode()) for name, value in secret["data"].items())
        fields = {"status.podIP": "127.0.0.1"} | {f"metadata.{name}": value for name, value in pod["metadata"].items()}
        for variable in container["env"]:
            source = variable.get("valueFrom")
            yield variable["name"], fields[source["fieldRef"]["fieldPath"]] if source else variable.get("value", "")

    def _report(self, pod, phase, state):
        container = {"name": pod["spec"]["containers"][0]["name"], "state": state}
        container |= {"image": "wsc-spark", "imageID": "", "ready": phase == "Running", "restartCount": 0}
        status = json.dumps({"status": {"phase": phase, "containerStatuses": [container]}})
        self._cluster.kubectl(
            "patch", "pod", pod["metadata"]["name"], "--subresource=status", "-p", status, check=False
        )
