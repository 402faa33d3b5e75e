"""Examine one word: read a sample of its uses, group them, and read more if a group seems to come or go."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsc_spark.common.arrays import Flags, Reals
from wsc_spark.language import Lexicon
from wsc_spark.language.encoder import PARTS_OF_SPEECH, Vectors
from wsc_spark.senses.change_point import Step, strongest_step
from wsc_spark.senses.uses.company import near_and_wide
from wsc_spark.senses.uses.induce import UNASSIGNED, Grouping, centres, induce
from wsc_spark.senses.uses.sample import Sample, Sampler, Use
from wsc_spark.senses.uses.stage import Look
from wsc_spark.senses.uses.telling import lemmas_around, nearest_terms, telling_terms

TERMS = 15  # that describe a group
# A first look is lax, since the close one decides: it parts senses at this share of the distance, and takes this p.
_FINER, _PROMISING = 0.75, 0.5
_SIDE_DOCUMENTS = 4


@dataclass(frozen=True)
class Examined:
    word: str
    look: Look
    sample: Sample
    grouping: Grouping
    around: list[frozenset[str]]  # each use's terms

    @property
    def senses(self) -> range:
        return range(int(self.grouping.senses.max(initial=UNASSIGNED)) + 1)

    @cached_property
    def centres(self) -> Vectors:
        is_placed = self.grouping.senses != UNASSIGNED
        return centres(self.sample.vectors[is_placed], self.grouping.senses[is_placed])

    def part_of_speech(self, sense: int) -> str:
        chances = self.sample.roles[self.grouping.senses == sense, : len(PARTS_OF_SPEECH)]
        return PARTS_OF_SPEECH[int(chances.sum(axis=0).argmax())]

    def terms(self, inside: Flags) -> list[str]:
        return telling_terms(self.around, self.sample.votes, inside, TERMS)

    def leads(self, vectors: Vectors, sense: int) -> Reals:
        """How much nearer each use is to this sense than to any other."""
        cosines = (vectors @ self.centres.T).astype(float)
        leads: Reals = cosines[:, sense] - np.delete(cosines, sense, axis=1).max(axis=1, initial=0)
        return np.round(leads, 4)

    def steps(self) -> Iterator[Step]:
        """The likeliest in each sense's share."""
        years, votes = np.unique(self.sample.years, return_inverse=True)[1], self.sample.votes
        totals = np.bincount(years, votes).astype(float)
        for sense in self.senses:
            hits = np.bincount(years, votes * (self.grouping.senses == sense)).astype(float)
            if 0 < hits.sum() < totals.sum() and (
                step := strongest_step(hits, totals, 0, len(totals), _SIDE_DOCUMENTS)
            ):
                yield step


@dataclass(frozen=True)
class Examiner:
    sampler: Sampler
    lexicon: Lexicon
    word_vectors: Vectors
    sizes: Mapping[Look, int]
    min_distance: float

    def examine(self, word: str, spellings: Collection[str], drawn: Sequence[Use], look: Look) -> Examined:
        sample = self.sampler.sample(word, spellings, drawn, self.sizes[look])
        sides = [lemmas_around(word, use.passage, self.lexicon) for use in sample.uses]
        company, around = near_and_wide(sides, self.word_vectors), list(map(nearest_terms, sides))
        if look == "first" and sample.uses:
            finer = Examined(word, look, sample, induce(sample.vectors, company, _FINER * self.min_distance), around)
            if any(step.p <= _PROMISING for step in finer.steps()):
                return self.examine(word, spellings, drawn, "close")
        return Examined(word, look, sample, induce(sample.vectors, company, self.min_distance), around)
