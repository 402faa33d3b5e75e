"""Full and partial matches between terms (2017, section 4.1).

Two terms match if they are equal, or if a word of one is a prefix or suffix of the other: *motor car* and
*motorcar*, *monitor* and *color monitor*, but not *rave* and *gravel*.
"""

from collections import defaultdict
from collections.abc import Sequence


class Matches:
    def __init__(self, terms: Sequence[str], min_length: int) -> None:
        self._terms = terms
        self._min_length = min_length
        self._with_word: dict[str, list[int]] = defaultdict(list)
        self._with_affix: dict[str, list[int]] = defaultdict(list)
        for index, term in enumerate(terms):
            for word in term.split():
                self._with_word[word].append(index)
        for index, term in enumerate(terms):
            for affix in self._affixes(term) & self._with_word.keys():
                self._with_affix[affix].append(index)

    def of(self, index: int) -> list[int]:
        """The positions of the terms that match the term at `index`."""
        term = self._terms[index]
        found = [index]
        for word in term.split():
            found += self._with_affix.get(word, ())
        for affix in self._affixes(term):
            found += self._with_word.get(affix, ())
        return found

    def _affixes(self, term: str) -> set[str]:
        lengths = range(self._min_length, len(term) + 1)
        return {term[:length] for length in lengths} | {term[-length:] for length in lengths}
