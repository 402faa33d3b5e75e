import pytest

from wsc_spark.engine.spark import java
from wsc_spark.errors import SetupError


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes Java homes that answer -version, on a machine that has no other."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(java.sys, "prefix", str(tmp_path))
    monkeypatch.setattr(java, "_USUAL_PLACES", [f"{tmp_path}/jvm/*"])

    def home(version, script=None):
        program = tmp_path / "jvm" / version / "bin" / "java"
        program.parent.mkdir(parents=True)
        specification = ".".join(version.split(".")[: 2 if version.startswith("1.") else 1])
        answer = f"echo '  java.home = {program.parent.parent}\n  java.specification.version = {specification}' >&2"
        program.write_text(f"#!/bin/sh\n{script or answer}\n")
        program.chmod(0o755)
        return program.parent.parent

    return home


@pytest.mark.parametrize("version", ["17.0.2", "1.8.0_392"])
def test_a_suitable_java_is_found_behind_a_newer_default(install, monkeypatch, version):
    monkeypatch.setenv("JAVA_HOME", str(install("25")))
    suitable = install(version)
    assert java.find_java() == suitable


def test_an_unsuitable_java_is_named(install):
    install("25.0.1")
    with pytest.raises(SetupError, match=r"found only Java 25 at .*Install Java 17"):
        java.find_java()


def test_no_java(install):
    with pytest.raises(SetupError, match="no Java was found"):
        java.find_java()


def test_a_stub_is_asked_where_its_java_is(install, monkeypatch):
    """As Apple's /usr/bin/java, it runs the one in JAVA_HOME, which may be itself."""
    real = install("17.0.2")
    stub = install("usr", f'[ -n "$JAVA_HOME" ] && echo calls itself && exit 1\nexec {real}/bin/java "$@"')
    monkeypatch.setenv("JAVA_HOME", str(stub))
    monkeypatch.setattr(java, "_USUAL_PLACES", [])
    assert java.find_java() == real


def test_a_java_that_fails_to_start_is_not_called_missing(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption -Dhttp.proxyPassword=s3cr3t")
    with pytest.raises(SetupError, match=r"does not start: .*NoSuchOption") as raised:
        java.find_java()
    assert "no Java was found" not in str(raised.value) and "s3cr3t" not in str(raised.value)
