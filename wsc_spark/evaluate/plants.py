"""Changes of known date and size: from its year on, a host word is written in some of an unrelated donor's uses."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from wsc_spark.engine.workspace.reader import Workspace

SIZES = (160, 80, 40, 20, 10)  # documents of the host's sample
_EACH, _TOLERANCE = 10, 5
_HOST_DOCUMENTS = 20  # in its sample, on each side of the year
_GAINS = ("new_unrelated", "new_related", "broadening")


@dataclass(frozen=True)
class Plant:
    host: str
    donor: str
    year: int
    documents: int

    def found_in(self, events: Iterable[Mapping[str, Any]]) -> bool:
        return any(
            (event["word"], event["type"] in _GAINS) == (self.host, True)
            and abs(event["year"] - self.year) <= _TOLERANCE
            for event in events
        )


def choose_plants(workspace: Workspace, seed: int) -> list[Plant]:
    """Among the nouns that were read, dated to the archive's middle year. A small archive has room for fewer.

    A host has no change of its own near that year, and shares no term with its donor.
    """
    years = list(workspace.manifest.by_year("ingest", "documents"))
    year = years[len(years) // 2]
    before, after = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for batch in workspace.batches("uses", columns=["word", "year", "doc_key", "weight"]):
        for row in batch.filter(batch["weight"].to_numpy() > 0).to_pylist():
            (before if row["year"] < year else after)[row["word"]].add(row["doc_key"])
    terms = defaultdict[str, set[str]](set)
    for sense in workspace.rows("senses"):
        if sense["part_of_speech"] == "noun" and sense["share"] > 0.5:
            terms[sense["word"]].update(sense["terms"])
    events = list(workspace.rows("events"))

    words = sorted(terms)
    random.Random(seed).shuffle(words)
    free = dict.fromkeys(words)
    plants = []
    for size in SIZES * _EACH:
        hosts = (word for word in free if min(len(before[word]), len(after[word])) >= _HOST_DOCUMENTS)
        host = next((word for word in hosts if not Plant(word, "", year, size).found_in(events)), None)
        donors = (word for word in free if word != host and len(after[word]) >= size)
        if host and (donor := next((word for word in donors if not terms[word] & terms[host]), None)):
            plants.append(Plant(host, donor, year, size))
            del free[host], free[donor]
    return plants
