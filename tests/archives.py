"""A small archive with a known history: *rock* is a stone throughout, and from 1903 also a music."""

import json

STONE = "The quarry yields rock, gravel and sand. "
MUSIC = "The band plays rock, jazz and reggae. "
PAPER = ("--preset", "paper", "--set", "track.similarity=jaccard")
YEARS = {1900: STONE * 3, 1901: STONE * 3, 1902: STONE * 2, 1903: (STONE + MUSIC) * 3, 1906: (STONE + MUSIC) * 3}


def write_year(folder, year, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{year}.jsonl").write_text(json.dumps({"id": f"d{year}", "date": f"{year}-05-01", "text": text}) + "\n")


def write_archive(folder):
    for year, text in YEARS.items():
        write_year(folder, year, text)
    return folder
