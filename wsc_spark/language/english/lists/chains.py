"""Chains: noun phrases with separators between them, read from left to right."""

from dataclasses import dataclass, replace

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, bounds_of
from wsc_spark.language.english.grammar import CONJUNCTIONS, LIST_ADVERBS, PREPOSITIONS, SEPARATORS
from wsc_spark.language.english.lists.phrases import Phrases, Tagged


@dataclass(frozen=True)
class Chains:
    """A chain is the `phrases` from its `start` to before its `end`."""

    phrases: Phrases
    start: Ints
    end: Ints

    @property
    def size(self) -> Ints:
        return self.end - self.start

    def phrase(self, number: int) -> Phrases:
        """Each chain's phrase of this number, counted from the end if negative."""
        return self.phrases[(self.end if number < 0 else self.start) + number]

    def where(self, kept: Flags) -> "Chains":
        return Chains(self.phrases, self.start[kept], self.end[kept])

    def without_tail(self, among: Flags) -> "Chains":
        """One phrase after the conjunction's is no longer the list: "After wind and rain, the sun"."""
        tail = among & (self.size > 2) & self.phrase(-2).conjoined & ~self.phrase(-1).conjoined
        return replace(self, end=self.end - tail)


def chains(text: Tagged) -> Chains:
    words = text.words
    separators = np.flatnonzero(words.among(SEPARATORS))
    before = text.phrase_before(separators)
    separators, before = separators[before.found], before[before.found]
    after, prepositions = _phrases_after(text, separators)
    separators, before, prepositions = separators[after.found], before[after.found], prepositions[after.found]
    after = after[after.found]

    # "drought, the spread of disease, and famine": the list goes on after a complement.
    complement = text.phrase_from(after.head + 2, after.conjoined)
    has_complement = words.among(("of",))[after.head + 1] & complement.found & ~after.conjoined
    ends = (after.head + 1).tolist(), (np.where(has_complement, complement.head, after.head) + 1).tolist()
    governors, repeated = words.ids[before.start - 1].tolist(), prepositions.tolist()
    numbers = {position: number for number, position in enumerate(separators.tolist())}
    rows, sizes, read = [], [], 0
    for position, first in numbers.items():
        if position < read:
            continue
        links: list[int] = []
        while (link := numbers.get(position)) is not None and repeated[link] in (-1, governors[first]):
            position = ends[bool(links)][link]
            links.append(len(numbers) + link)
        read = position + 1
        if links:
            rows += [first, *links]
            sizes.append(len(links) + 1)
    bounds = bounds_of(np.array(sizes, np.int64))
    found = Chains((before + after)[np.array(rows, np.int64)], bounds[:-1], bounds[1:])
    return found.without_tail(found.size > 2)


def _phrases_after(text: Tagged, separators: Ints) -> tuple[Phrases, Ints]:
    """The phrase that each separator leads to, and the preposition before it, as in "of iron and of copper", or -1."""
    words = text.words
    conjunction = words.among(CONJUNCTIONS)
    at = separators + (~conjunction[separators] & conjunction[separators + 1])
    conjoined = conjunction[at]
    at += 1
    at += conjoined & (words.among(LIST_ADVERBS)[at] | text.tags.among(("RB",))[at])  # "and even kings"
    preposition = words.among(PREPOSITIONS)[at]
    return text.phrase_from(at + preposition, conjoined), np.where(preposition, words.ids[at], -1)
