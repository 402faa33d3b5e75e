"""One word's sample, counted by year for each of its senses and facets."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from wsc_spark.common.arrays import Flags, Reals
from wsc_spark.common.grouping import Row, first_of_each
from wsc_spark.events.chance import Comparison
from wsc_spark.events.one_source import lone_source
from wsc_spark.language.encoder import PARTS_OF_SPEECH, ROLES, unit
from wsc_spark.senses.model import Quote
from wsc_spark.senses.uses.facets import WHOLE_SENSE, is_in_facet
from wsc_spark.senses.uses.induce import UNASSIGNED, distances, mean_products
from wsc_spark.senses.uses.reader import kept_roles, kept_vectors
from wsc_spark.senses.uses.sample import votes_of

_QUOTES = 5
_INITIAL = re.compile(r"(\w)\w*")


class Group(NamedTuple):
    """A sense, or a facet of one. The rest is its row of `use_groups`."""

    inside: Flags  # (uses,)
    sense: str
    facet: int | None
    name: str
    terms: list[str]
    capitals: float
    in_one_phrase: float


class WordRecord:
    def __init__(
        self,
        senses: Sequence[Row],
        groups: Sequence[Row],
        uses: Sequence[Row],
        vectors: Mapping[int, bytes],
        vouched: Container[str] = (),
    ) -> None:
        """The word's rows of `senses`, `use_groups` and `uses`, and `vectors` by their keys."""
        self.vouched = vouched  # the senses that a person has said to be senses
        self.word: str = senses[0]["word"]
        self.senses = {row["sense"]: row for row in senses}
        self.uses = [use for use in uses if use["weight"]]
        self.use_years = np.array([use["year"] for use in self.uses])
        years, self._places = np.unique(self.use_years, return_inverse=True)
        self.years: list[int] = years.tolist()
        self._votes = votes_of([use["doc_key"] for use in self.uses])
        self._weights = np.array([use["weight"] for use in self.uses])
        everything = np.ones(len(self.uses), bool)
        self.totals, self.all_documents = self.votes(everything), self.documents(everything)
        self._senses = np.array([use["sense"] or "" for use in self.uses])
        self._facets = np.array([use["facet"] or WHOLE_SENSE for use in self.uses])
        self.groups = list(map(self._group, groups))
        keys = [use["vector"] for use in self.uses]
        self._vectors, self._roles = kept_vectors(vectors, keys), kept_roles(vectors, keys)
        self._parts = self._roles[:, : len(PARTS_OF_SPEECH)].argmax(axis=1)
        self._doubles = self._vectors.astype(float)  # or each comparison would convert them
        self._glosses = kept_vectors(vectors, groups[0]["gloss_vectors"])

    def votes(self, chosen: Flags) -> Reals:
        """(years,): the sample's documents. One that has several uses is shared among them."""
        return np.bincount(self._places, self._votes * chosen).astype(float)

    def documents(self, chosen: Flags) -> Reals:
        """(years,): the archive's documents that those stand for."""
        return np.bincount(self._places, self._weights * chosen).astype(float)

    def tested_groups(self) -> list[Group]:
        """Without a sense that is all of the word."""
        return [group for group in self.groups if group.facet or len(self.senses) > 1]

    def distance(self, some: Flags, others: Flags) -> float:
        """Between the meanings of two sets of uses that have none in common."""
        return float(distances(mean_products(self._doubles, np.select([some, others], [0, 1], UNASSIGNED)))[0, 1])

    def compare(self, group: Group, some: Flags, others: Flags) -> Comparison:
        """`some` are of the group."""
        sides = np.array([some, others])
        means = sides / sides.sum(axis=1, keepdims=True)  # (2, uses)
        meanings, parts = means @ self._doubles, means @ np.eye(len(PARTS_OF_SPEECH))[self._parts]
        its_fits, rival_fits = unit(meanings) @ self._glosses.T if len(self._glosses) else np.zeros((2, 1))
        roles = (means @ self._roles).max(axis=0)
        return Comparison(
            distance=self.distance(some, others),
            gloss_fit=its_fits.max(),
            gloss_gap=rival_fits.max() - rival_fits[its_fits.argmax()],
            part_shift=abs(parts[0] - parts[1]).sum() / 2,
            in_one_phrase=group.in_one_phrase,
            coherence=float(np.linalg.norm(meanings[0])),
            name_chance=roles[ROLES.index("name")],
            other_chance=roles[ROLES.index("other")],
            display=max(fmean(self._displays[side].tolist()) for side in sides),
        )

    def lone_source(self, inside: Flags, low: Flags, high: Flags) -> str | None:
        return lone_source(self._fields, self._votes, inside, low, high)

    def of_same_part(self, chosen: Flags) -> Flags:
        """All uses that have the commonest part of speech of some."""
        same: Flags = self._parts == np.bincount(self._parts[chosen], minlength=1).argmax()
        return same

    def quotes(self, chosen: Flags, terms: Sequence[str] = ()) -> list[Quote]:
        """The most typical of some uses, each from another year while there are years."""
        fits = np.round(self._vectors[chosen] @ self._vectors[chosen].sum(axis=0), 2)
        uses = [self.uses[place] for place in np.flatnonzero(chosen)[np.argsort(-fits, kind="stable")].tolist()]
        if terms:
            uses.sort(key=lambda use: not any(map(use["quote"].lower().__contains__, terms)))
        uses = first_of_each(uses, itemgetter("doc_key"))
        uses = first_of_each([*first_of_each(uses, itemgetter("year")), *uses], itemgetter("doc_key"))
        return [{"year": use["year"], "doc_id": use["doc_id"], "quote": use["quote"]} for use in uses[:_QUOTES]]

    @cached_property
    def _fields(self) -> list[dict[str, str]]:
        return [dict(use["fields"]) for use in self.uses]

    @cached_property
    def _displays(self) -> Reals:
        """(uses,): the share of each quotation's words that are capitalised or are numbers."""
        initials = (_INITIAL.findall(use["quote"]) for use in self.uses)
        return np.array([1 - sum(map(str.islower, letters)) / len(letters) for letters in initials])

    def _group(self, row: Row) -> Group:
        inside = self._senses == row["sense"]
        if row["facet"]:
            inside &= is_in_facet(self._facets, row["facet"])
        return Group(inside, *(row[name] for name in Group._fields[1:]))
