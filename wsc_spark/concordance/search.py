"""Match a query against the index."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.arrays import Flags, Ints, changes
from wsc_spark.common.threads import in_threads
from wsc_spark.common.tokens import Forms
from wsc_spark.concordance.query import HYPHENS, Query
from wsc_spark.concordance.sections import Section, Term, sections_of
from wsc_spark.corpus.index.marks import kind_of, marks_of_phrase
from wsc_spark.corpus.shelf import are_selected, years_of
from wsc_spark.engine.workspace.reader import Workspace

Made = TypeVar("Made")


class Matches(NamedTuple):
    """The arrays are (matches,), in the order of the text."""

    first: Ints  # positions
    last: Ints
    form: Ints  # a number in `forms`
    forms: list[str]

    def chosen(self, places: Flags | Ints) -> "Matches":
        return Matches(self.first[places], self.last[places], self.form[places], self.forms)


_NO_MATCHES = Matches(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64), [])


@dataclass(frozen=True)
class Hits:
    """A query's matches in one section."""

    section: Section
    matches: Matches

    @staticmethod
    def at(section: Section, first: Ints, last: Ints) -> "Hits":
        """Of matches whose positions are known already, and in order."""
        return Hits(section, Matches(first, last, np.zeros(len(first), np.int64), [""]))

    def __len__(self) -> int:
        return len(self.matches.first)

    def chosen(self, places: Flags | Ints) -> "Hits":
        return Hits(self.section, self.matches.chosen(places))

    @cached_property
    def rows(self) -> Ints:
        """Each one's place among the section's documents."""
        starts = np.searchsorted(self.matches.first, self.section.openings)
        return np.repeat(np.arange(len(starts)), np.diff(starts, append=len(self)))

    def marks(self) -> NDArray[np.int8]:
        (first, last), of_tokens = self.matches[:2], self.section.marks
        marks: NDArray[np.int8] = marks_of_phrase(of_tokens[first], of_tokens[last], first == last)
        return marks


@dataclass(frozen=True)
class Search:
    workspace: Workspace
    query: Query

    @property
    def years(self) -> list[int]:
        return list(filter(self.query.years.has, years_of(self.workspace)))

    def __iter__(self) -> Iterator[Hits]:
        """Of the sections that have any, in the order of the text."""
        return filter(len, map(self.hits_in, sections_of(self.workspace, self.years)))

    def each(self, summarise: Callable[[Hits], Made]) -> Iterator[Made]:
        """The same on all cores, with a summary in the place of each."""

        def summaries_of(section: Section) -> list[Made]:
            return [summarise(hits)] if len(hits := self.hits_in(section)) else []

        return chain.from_iterable(in_threads(summaries_of, sections_of(self.workspace, self.years)))

    def hits_in(self, section: Section) -> Hits:
        hits = Hits(section, self._matches(section))
        if len(hits) and self.query.where:
            hits = hits.chosen(are_selected(section.root, section.documents, self.query.where)[hits.rows])
        if len(hits) and self.query.kinds:
            hits = hits.chosen(np.isin(kind_of(hits.marks()), self.query.kinds))
        return hits

    def _matches(self, section: Section) -> Matches:
        query = self.query
        wanted, near = query.patterns(query.phrase, *query.spellings), query.patterns(*query.near)
        terms = {term for pattern in (*wanted, *near) for term in pattern}
        has_phrase = any(len(pattern) > 1 for pattern in (*wanted, *near))
        found = section.look_up([*terms, *(HYPHENS if has_phrase else ())], with_forms=not query.exact)
        matches = _union([_match(pattern, found, query.exact) for pattern in wanted])
        if near:
            others = _union([_match(pattern, found, query.exact) for pattern in near])
            matches = matches.chosen(_is_near(matches, others, query.within))
        return matches


def _match(pattern: Sequence[str], found: Mapping[str, Term], exact: bool) -> Matches:
    """Unless it is `exact`, any word may be inflected, as in *hooked up*, and a hyphen may stand between two."""
    matches = _word(pattern[0], found, exact)
    for word in pattern[1:]:
        following, hyphens = _word(word, found, exact), _union([_word(hyphen, found, True) for hyphen in HYPHENS])
        places = np.searchsorted(following.first, matches.last + 1)
        steps = np.append(following.first, -1)[places] - matches.last  # to the next word's nearest place
        if not exact:
            parted = np.flatnonzero(steps == 2)
            between = matches.last[parted] + 1
            steps[parted[_has_any(hyphens.first, between, between)]] = 1
        goes_on = np.flatnonzero(steps == 1)
        matches, following = matches.chosen(goes_on), following.chosen(places[goes_on])
        pairs = [f"{left} {right}" for left in matches.forms for right in following.forms]
        forms = Forms(pairs, matches.form * len(following.forms) + following.form).used()
        matches = Matches(matches.first, following.last, forms.ids, forms.forms)
    return matches


def _word(word: str, found: Mapping[str, Term], exact: bool) -> Matches:
    forms = [] if word not in found else [word] if exact else [word, *found[word].forms]
    positions = {form: found[form].positions for form in forms}
    return _union([Matches(at, at, np.zeros(len(at), np.int64), [form]) for form, at in positions.items()])


def _union(parts: Sequence[Matches]) -> Matches:
    """A place that two parts have comes once."""
    parts = [part for part in parts if len(part.first)]
    if len(parts) < 2:
        return parts[0] if parts else _NO_MATCHES
    forms_before = np.cumsum([0, *(len(part.forms) for part in parts)])
    whole = Matches(
        np.concatenate([part.first for part in parts]),
        np.concatenate([part.last for part in parts]),
        np.concatenate([part.form + before for part, before in zip(parts, forms_before, strict=False)]),
        [form for part in parts for form in part.forms],
    )
    order = np.argsort(whole.first, kind="stable")
    return whole.chosen(order[changes(whole.first[order])])


def _is_near(matches: Matches, others: Matches, within: int) -> Flags:
    """No match is its own neighbour."""
    is_after = _has_any(np.sort(others.last), matches.first - within, matches.first - 1)
    return is_after | _has_any(others.first, matches.last + 1, matches.last + within)


def _has_any(positions: Ints, least: Ints, most: Ints) -> Flags:
    """For each range, whether any of `positions`, which are in order, is in it."""
    return np.searchsorted(positions, most, "right") > np.searchsorted(positions, least)
