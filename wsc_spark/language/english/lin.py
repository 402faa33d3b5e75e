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
            for ancestor, content in self._ancestors(self.synsets(term)).items():
                below[ancestor][index] = content
        self._below = {
            ancestor: (np.array(list(found)), np.array(list(found.values()))) for ancestor, found in below.items()
        }

    def synsets(self, noun: str) -> list[int]:
        found: list[int] = self._taxonomy["synsets"].get(noun, [])
        return found

    def row(self, noun: str) -> NDArray[np.float32]:
        return self.synset_row(self.synsets(noun))

    def synset_row(self, synsets: Sequence[int]) -> NDArray[np.float32]:
        """Each term's best score against any of `synsets`."""
        scores = np.zeros(self._size, np.float32)
        for ancestor, synset_content in self._ancestors(synsets).items():
            if ancestor in self._below:
                indices, contents = self._below[ancestor]
                shared = 2 * self._taxonomy["content"][ancestor] / (synset_content + contents)
                scores[indices] = np.maximum(scores[indices], shared)
        return scores

    def _ancestors(self, synsets: Sequence[int]) -> dict[int, float]:
        """For each synset above these, the lowest IC among those under it, which gives the best score."""
        content = self._taxonomy["content"]
        lowest: dict[int, float] = {}
        for synset in sorted(synsets, key=content.__getitem__, reverse=True):
            lowest |= {above: content[synset] for above in self._taxonomy["ancestors"][synset] if content[above]}
        return lowest
