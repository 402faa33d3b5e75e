import json

import pytest
from papers import TAPE

SETS = ("--preset", "paper", "--set", "track.similarity=jaccard", "--set", "track.min_clusters=1")
ROWS = list(TAPE.values())
FILES = {
    "a.jsonl": "\n".join(json.dumps({"year": year, "words": words}) for year, words in ROWS),
    "commas.csv": "Year,Words\n" + "\n".join(f'{year},"{", ".join(words).title()}"' for year, words in ROWS[::-1]),
    "python.csv": "year;words\n" + "\n".join(f"{year};{words}" for year, words in ROWS),
    "spaces.tsv": "year\twords\n"
    + "\n".join(f"{year}\t{' '.join(w.replace(' ', '_') for w in words)}" for year, words in ROWS),
}


@pytest.mark.parametrize("name", FILES)
def test_the_tape_example_from_another_tools_file(wsc, tmp_path, name):
    (tmp_path / name).write_text(FILES[name])
    out = tmp_path / "out"
    wsc("track", tmp_path / name, "--out", out, "--word", "Tape", *SETS)
    assert [(row["slice"], row["members"]) for row in wsc.table(out, "clusters")].count((1903, sorted(ROWS[4][1]))) == 1
    assert [(row["word"], row["first"], row["last"]) for row in wsc.table(out, "units")] == [
        ("tape", 1901, 1903),
        ("tape", 1902, 1902),
        ("tape", 1903, 1903),
    ]
    assert [(row["type"], row["year"]) for row in wsc.table(out, "events")] == [
        ("new_unrelated", 1902),
        ("broadening", 1903),
        ("new_unrelated", 1903),
    ]
    assert "Paths\n  u1\n  u2\n  u3\n" in wsc("show", out, "tape").out
    assert "not among the words tracked" in wsc("show", out, "radio").out
    assert "Up to date." in wsc("status", out).out


def test_an_export_of_clusters_reads_back(wsc, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"year": 1901, "words": ["b, c", "a\\u001b[2J"], "curvatures": [1, 0.25]}')
    wsc("track", tmp_path / "a.jsonl", "--out", tmp_path / "one", *SETS)
    wsc("export", tmp_path / "one", "clusters", "--output", tmp_path / "b.csv")
    wsc("track", tmp_path / "b.csv", "--out", tmp_path / "two", *SETS)
    (cluster,) = wsc.table(tmp_path / "two", "clusters")
    assert [cluster] == wsc.table(tmp_path / "one", "clusters")
    assert cluster["curvatures"] == [0.25, 1]
    assert "a\\x1b[2j" in wsc("show", tmp_path / "two", "b, c").out


def test_a_bad_row_is_named(wsc, tmp_path):
    (tmp_path / "a.csv").write_text("year,words\n1901,tea milk\nsoon,iron tin\n1902,\n")
    message = wsc("track", tmp_path / "a.csv", "--out", tmp_path / "out", *SETS, code=3).err
    assert "a.csv, line 3: the date 'soon'" in message
    assert "a.csv, line 4: it has 0 words" in message
    assert "Left out" in wsc("track", tmp_path / "a.csv", "--out", tmp_path / "out", "--skip-bad", *SETS).out
