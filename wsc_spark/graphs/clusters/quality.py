"""Cluster precision after Pantel and Lin (2002), as the 2010 paper's section 3 applies it."""

import random
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any

from scipy.stats import ttest_ind

from wsc_spark.language import Lin

K, THRESHOLD = 4, 0.25
_DRAWS = 10  # for each cluster, so that the figure hardly depends on the seed
_PERIODS = 3


def cluster_quality(
    clusters: Iterable[Mapping[str, Any]], nouns: Container[str], taxonomy: dict[str, Any], seed: int
) -> dict[str, Any]:
    """Precision by slice, beside that of random clusters of the same sizes drawn from the same terms."""
    chance = random.Random(seed)
    by_slice: dict[int, list[list[str]]] = defaultdict(list)
    covered: set[str] = set()
    for cluster in clusters:
        covered.update(cluster["members"])
        if len(known := [term for term in cluster["members"] if term in nouns]) > 1:
            by_slice[cluster["slice"]].append(known)
    terms = sorted(term for term in covered if term in nouns)
    slices = [
        {
            "slice": year,
            "clusters": len(known_clusters),
            "precision": fmean(correctness(members, taxonomy, chance) for members in known_clusters),
            "random": fmean(
                correctness(chance.sample(terms, len(members)), taxonomy, chance) for members in known_clusters
            ),
        }
        for year, known_clusters in by_slice.items()
    ]
    weights = [row["clusters"] for row in slices]
    means = {
        name: fmean([row[name] for row in slices], weights) if slices else None for name in ("precision", "random")
    }
    return means | {"clusters": sum(weights), "terms": len(covered), "slices": slices, "periods": _periods(slices)}


def correctness(members: Sequence[str], taxonomy: dict[str, Any], chance: random.Random) -> float:
    """How often k members drawn at random have a synset whose mean similarity to the other members passes."""
    lin = Lin(taxonomy, members)
    row_of = cache(lambda synset: lin.synset_row([synset]))
    passed = 0
    for _ in range(_DRAWS):
        drawn = chance.sample(range(len(members)), min(K, len(members)))
        rows = ((index, row_of(synset)) for index in drawn for synset in lin.synsets(members[index]))
        passed += any((row[drawn].sum() - row[index]) / (len(drawn) - 1) >= THRESHOLD for index, row in rows)
    return passed / _DRAWS


def _periods(slices: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Up to three periods of equally many slices, each with a t-test against the one before."""
    count = min(_PERIODS, len(slices) // 2)
    periods, earlier = [], None
    for number in range(count):
        in_period = slices[number * len(slices) // count : (number + 1) * len(slices) // count]
        values = [row["precision"] for row in in_period]
        period = {
            "first": in_period[0]["slice"],
            "last": in_period[-1]["slice"],
            "precision": fmean(values),
            "t": None,
            "p": None,
        }
        if earlier and len(set(values)) + len(set(earlier)) > 2:
            test = ttest_ind(values, earlier)
            period |= {"t": float(test.statistic), "p": float(test.pvalue)}
        periods.append(period)
        earlier = values
    return periods
