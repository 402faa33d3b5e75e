"""Changes of known date and size: from its year on, a host word takes an unrelated donor's place in some lists."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.workspace.reader import Workspace

SIZES = (160, 80, 40, 20, 10)  # documents
_EACH, _TOLERANCE = 10, 5
_HOST_DOCUMENTS = 20  # on each side of the year
_GAINS = ("new_unrelated", "new_related", "broadening")


@dataclass(frozen=True)
class Plant:
    host: str
    donor: str
    year: int
    documents: int
    cues: frozenset[str]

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
    cues = {word: frozenset(term for term, _ in own.most_common(20)) for word, own in company.items()}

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


def planted(evidence: DataFrame, plants: Sequence[Plant], seed: int) -> DataFrame:
    rows = [(plant.host, plant.donor, plant.year, plant.documents) for plant in plants]
    wanted = evidence.sparkSession.createDataFrame(rows, "host string, donor string, since int, documents int")
    drawn = F.row_number().over(Window.partitionBy("donor").orderBy(F.xxhash64("doc_key", F.lit(seed))))
    swaps = (
        evidence.select("doc_key", "year", F.explode("terms").alias("donor"))
        .join(F.broadcast(wanted), "donor", "inner")
        .where(F.col("year") >= F.col("since"))
        .distinct()
        .withColumn("drawn", drawn)
        .where(F.col("drawn") <= F.col("documents"))
        .groupBy("doc_key")
        .agg(F.map_from_entries(F.collect_list(F.struct("donor", "host"))).alias("swaps"))
    )
    swapped = F.array_distinct(F.transform("terms", lambda term: F.coalesce(F.col("swaps")[term], term)))
    return evidence.join(swaps, "doc_key", "left").withColumn("terms", F.array_sort(swapped)).drop("swaps")
