"""How much text the archive has in each year."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

# Something could have gone unseen if the decade before would hold under three of its documents.
LOOK_BACK, VISIBLE = 10, 3


@dataclass(frozen=True)
class Archive:
    documents: Mapping[int, int]
    words: Mapping[int, int]
    lists: Mapping[int, int]

    def size(self, measure: Literal["documents", "words", "lists"], first: int = 0, last: int = 9999) -> int:
        by_year: Mapping[int, int] = getattr(self, measure)
        return sum(count for year, count in by_year.items() if first <= year <= last)

    def year_after(self, year: int) -> int:
        return min((later for later in self.documents if later > year), default=year)
