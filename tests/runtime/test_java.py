import pytest

from wsc_spark.errors import SetupError
from wsc_spark.runtime import java


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes Java homes that answer -version, on a machine that has no other."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(java.sys, "prefix", str(tmp_path))
    monkeypatch.setattr(java, "_USUAL_PLACES", [f"{tmp_path}/jvm/*"])

    def home(version):
        program = tmp_path / "jvm" / version / "bin" / "java"
        program.parent.mkdir(parents=True)
        program.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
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
