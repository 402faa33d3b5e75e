"""Noun phrases in tagged windows, and the term that each one gives. Every function takes many positions at once."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsc_spark.common.arrays import Flags, Ints, bounds_of, shifted
from wsc_spark.common.tokens import Forms
from wsc_spark.common.words import as_term
from wsc_spark.language.english.grammar import DETERMINERS, SEPARATORS, TITLES
from wsc_spark.language.english.lexicon import Lexicon
from wsc_spark.language.english.lists.tags import NOUN_TAGS

_MODIFIER_TAGS = ("JJ", "JJR", "JJS", "CD", "VBN", "VBG", "POS")


@dataclass(frozen=True)
class Phrases:
    """Token positions: determiners from `start`, modifiers from `body`, nouns from `nouns` to `head`."""

    start: Ints
    body: Ints
    nouns: Ints
    head: Ints
    conjoined: Flags  # *and* or *or* leads to it, and not a comma alone

    @property
    def found(self) -> Flags:
        return self.nouns <= self.head

    @property
    def determined(self) -> Flags:
        return self.start < self.body

    def __getitem__(self, rows: NDArray[Any]) -> "Phrases":
        return Phrases(*(column[rows] for column in self._columns()))

    def __setitem__(self, rows: NDArray[Any], others: "Phrases") -> None:
        for column, other in zip(self._columns(), others._columns(), strict=True):
            column[rows] = other

    def __add__(self, others: "Phrases") -> "Phrases":
        return Phrases(*map(np.append, self._columns(), others._columns()))

    def _columns(self) -> list[NDArray[Any]]:
        return [getattr(self, field.name) for field in fields(self)]


class Tagged:
    """Windows' tokens and their tags. Marks stand around every window, and no phrase crosses one."""

    def __init__(self, tokens: Forms, tags: Forms, lexicon: Lexicon) -> None:
        self.tokens, self.words, self.tags, self.lexicon = tokens, tokens.mapped(str.lower), tags, lexicon
        self.capital = tokens.each(lambda form: form[0].isupper())
        noun, adjective, modifier = tags.among(NOUN_TAGS), tags.among(("JJ",)), tags.among(_MODIFIER_TAGS)
        between_adjectives = self.words.among(SEPARATORS) & shifted(adjective, -1)  # "political and social rights"
        modifies = modifier | ((between_adjectives | tags.among(("RB",))) & shifted(adjective, 1))
        determiner, singular = self.words.among(DETERMINERS), tags.among(("NN",))
        # "the king's horses" goes on, and so does "an emergency special session", unlike "rain last year".
        inner = adjective & shifted(singular, -1) & shifted(singular, 1) & ~self.words.among(("last", "next"))
        self._goes_on = inner | tags.among(("POS",))
        self._nouns, self._determiners = _Runs(noun), _Runs(determiner)
        self._modifiers, self._bodies = _Runs(modifies), _Runs(noun | modifier)

    def phrase_before(self, ends: Ints) -> Phrases:
        nouns = self._nouns.start(ends)
        body = self._bodies.start(nouns)
        return Phrases(self._determiners.start(body), body, nouns, ends - 1, np.zeros(len(ends), bool))

    def phrase_from(self, starts: Ints, conjoined: Flags) -> Phrases:
        body = self._determiners.end(starts)
        nouns = np.where(self._opens_no_phrase(starts), starts, self._modifiers.end(body))
        ends = self._nouns.end(nouns)
        rows = np.arange(len(starts))
        while len(rows := rows[(ends[rows] > nouns[rows]) & self._goes_on[ends[rows]]]):
            nouns[rows] = self._modifiers.end(ends[rows])
            ends[rows] = self._nouns.end(nouns[rows])
        return Phrases(starts, body, nouns, ends - 1, conjoined)

    def is_compound(self, firsts: Ints, heads: Ints, joint: str = " ") -> Flags:
        """Whether WordNet has the word at each of `firsts` and the noun at each of `heads` as one noun."""
        pairs = zip(self.words.at(firsts), self.tokens.at(heads), self.tags.at(heads), strict=True)
        nouns, lemma = self.lexicon.nouns, self.lexicon.lemma
        return np.array([f"{first}{joint}{lemma(as_term(head), tag)}" in nouns for first, head, tag in pairs], bool)

    def terms(self, phrases: Phrases, max_words: int) -> tuple[Forms, Ints]:
        """Each phrase's lemma, and the position of its first token."""
        head, tokens, tags = phrases.head, self.tokens, self.tags
        modified = (head > phrases.body) & (max_words > 1)
        before = [np.where(modified, forms.ids[head - 1] + 1, 0) for forms in (tokens, tags)]
        shape = (len(tokens.forms) + 1, len(tags.forms) + 1) * 2
        kinds = np.ravel_multi_index((*before, tokens.ids[head], tags.ids[head]), shape)
        _, examples, kind = np.unique(kinds, return_index=True, return_inverse=True)
        at = head[examples]
        described = modified[examples].tolist(), tokens.at(at - 1), tags.at(at - 1), tokens.at(at), tags.at(at)
        terms = Forms.of(pa.array(list(map(self._term, *described)), pa.string()))
        terms = Forms(terms.forms, terms.ids[kind])
        return terms, head - (modified & terms.each(lambda term: " " in term))

    def _term(self, modified: bool, before: str, before_tag: str, head: str, tag: str) -> str:
        """The word before the head belongs to the term if it is a noun (*motor car*, *New York*), or if
        WordNet has the two as one (*nitric acid*).
        """
        head = as_term(head)
        lemma = self.lexicon.lemma(head, tag)
        if not modified:
            return lemma
        first = as_term(before)
        for last in (lemma, head):  # *United States* has no singular
            if f"{first} {last}" in self.lexicon.nouns:
                return f"{first} {last}"
        # Modifiers are seldom plural: in "the quarry yields rock", the tagger has missed a verb.
        missed_verb = before_tag == "NNS" and self.lexicon.verb(first)
        if before_tag in NOUN_TAGS and not missed_verb and before.rstrip(".") not in TITLES:
            return f"{first} {lemma}"
        return lemma

    def _opens_no_phrase(self, starts: Ints) -> Flags:
        """A participle opens a clause, as in "and using tools", unless it is like "and sewing machines"."""
        participle = self.tags.among(("VBN", "VBG"))[starts]
        before_noun = participle & self.tags.among(NOUN_TAGS)[starts + 1]
        participle[before_noun] = ~self.is_compound(starts[before_noun], starts[before_noun] + 1)
        return participle | self.words.among(SEPARATORS)[starts]


class _Runs:
    """The other end of the run of flagged tokens that ends or starts at a position."""

    def __init__(self, flags: Flags) -> None:
        self._stops = np.flatnonzero(~flags)
        self._stops_before = bounds_of(~flags)

    def start(self, ends: Ints) -> Ints:
        return self._stops[self._stops_before[ends] - 1] + 1

    def end(self, starts: Ints) -> Ints:
        return self._stops[self._stops_before[starts]]
