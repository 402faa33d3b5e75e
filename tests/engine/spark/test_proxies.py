"""Set-up behind a proxy on loopback, which wants a login and answers for every host itself."""

import base64
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from packing import zipped
from servers import serving

from wsc_spark.engine.spark import maven
from wsc_spark.errors import SetupError
from wsc_spark.language.english import nltk_data


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        has_login = self.headers["Proxy-Authorization"] == "Basic " + base64.b64encode(b"ann:p@ss/word").decode()
        self.server.asked.append((self.command, self.path, has_login))
        self.send_response((200 if self.command == "GET" else 502) if has_login or self.path[0] == "/" else 407)
        self.end_headers()
        self.wfile.write(zipped({f"{self.path.rpartition('/')[2].removesuffix('.zip')}/data": "x"}))

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with serving(HTTPServer(("127.0.0.1", 0), Proxy)) as server:
        server.asked, server.host = [], f"127.0.0.1:{server.server_port}"
        yield server


def in_maven(folder, proxy, more):
    proxies = f"<proxy><host>127.0.0.1</host><port>{proxy.server_port}</port>{more}</proxy>"
    (folder / "settings.xml").write_text(f"<settings><proxies>{proxies}</proxies></settings>")
    return folder / "settings.xml"


@pytest.mark.parametrize("named_in", ["HTTPS_PROXY", "settings.xml"])
def test_jars_go_through_it_with_its_login(proxy, tmp_path, monkeypatch, named_in):
    monkeypatch.setenv(maven.MIRROR_VARIABLE, f"https://{proxy.host}/maven")
    if named_in == "HTTPS_PROXY":
        monkeypatch.setenv("HTTPS_PROXY", f"http://ann:p%40ss%2Fword@{proxy.host}")
    else:
        in_maven(tmp_path, proxy, "<username>ann</username><password>p@ss/word</password>")
    with pytest.raises(SetupError, match="502") as raised:  # it opens no tunnels
        maven.repository(tmp_path / "settings.xml").download("a:b:1", tmp_path / "jar")
    assert proxy.asked == [("CONNECT", proxy.host, True)] and "word" not in str(raised.value)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_missing_login_is_named(proxy, tmp_path, monkeypatch, scheme):
    monkeypatch.setenv(maven.MIRROR_VARIABLE, f"{scheme}://{proxy.host}/maven")
    with pytest.raises(SetupError, match="the proxy wants a login"):
        maven.repository(in_maven(tmp_path, proxy, "")).download("a:b:1", tmp_path / "jar")


def test_an_excepted_host_is_asked_directly(proxy, tmp_path, monkeypatch):
    monkeypatch.setenv(maven.MIRROR_VARIABLE, f"http://{proxy.host}/maven")
    settings = in_maven(tmp_path, proxy, "<nonProxyHosts>other|127.*</nonProxyHosts>")
    maven.repository(settings).download("a:b:1", tmp_path / "jar")
    assert proxy.asked == [("GET", "/maven/a/b/1/b-1.jar", False)]


def test_language_data_goes_through_it(proxy, tmp_path, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://ann:p%40ss%2Fword@{proxy.host}")
    nltk_data.download_packages(f"http://{proxy.host}/packages", tmp_path)
    assert [has_login for _, _, has_login in proxy.asked] == [True] * 3
    assert (tmp_path / nltk_data.WORDNET / "data").exists() and nltk_data.tagger_file(tmp_path, "x").parent.is_dir()
