"""Carry the user's Maven mirror and proxy over to Ivy, which does not read Maven's settings."""

import os
import re
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from wsc_spark.errors import SetupError

MIRROR_VARIABLE = "WSC_MAVEN_MIRROR"


@dataclass(frozen=True)
class Repository:
    """Where the jars come from. With no `url`, that is Maven Central."""

    url: str | None = None
    username: str | None = None
    password: str | None = None
    proxy: tuple[str, str] | None = None


def repository(settings_file: Path | None = None) -> Repository:
    if url := os.environ.get(MIRROR_VARIABLE):
        return Repository(url)
    settings_file = settings_file or Path.home() / ".m2" / "settings.xml"
    if not settings_file.is_file():
        return Repository()
    try:
        settings = ET.parse(settings_file).getroot()
    except ET.ParseError as error:
        raise SetupError(f"{settings_file} is not well-formed XML: {error}") from error
    proxies = [proxy for proxy in _entries(settings, "proxy") if proxy.get("active", "true") == "true"]
    proxy = (proxies[0].get("host", ""), proxies[0].get("port", "8080")) if proxies else None
    mirrors = [mirror for mirror in _entries(settings, "mirror") if _covers_central(mirror)]
    if not mirrors:
        return Repository(proxy=proxy)
    # Maven prefers a mirror that names the repository to one that covers it by a wildcard.
    mirror = min(mirrors, key=lambda mirror: mirror["mirrorOf"] != "central")
    servers = [server for server in _entries(settings, "server") if server.get("id") == mirror.get("id")]
    login = servers[0] if servers else {}
    return Repository(mirror.get("url"), login.get("username"), login.get("password"), proxy)


def realm(url: str) -> str:
    """The realm in a mirror's login challenge. Ivy needs it, and Maven's settings do not have it."""
    try:
        urlopen(Request(url, method="HEAD"), timeout=30).close()
    except OSError as refusal:
        challenge = refusal.headers.get("WWW-Authenticate", "") if isinstance(refusal, HTTPError) else ""
        if match := re.search('realm="([^"]*)"', challenge):
            return match[1]
    return ""


def _entries(settings: ET.Element, tag: str) -> list[dict[str, str]]:
    return [
        {field.tag.rpartition("}")[2]: _expanded(field.text or "") for field in entry}
        for entry in settings.iterfind(f"*/{{*}}{tag}")
    ]


def _expanded(value: str) -> str:
    return re.sub(r"\$\{env\.(\w+)\}", lambda match: os.environ.get(match[1], ""), value.strip())


def _covers_central(mirror: dict[str, str]) -> bool:
    names = {name.strip() for name in mirror.get("mirrorOf", "").split(",")}
    return "!central" not in names and bool(names & {"central", "*", "external:*"})
