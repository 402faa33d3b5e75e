"""Archives with known histories. In the short one, *rock* is a stone throughout, and from 1903 also a music."""

import json
import random
import re
from functools import cache
from itertools import groupby

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import language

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


# Each sense is what can stand before its word and after it. Drawn apart, few sentences are reprints of another.
SENSES = {
    "stone": (
        "The miners drilled through solid|Waves broke on a jagged|She sat on a mossy|A boulder of volcanic|"
        "Geologists dated the layers of|They blasted the hard|He hurled a heavy|Lava cooled into black|"
        "The climber gripped the bare|Moss grew on the wet|The ship struck a sunken|A lizard lay on a flat",
        "under the cliff|near the quarry|beside the cave|above the river|on the mountain|by the shore|"
        "below the summit|in the canyon|at the coast|along the ridge|beneath the glacier|behind the waterfall",
    ),
    "music": (
        "The band played loud|Teenagers danced to|The radio was playing|He sang blues and|A guitarist who loves|"
        "Fans cheered the punk|She recorded pop and|The drummer prefers hard|"
        "The orchestra tried jazz and|Students listened to|The singer mixes folk and|The festival has live",
        "music all night|songs on stage|music at the concert|albums in a studio|tunes on guitar|music in the club|"
        "music for dancing|music on records|music with drums|ballads at parties|music until dawn|music from America",
    ),
    "bird": (
        "A long-legged|The whooping|We watched a grey|Herons and a lone|The feathers of a|A wading|A migrating|"
        "Hunters shot a wild",
        "flew over the marsh|built its nest|spread its wings|caught a frog|laid two eggs|waded in the reeds",
    ),
    "machine": (
        "The driver swung the|A steam|Workmen erected a tall|The cable of the|An electric|The dock's big|"
        "They hired a hydraulic|The boom of a",
        "lifted steel girders|hoisted the cargo|unloaded the ship|raised iron beams|moved the crates|lowered its hook",
    ),
    "retinue": (
        "The duke came with a long|A splendid|The queen and her|He rode in the king's|She had a numerous|"
        "The bishop kept a large|The prince led a noble|The earl dismissed his",
        "of servants|of knights|of attendants|of courtiers|of followers|of pages and squires",
    ),
    "railway": (
        "He caught the express|The passenger|We boarded the night|A freight|The engine of the|They missed the last|"
        "The railway ran a special|The guard stopped the",
        "to Leeds|at the station|on the main line|at the platform|from York|in the tunnel",
    ),
}


_STUDIED = re.compile("rock|crane|train|wine|mango|tiger|quartz|hono|horse|shop|heron")


def use_of(chance, sense, word):
    before, after = (chance.choice(side.split("|")) for side in SENSES[sense])
    return f"{small_talk(chance)} {before} {word} {after}. {small_talk(chance)}"


@cache
def _definitions():
    return [definition for _, definition, _ in language().load("glosses")["senses"]]


def small_talk(chance):
    """Real English on any subject, such as stands around a sentence in an archive."""
    while not re.fullmatch("[a-z ]{40,70}", text := chance.choice(_definitions())) or _STUDIED.search(text):
        pass
    return f"{text.capitalize()}."


def write_long_archive(path, seed=0):
    """Thirty years of growing text, in which three things change and five only seem to.

    *Rock* gains a musical sense in 1915, *crane* stops being a bird in 1912, and *mango* arrives in 1920.
    *Quartz* merely becomes frequent, *honour* changes its spelling, *horse* is in a repeated advertisement,
    *Paris* is a name, and *tiger* is one year's news.
    """
    chance = random.Random(seed)

    def sentence(topic, *extra):
        terms = [*extra, *chance.sample(TOPICS[topic].split(), 2)]
        chance.shuffle(terms)
        kind = f"{topic}s such as " if topic == "mineral" and chance.random() < 0.3 else ""
        lead = f"The {chance.choice(_PEOPLE)} spoke {chance.choice(_MANNERS)} of {kind}"
        return f"{lead}{', '.join(terms[:-1])} and {terms[-1]} at noon."

    with path.open("w") as out:
        for year in range(1900, 1930):
            for number in range(6 + (year - 1900) // 3):
                is_music, is_bird = year >= 1915 and chance.random() < 0.5, year < 1912 and chance.random() < 0.6
                extras = [("virtue", "honour" if year < 1910 else "honor")]
                extras += [("mineral", "rock")] * (number % 3 == 0 and not is_music)
                extras += [("fruit", "mango")] * (year >= 1920)
                extras += [("mineral", "quartz")] * (chance.random() < (0.8 if year >= 1915 else 0.2))
                extras += [("tool" if year == 1917 else "animal", "tiger")] * (year == 1917 or number < 2)
                sentences = [sentence(topic) for topic in TOPICS] + [sentence(*extra) for extra in extras]
                sentences.append(use_of(chance, "music" if is_music else "stone", "rock"))
                sentences.append(use_of(chance, "bird" if is_bird else "machine", "crane"))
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


def upload(folder, address):
    for file in folder.iterdir():
        with (Location.of(address) / file.name).create() as copy:
            copy.write(file.read_bytes())


def tables(workspace):
    """Every table, without what says where the input was."""
    opened = Workspace.open(workspace)
    return {
        name: [{k: v for k, v in row.items() if k not in ("source", "stamp", "modified")} for row in opened.rows(name)]
        for name in SCHEMAS
    }
