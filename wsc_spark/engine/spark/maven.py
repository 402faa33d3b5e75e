"""Download from Maven Central, or from the user's mirror of it."""

import os
import re
import shutil
import xml.etree.ElementTree as ET
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from http.client import HTTPException
from pathlib import Path
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote, unquote, urlsplit

from wsc_spark.common.secrets import redact_secrets
from wsc_spark.errors import SetupError

MIRROR_VARIABLE = "WSC_MAVEN_MIRROR"
_CENTRAL = "https://repo.maven.apache.org/maven2"
_OTHER_MIRROR = f"Name a mirror in ~/.m2/settings.xml or in {MIRROR_VARIABLE}."


@dataclass(frozen=True)
class Repository:
    url: str = _CENTRAL
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    proxies: dict[str, str] | None = field(default=None, repr=False)  # by scheme; None leaves it to HTTPS_PROXY

    @property
    def name(self) -> str:
        return "Maven Central" if self.url == _CENTRAL else f"the Maven mirror at {urlsplit(self.url).hostname}"

    def download(self, coordinates: str, target: Path) -> None:
        group, artifact, version = coordinates.split(":")
        url = f"{self.url.rstrip('/')}/{group.replace('.', '/')}/{artifact}/{version}/{artifact}-{version}.jar"
        try:
            with self._opener().open(url, timeout=60) as response, target.open("wb") as jar:
                shutil.copyfileobj(response, jar)
        except (OSError, HTTPException, ValueError) as error:
            raise SetupError(
                redact_secrets(f"could not fetch {coordinates} from {self.name}: {self._why(error)}")
            ) from None

    def _opener(self) -> request.OpenerDirector:
        """The login goes to the mirror alone, and to no place that it redirects to."""
        logins = request.HTTPPasswordMgrWithPriorAuth()
        if self.username:
            logins.add_password(None, self.url, self.username, self.password or "", is_authenticated=True)
        return request.build_opener(request.ProxyHandler(self.proxies), request.HTTPBasicAuthHandler(logins))

    def _why(self, error: Exception) -> str:
        if getattr(error, "code", None) == 407 or "Tunnel connection failed: 407" in str(error):
            return (
                "the proxy wants a login, or refused the one given (HTTP 407). "
                "Give it in the <proxy> of ~/.m2/settings.xml, or in the address in HTTPS_PROXY."
            )
        if not isinstance(error, HTTPError):
            return f"{getattr(error, 'reason', error)}. {_OTHER_MIRROR}"
        status = f"HTTP {error.code}"
        if error.code in (401, 403) and self.username:
            return f"it refused the login of {self.username} ({status}). Check that <server> in ~/.m2/settings.xml."
        if error.code == 401:
            return f"it wants a login ({status}). Give one in ~/.m2/settings.xml, as a <server> with the mirror's id."
        cause = {403: "it denies access", 404: "it is not there"}.get(error.code, f"it answered {error.reason}")
        return f"{cause} ({status}). {_OTHER_MIRROR}"


def repository(settings_file: Path | None = None) -> Repository:
    settings = _read_settings(settings_file or Path.home() / ".m2" / "settings.xml")
    found = _with_login(url) if (url := os.environ.get(MIRROR_VARIABLE)) else _mirror(settings)
    return replace(found, proxies=_proxies(settings, found.url))


def _read_settings(file: Path) -> ET.Element:
    try:
        return ET.parse(file).getroot() if file.is_file() else ET.Element("settings")
    except ET.ParseError as error:
        raise SetupError(f"{file} is not well-formed XML: {error}") from error


def _mirror(settings: ET.Element) -> Repository:
    mirrors = [mirror for mirror in _entries(settings, "mirror") if _covers_central(mirror)]
    if not mirrors:
        return Repository()
    # Maven prefers a mirror that names the repository to one that covers it by a wildcard.
    mirror = min(mirrors, key=lambda mirror: mirror["mirrorOf"] != "central")
    servers = [server for server in _entries(settings, "server") if server.get("id") == mirror.get("id")]
    login = servers[0] if servers else {}
    return _with_login(mirror.get("url", _CENTRAL), login.get("username"), login.get("password"))


def _proxies(settings: ET.Element, url: str) -> dict[str, str] | None:
    """As Maven chooses: of those that do not except the host, one for the URL's protocol before any other."""
    active = [proxy for proxy in _entries(settings, "proxy") if proxy.get("active", "true").lower() == "true"]
    if not active:
        return None
    parts = urlsplit(url)
    usable = [proxy for proxy in active if not _is_excepted(parts.hostname or "", proxy.get("nonProxyHosts", ""))]
    if not usable:
        return {}
    proxy = min(usable, key=lambda proxy: proxy.get("protocol", "http").lower() != parts.scheme)
    username, password = (quote(proxy.get(name, ""), safe="") for name in ("username", "password"))
    login = f"{username}:{password}@" if username else ""
    return dict.fromkeys(("http", "https"), f"http://{login}{proxy.get('host', '')}:{proxy.get('port', '8080')}")


def _is_excepted(host: str, patterns: str) -> bool:
    """
    >>> _is_excepted("maven.example.org", "localhost | *.Example.org")
    True
    """
    return any(fnmatch(host, pattern.strip().lower()) for pattern in re.split("[|,]", patterns))


def _with_login(url: str, username: str | None = None, password: str | None = None) -> Repository:
    """A login within the URL is taken out of it, so that no message can show it."""
    parts = urlsplit(url)
    if parts.username:
        username, password = unquote(parts.username), unquote(parts.password or "")
    return Repository(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), username, password)


def _entries(settings: ET.Element, tag: str) -> list[dict[str, str]]:
    return [
        {field.tag.rpartition("}")[2]: _expand_variables(field.text or "") for field in entry}
        for entry in settings.iterfind(f"*/{{*}}{tag}")
    ]


def _expand_variables(value: str) -> str:
    return re.sub(r"\$\{env\.(\w+)\}", lambda match: os.environ.get(match[1], ""), value.strip())


def _covers_central(mirror: dict[str, str]) -> bool:
    names = {name.strip() for name in mirror.get("mirrorOf", "").split(",")}
    return "!central" not in names and bool(names & {"central", "*", "external:*"})
