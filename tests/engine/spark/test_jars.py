import base64
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version

import pytest

from wsc_spark.engine.spark import jars, maven
from wsc_spark.errors import SetupError

JAR = b"not really a jar"
PINS = {"org.example:thing:1.0": hashlib.sha256(JAR).hexdigest()}


class Mirror(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if self.headers["Authorization"] != "Basic " + base64.b64encode(b"ann:s3cret").decode():
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="Some Repository Manager"')
        else:
            self.send_response(200 if self.path == "/repo/org/example/thing/1.0/thing-1.0.jar" else 404)
        self.send_header("Content-Length", str(len(JAR)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(JAR)

    def log_message(self, *_):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.delenv(maven.MIRROR_VARIABLE, raising=False)
    monkeypatch.setenv("MIRROR_PASSWORD", "s3cret")
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}"
        (tmp_path / "settings.xml").write_text(f"""<settings xmlns="urn:example:settings">
          <servers><server><id>ours</id><username>ann</username><password>${{env.MIRROR_PASSWORD}}</password></server>
          </servers><mirrors>
            <mirror><id>other</id><mirrorOf>*,!central</mirrorOf><url>{base}/other</url></mirror>
            <mirror><id>ours</id><mirrorOf>external:*</mirrorOf><url>{base}/repo</url></mirror>
          </mirrors></settings>""")
        yield maven.repository(tmp_path / "settings.xml")
        server.shutdown()


def test_the_users_mirror_and_login_are_used(repository, tmp_path):
    jars.fetch(PINS, repository, tmp_path)
    assert (tmp_path / "thing-1.0.jar").read_bytes() == JAR


def test_a_jar_that_differs_from_its_pin_is_refused(repository, tmp_path):
    with pytest.raises(SetupError, match="pinned SHA-256"):
        jars.fetch(dict.fromkeys(PINS, "0" * 64), repository, tmp_path)


def test_a_missing_jar_is_named(repository, tmp_path):
    with pytest.raises(SetupError, match=r"could not fetch org\.example:absent:1\.0 from the Maven mirror"):
        jars.fetch({"org.example:absent:1.0": ""}, repository, tmp_path)


@pytest.mark.parametrize(("login", "cause"), [("", "wants a login"), ("ann:wrong-word@", "refused the login of ann")])
def test_a_refused_login_is_not_called_absent_and_shows_no_password(repository, tmp_path, monkeypatch, login, cause):
    monkeypatch.setenv(maven.MIRROR_VARIABLE, repository.url.replace("://", f"://{login}"))
    with pytest.raises(SetupError, match=f"{cause} .HTTP 401") as raised:
        jars.fetch(PINS, maven.repository(), tmp_path)
    assert "wrong-word" not in str(raised.value)


def test_jars_and_python_packages_are_of_one_version():
    assert f"com.johnsnowlabs.nlp:spark-nlp_2.12:{version('spark-nlp')}" in jars.JARS
    assert f"io.graphframes:graphframes-spark3_2.12:{version('graphframes-py')}" in jars.JARS
