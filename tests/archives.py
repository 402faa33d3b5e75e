"""Archives with known histories. In the short one, *rock* is a stone throughout, and from 1903 also a music."""

import json
import random
from itertools import groupby

from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.tables import SCHEMAS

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


TOPICS = {
    "mineral": "granite gravel sand clay marble slate limestone chalk",
    "genre": "jazz opera ballad symphony anthem sonata waltz polka",
    "animal": "horse cow goat pig donkey mule camel rabbit",
    "fruit": "apple pear plum cherry peach grape melon lemon",
    "tool": "hammer chisel spade shovel wrench trowel mallet anvil",
    "virtue": "courage wisdom honesty patience loyalty kindness humility prudence",
}
_PEOPLE = ["farmer", "miller", "teacher", "sailor", "doctor", "judge", "baker", "widow", "clerk", "priest"]
_MANNERS = ["gladly", "sadly", "briefly", "warmly", "slowly", "plainly", "openly", "quietly"]
ADVERTISEMENT = (
    "Our old shop in the high street has long been known for its horses, hammers and chisels to all who pass by it."
)


def write_long_archive(path, seed=0):
    """Thirty years of growing text, in which three things change and five only seem to.

    *Rock* gains a musical sense in 1915, *crane* stops being an animal in 1912, and *mango* arrives in 1920.
    *Quartz* merely becomes frequent, *honour* changes its spelling, *horse* is in a repeated advertisement,
    *Paris* is a name, and *tiger* is one year's news.
    """
    chance = random.Random(seed)

    def sentence(topic, *extra):
        terms = [*extra, *chance.sample(TOPICS[topic].split(), 2)]
        chance.shuffle(terms)
        kind = f"{topic}s such as " if topic == "mineral" and chance.random() < 0.3 else ""
        person, other = chance.sample(_PEOPLE, 2)
        lead = f"The {person} spoke {chance.choice(_MANNERS)} to the {other} of {kind}"
        return f"{lead}{', '.join(terms[:-1])} and {terms[-1]} at noon."

    with path.open("w") as out:
        for year in range(1900, 1930):
            for number in range(6 + (year - 1900) // 3):
                extras = [
                    ("genre" if year >= 1915 and chance.random() < 0.5 else "mineral", "rock"),
                    ("animal" if year < 1912 and chance.random() < 0.6 else "tool", "crane"),
                    ("virtue", "honour" if year < 1910 else "honor"),
                ]
                extras += [("fruit", "mango")] * (year >= 1920)
                extras += [("mineral", "quartz")] * (chance.random() < (0.8 if year >= 1915 else 0.2))
                extras += [("tool" if year == 1917 else "animal", "tiger")] * (year == 1917 or number < 2)
                sentences = [sentence(topic) for topic in TOPICS] + [sentence(*extra) for extra in extras]
                sentences.append(f"A {chance.choice(_PEOPLE)} went to Paris and {'Rome' if year < 1915 else 'Lima'}.")
                chance.shuffle(sentences)
                texts = {f"{year}-{number}": " ".join(sentences)} | (
                    {f"ad{year}-{number}": ADVERTISEMENT} if year > 1915 else {}
                )
                out.writelines(json.dumps({"id": id, "year": year, "text": text}) + "\n" for id, text in texts.items())
    return path


def write_yearly_archive(folder, years=range(1900, 1930)):
    """Some of the long archive, with a file for each year."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = write_long_archive(folder / "all").read_text().splitlines(keepends=True)
    (folder / "all").unlink()
    for year, own in groupby(lines, lambda line: json.loads(line)["year"]):
        if year in years:
            (folder / f"{year}.jsonl").write_text("".join(own))
    return folder


def tables(workspace):
    """Every table, without what says where the input was."""
    opened = Workspace.open(workspace)
    return {
        name: [{k: v for k, v in row.items() if k not in ("source", "stamp", "modified")} for row in opened.rows(name)]
        for name in SCHEMAS
    }
