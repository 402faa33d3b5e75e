"""A sense's first attestation: the earliest use that is clearly of it, in the sample or anywhere in the archive.

The encoder misplaces some uses, and among thousands of early ones it would always find a false first. So a use is
clear only if its vector is good, and there is a further ground: one of the sense's terms, a very good vector, or
a run of other uses that follow it closely.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, bounds_of
from wsc_spark.concordance.sections import Section
from wsc_spark.corpus.index.marks import USE, kind_of
from wsc_spark.language import Lexicon, dictionary
from wsc_spark.language.encoder import Vectors
from wsc_spark.senses.uses.examine import Examined
from wsc_spark.senses.uses.sample import Sample, Use
from wsc_spark.senses.uses.stream import Stream
from wsc_spark.senses.uses.telling import lemmas_around, nearest_terms

CANDIDATES = 16  # of each sense, that are encoded
_CLEAR = 0.3  # the share of a sense's own uses that are not clearly of it
_LONELY = 0.05  # its earliest uses, up to this share, need two such grounds
_RUN = 30  # the next uses of the word, among which a sense that has begun has its due
_FROM_THE_START = 0.1  # a sense that is attested within this share of the sample has no beginning to look for


class Wanted(NamedTuple):
    """A sense whose earliest uses are looked for."""

    word: str
    sense: int
    terms: list[str]
    until: int  # the year of its first attestation so far


class Candidate(NamedTuple):
    """A use, by its place in the index. The likeliest sort first, and of those the earliest."""

    unlikeliness: float
    year: int
    section: int
    first: int
    last: int


Candidates = dict[tuple[str, int], list[Candidate]]  # by word and sense, in order


def is_clear(
    examined: Examined, sense: int, vectors: Vectors, around: Sequence[frozenset[str]], years: Sequence[int]
) -> Flags:
    """For some uses of the word, whether each can stand as an attestation of the sense."""
    if len(examined.senses) == 1:
        return np.ones(len(vectors), bool)
    inside = examined.grouping.senses == sense
    terms = set(examined.terms(inside))
    clarity, usual = examined.clarity(vectors, sense), examined.clarity(examined.sample.vectors[inside], sense)
    shared = np.array([len(terms & use_terms) for use_terms in around])
    clear: Flags = clarity >= np.quantile(usual, _CLEAR, method="lower")
    if _is_there_from_the_start(examined, inside):
        return clear
    is_lonely = np.array(years) < np.quantile(examined.sample.years[inside], _LONELY, method="higher")
    grounds = np.minimum(shared, 2) + (clarity >= np.median(usual)) + _opens_a_run(examined, inside, years)
    has_grounds: Flags = grounds > is_lonely
    return clear & has_grounds


def clear_uses(examined: Examined, sense: int, found: Sample | None, lexicon: Lexicon) -> list[Use]:
    """In time order, from the sample and from what was `found` beside it. There is always one."""
    sample, inside = examined.sample, examined.grouping.senses == sense
    clear = inside & is_clear(examined, sense, sample.vectors, examined.around, sample.years.tolist())
    clear |= inside & [use in examined.vouched for use in sample.uses]
    uses = [sample.uses[place] for place in np.flatnonzero(clear if clear.any() else inside)]
    if found and found.uses:
        around = [nearest_terms(lemmas_around(examined.word, use.passage, lexicon)) for use in found.uses]
        clear = is_clear(examined, sense, found.vectors, around, found.years.tolist())
        sampled = {(use.doc_key, use.start) for use in sample.uses}
        uses += [
            use
            for use, is_one in zip(found.uses, clear, strict=True)
            if (is_one or use in examined.vouched) and (use.doc_key, use.start) not in sampled
        ]
    return sorted(uses)


def wanted_senses(examined: Examined, lexicon: Lexicon) -> Iterator[Wanted]:
    for sense in examined.senses:
        inside = examined.grouping.senses == sense
        if not _is_there_from_the_start(examined, inside):
            until = clear_uses(examined, sense, None, lexicon)[0].year
            yield Wanted(examined.word, sense, examined.terms(inside), until)


def search(section: Section, lexicon: Lexicon, wanted: Mapping[str, Sequence[Wanted]]) -> Candidates:
    """For many words at once. `wanted` is by spelling."""
    due = {spelling for spelling, senses in wanted.items() if any(section.year <= sense.until for sense in senses)}
    if not due:
        return {}
    stream, found = Stream.of(section, lexicon), Candidates()
    words, positions = stream.matches(due)
    is_use = kind_of(stream.marks[positions]) == USE
    bounds = bounds_of(np.bincount(words.ids[is_use], minlength=len(words.forms)))
    positions = positions[is_use]
    for spelling, (start, end) in zip(words.forms, pairwise(bounds.tolist()), strict=True):
        uses = np.sort(positions[start:end])
        merge_candidates(found, likely_uses(section, stream, uses, uses, wanted[spelling]))
    return found


def likely_uses(section: Section, stream: Stream, first: Ints, last: Ints, wanted: Sequence[Wanted]) -> Candidates:
    """Of one word's uses in a section, those that have most of a wanted sense's terms near them."""
    company, found = stream.company(first, last), Candidates()
    for word, sense, terms, _ in (sense for sense in wanted if section.year <= sense.until):
        numbers = dictionary().numbers_of_few(terms)
        has_term = (company[:, :, None] == numbers).any(axis=1) & (numbers >= 0)  # (uses, terms)
        scores = np.round(has_term @ (np.arange(len(terms)) + 1.0) ** -0.5, 6)  # the first terms tell most
        best = np.argsort(-scores, kind="stable")[: min(CANDIDATES, np.count_nonzero(scores))]
        places = zip(scores[best].tolist(), first[best].tolist(), last[best].tolist(), strict=True)
        found[word, sense] = [Candidate(-score, section.year, section.number, *ends) for score, *ends in places]
    return found


def merge_candidates(some: Candidates, others: Candidates) -> Candidates:
    for sense, candidates in others.items():
        some[sense] = sorted([*some.get(sense, ()), *candidates])[:CANDIDATES]
    return some


def _opens_a_run(examined: Examined, inside: Flags, years: Sequence[int]) -> Flags:
    """For each year, whether the sample's next uses have as much of the sense as the whole sample has."""
    order = np.argsort(examined.sample.years, kind="stable")
    starts, so_far = np.searchsorted(examined.sample.years[order], years), bounds_of(inside[order])
    in_run = so_far[np.minimum(starts + _RUN, len(order))] - so_far[starts]
    opens: Flags = in_run >= max(_RUN * inside.mean(), _RUN / 10)
    return opens


def _is_there_from_the_start(examined: Examined, inside: Flags) -> bool:
    """The sample's first years have at least half their due of it."""
    years = examined.sample.years
    is_early = years <= np.quantile(years, _FROM_THE_START, method="lower")
    return bool(inside[is_early].mean() >= inside.mean() / 2)
