"""How much text the archive has in each year."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

# Something could have gone unseen if the decade before would hold under three of its documents.
LOOK_BACK, VISIBLE = 10, 3


@dataclass(frozen=True)
class Archive:
    documents: Mapping[int, int]
    words: Mapping[int, int]
    evidence: Mapping[int, int]  # what uses were sought in: lists, or for a traced word all words

    def size(self, measure: Literal["documents", "words", "evidence"], first: int = 0, last: int = 9999) -> int:
        before = self._before[measure]
        return max(0, before[min(last, 9999) + 1] - before[max(first, 0)])

    def year_after(self, year: int) -> int:
        return min((later for later in self.documents if later > year), default=year)

    @cached_property
    def _before(self) -> dict[str, list[int]]:
        sizes = {"documents": self.documents, "words": self.words, "evidence": self.evidence}
        return {name: [0, *accumulate(own.get(year, 0) for year in range(10_000))] for name, own in sizes.items()}
