"""Changes of known date and size: from its year on, a host word takes an unrelated donor's place in some lists."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Ints, Reals, bounds_of, distinct_pairs
from wsc_spark.common.tokens import Forms
from wsc_spark.engine.workspace.reader import Workspace

SIZES = (160, 80, 40, 20, 10)  # documents
_EACH, _TOLERANCE = 10, 5
_HOST_DOCUMENTS = 20  # on each side of the year
_CUES = 20  # the donor's commonest neighbours, by which a planted change is known
_GAINS = ("new_unrelated", "new_related", "broadening")


@dataclass(frozen=True)
class Plant:
    host: str
    donor: str
    year: int
    documents: int
    cues: frozenset[str]
    last_draw: float = 0  # the documents whose random number is up to this one get the host

    def found_in(self, events: Iterable[Mapping[str, Any]]) -> bool:
        return any(
            (event["word"], event["type"] in _GAINS) == (self.host, True)
            and abs(event["year"] - self.year) <= _TOLERANCE
            and len(self.cues.intersection(event["terms"][:10])) >= 2
            for event in events
        )


def choose_plants(workspace: Workspace, seed: int) -> list[Plant]:
    """Plants dated to the year that halves the archive's lists. A small archive has room for fewer."""
    sizes = workspace.manifest.by_year("sift", "evidence")
    year = next(
        year for year, held in zip(sizes, accumulate(sizes.values()), strict=True) if 2 * held >= sum(sizes.values())
    )
    before, after = defaultdict[str, float](float), defaultdict[str, float](float)
    for batch in workspace.batches("votes", columns=["word", "year", "votes"]):
        for row in batch.to_pylist():
            (before if row["year"] < year else after)[row["word"]] += row["votes"]
    company: dict[str, Counter[str]] = defaultdict(Counter)
    for row in workspace.rows("neighbours"):
        if row["word"] in after:
            company[row["word"]][row["term"]] = row["documents"]
    cues = {word: frozenset(term for term, _ in terms.most_common(_CUES)) for word, terms in company.items()}

    words = sorted(cues)
    random.Random(seed).shuffle(words)
    free = dict.fromkeys(words)
    plants = []
    for size in SIZES * _EACH:
        host = next((word for word in free if min(before[word], after[word]) >= _HOST_DOCUMENTS), None)
        donors = (word for word in free if word != host and after[word] >= size - 1e-6)
        if host and (donor := next((word for word in donors if not cues[word] & cues[host]), None)):
            plants.append(Plant(host, donor, year, size, cues[donor]))
            del free[host], free[donor]
    return plants


def random_draws(keys: pa.Array | pa.ChunkedArray, seed: int) -> Reals:
    """A number from 0 to 1 for each document, as if drawn at random."""
    documents = Forms.of(keys)
    return documents.each(lambda key: int(sha256(f"{seed} {key}".encode()).hexdigest()[:13], 16) / 16**13, float)


def lowest_draws(evidence: pa.Table, plants: Sequence[Plant], seed: int) -> list[list[float]]:
    """For each plant, the lowest random numbers among the documents that list its donor."""
    _, _, draws, donors = _donors(evidence, plants, seed)
    return [np.unique(draws[rows])[: plant.documents].tolist() for plant, rows in zip(plants, donors, strict=True)]


def plant_hosts(evidence: pa.Table, plants: Sequence[Plant], seed: int) -> pa.Table:
    owners, terms, draws, donors = _donors(evidence, plants, seed)
    for number, (plant, rows) in enumerate(zip(plants, donors, strict=True)):
        terms.ids[rows[draws[rows] <= plant.last_draw]] = len(terms.forms) + number
    terms = Forms([*terms.forms, *(plant.host for plant in plants)], terms.ids).mapped(str).in_order()
    owners, ids = distinct_pairs(owners, terms.ids, len(terms.forms))
    sizes = np.bincount(owners, minlength=len(evidence))
    swapped = pa.ListArray.from_arrays(bounds_of(sizes), Forms(terms.forms, ids).strings())
    return evidence.drop_columns("terms").append_column("terms", swapped).filter(sizes > 1)


def _donors(evidence: pa.Table, plants: Sequence[Plant], seed: int) -> tuple[Ints, Forms, Reals, list[Ints]]:
    """Each listing's list, term and random number, and where each plant's donor is listed from its year on."""
    lists = evidence["terms"].combine_chunks()
    owners, terms = pc.list_parent_indices(lists).to_numpy(), Forms.of(lists.flatten())
    years = evidence["year"].to_numpy()[owners]
    donors = [np.flatnonzero(terms.each(plant.donor.__eq__) & (years >= plant.year)) for plant in plants]
    return owners, terms, random_draws(evidence["doc_key"], seed)[owners], donors
