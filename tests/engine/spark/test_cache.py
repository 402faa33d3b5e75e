import io
import json
import pickle
import tarfile

import pytest

from wsc_spark.common.cache import cached_folder
from wsc_spark.language.english.nltk_data import tagger_file, unpack_conda_package


def test_the_cache_fills_once_and_never_by_half(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_folder("data", interrupted)
    folder = cached_folder("data", lambda folder: (folder / "whole").touch())
    assert cached_folder("data", interrupted) == folder == tmp_path / "wsc-spark" / "data"
    assert [path.name for path in tmp_path.glob("wsc-spark/*/*")] == ["whole"]


def test_only_the_needed_files_leave_the_conda_package(tmp_path):
    members = {
        "corpora/wordnet/data.noun": b"nouns",
        "corpora/wordnet/../../../outside": b"",
        "corpora/brown/ca01": b"",
        "taggers/averaged_perceptron_tagger/averaged_perceptron_tagger.pickle": pickle.dumps(({}, {}, {"VB", "NN"})),
    }
    with tarfile.open(tmp_path / "package", "w:bz2") as package:
        for name, content in members.items():
            member = tarfile.TarInfo(f"lib/nltk_data/{name}")
            member.size = len(content)
            package.addfile(member, io.BytesIO(content))
    unpack_conda_package(tmp_path / "package", tmp_path / "data")
    assert [path.name for path in (tmp_path / "data/corpora").rglob("*")] == ["wordnet", "data.noun"]
    assert json.loads(tagger_file(tmp_path / "data", "classes").read_text()) == ["NN", "VB"]
    assert not (tmp_path / "outside").exists()
