import re
from pathlib import Path

import pytest

from wsc_spark.errors import UsageError
from wsc_spark.settings import Settings, load_settings

ROOT = Path(__file__).parent.parent


def test_paper_preset_has_the_published_numbers():
    settings = load_settings("paper")
    assert (settings.graph.slice_years, settings.graph.min_count, settings.cluster.min_curvature) == (1, 3, 0.3)
    track = settings.track
    assert (track.similarity, track.alpha, track.min_clusters) == ("lin", 0.1, 2)
    assert (track.high_curvature, track.high_participation) == (0.7, 0.6)
    assert (track.joint_curvature, track.joint_participation) == (0.4, 0.5)


def test_set_wins_over_the_file_as_people_type_both(tmp_path):
    config = tmp_path / "run.toml"
    config.write_bytes(
        b'\xef\xbb\xbf[Graph]\r\nmin_count = "5"\r\nslice_years = 10\r\n[track]\r\nsimilarity = "Jaccard"\r\n'
        b"[spark]\r\ndriver.maxResultSize = '2g'\r\nui.enabled = true\r\n"
    )
    settings = load_settings("paper", config, ["graph.slice_years = 25", 'track.words=["Motor  Car", "tape"]'])
    assert (settings.graph.min_count, settings.graph.slice_years) == (5, 25)
    assert (settings.track.similarity, settings.track.words) == ("jaccard", ("motor car", "tape"))
    assert settings.spark == {"spark.driver.maxResultSize": "2g", "spark.ui.enabled": "true"}


def test_all_mistakes_are_reported_at_once():
    with pytest.raises(UsageError) as raised:
        load_settings(assignments=["graph.mincount=2", "alpha=0.2", "track.alpha=7", "ingest.encoding=x", "loose"])
    message = str(raised.value)
    assert "unknown setting graph.mincount (did you mean graph.min_count?)" in message
    assert "unknown setting alpha (did you mean track.alpha?)" in message
    assert "track.alpha is '7', but should be less than or equal to 1" in message
    assert "ingest.encoding is 'x'" in message
    assert "--set loose: expected section.key=value" in message


@pytest.mark.parametrize(
    ("content", "cause"), [("[graph", "is not TOML"), ("graph.min_count = true", "true or false"), (None, "No such")]
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    config = tmp_path / "run.toml"
    if content:
        config.write_text(content)
    with pytest.raises(UsageError, match=f"run.toml.*{cause}"):
        load_settings(config=config)


def test_example_settings_load():
    for path in (ROOT / "conf").glob("*.toml"):
        assert load_settings(config=path) != Settings()


def test_the_manual_lists_every_setting():
    listed = set(re.findall(r"^\| `(\w+\.\w+)` \|", (ROOT / "docs/settings.md").read_text(), re.MULTILINE))
    assert listed == {f"{section}.{key}" for section, keys in Settings().model_dump().items() for key in keys}
