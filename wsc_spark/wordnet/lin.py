"""Lin's (1998) similarity between nouns, as WS4J computes it.

For two synsets it is 2 IC(lowest common ancestor) / (IC(a) + IC(b)), with IC from SemCor. Two nouns score
as their most similar synsets do. A synset that SemCor never saw scores 0.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Lin:
    """Scores any noun against a fixed list of `terms`."""

    def __init__(self, taxonomy: dict[str, Any], terms: Sequence[str]) -> None:
        self._taxonomy = taxonomy
        self._size = len(terms)
        below: dict[int, dict[int, float]] = defaultdict(dict)
        for index, term in enumerate(terms):
            for ancestor, content in self._ancestors(term).items():
                below[ancestor][index] = content
        self._below = {
            ancestor: (np.array(list(found)), np.array(list(found.values()))) for ancestor, found in below.items()
        }

    def row(self, noun: str) -> NDArray[np.float32]:
        scores = np.zeros(self._size, np.float32)
        for ancestor, own in self._ancestors(noun).items():
            if ancestor in self._below:
                indices, contents = self._below[ancestor]
                shared = 2 * self._taxonomy["content"][ancestor] / (own + contents)
                scores[indices] = np.maximum(scores[indices], shared)
        return scores

    def _ancestors(self, noun: str) -> dict[int, float]:
        """For each synset above the noun, the lowest IC among the noun's synsets under it: the best score."""
        content = self._taxonomy["content"]
        lowest: dict[int, float] = {}
        for synset in sorted(self._taxonomy["synsets"].get(noun, ()), key=content.__getitem__, reverse=True):
            lowest |= {above: content[synset] for above in self._taxonomy["ancestors"][synset] if content[above]}
        return lowest
