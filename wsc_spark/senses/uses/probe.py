"""A first look at a word whose company moved: did its meaning move with it?

It reads only the uses whose company is most of their time, so a few can show a sense that a fair sample would miss.
For the same reason they can prove nothing. They only choose the words that get a close look.
"""

from collections.abc import Collection, Mapping

import numpy as np

from wsc_spark.senses.uses.induce import distances, mean_products
from wsc_spark.senses.uses.pool import by_promise
from wsc_spark.senses.uses.sample import Sampler, Use
from wsc_spark.settings import PoolSettings

_LEAST_USES = 3  # on each side
_UNMOVED, _UNKNOWN = 0.015, 0.06  # the distance below which a word is let go, and that of one with too few probes
_CLEARLY_MOVED = 0.15  # a greater distance adds nothing: the extremes of any word with several senses are far apart
_FEWEST_CLOSE_LOOKS = 250  # a small vocabulary needs little screening


def probe(
    word: str, spellings: Collection[str], probes: Mapping[int, Use], sampler: Sampler, size: int
) -> float | None:
    """The distance in meaning between the early probes, which have the even places, and the late ones.

    It is None if too few of them prove to be uses of the word.
    """
    sides = [[use for place, use in probes.items() if place % 2 == side] for side in (0, 1)]
    vectors = [sampler.sample(word, spellings, uses, max(1, size // 2)).vectors for uses in sides if uses]
    sizes = list(map(len, vectors))
    if len(sizes) < 2 or min(sizes) < _LEAST_USES:
        return None
    return float(distances(mean_products(np.vstack(vectors), np.repeat([0, 1], sizes)))[0, 1])


def promising_words(
    scores: Mapping[str, float], moved: Mapping[str, float | None], uses: Mapping[str, int], settings: PoolSettings
) -> list[str]:
    """`scores` are the screen's, for every word, and `moved` has the distances of those that were probed."""
    promise = {}
    for word, distance in moved.items():
        distance = _UNKNOWN if distance is None else distance  # names among the probes say nothing of the other uses
        if distance >= _UNMOVED:
            promise[word] = scores[word] * min(distance, _CLEARLY_MOVED) ** 0.5
    # A word whose company stands still gains no test from a close look, so it only fills up the fewest.
    most = min(int(settings.close_share * len(scores)), sum(value > 0 for value in promise.values()))
    return by_promise(promise, uses)[: max(_FEWEST_CLOSE_LOOKS, most)]
