"""Lists: noun phrases joined by commas, *and* or *or*.

Separators also join clauses, set off appositions and join modifiers. So a chain of phrases is read first,
and then its two ends are questioned, since that is where it may have run into something else.
"""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import Flags, Ints, bounds_of, spans
from wsc_spark.language.english.grammar import AUXILIARIES, DETERMINERS, OBJECT_PRONOUNS, PREPOSITIONS
from wsc_spark.language.english.lists.chains import Chains, chains
from wsc_spark.language.english.lists.hearst import hypernyms
from wsc_spark.language.english.lists.phrases import Tagged
from wsc_spark.language.english.lists.tags import PLURAL_TAGS, VERB_TAGS
from wsc_spark.language.english.lists.windows import MARKS, OPENING


@dataclass(frozen=True)
class NounLists:
    terms: pa.ListArray
    capitalised: pa.ListArray  # for each term; null where a sentence's start hides it
    hypernym: pa.Array
    first: Ints  # token positions
    last: Ints


def noun_lists(text: Tagged, min_comma_terms: int, phrase_words: int) -> NounLists:
    """The two numbers are the `extract` settings of their names."""
    found = _mend_starts(text, chains(text))
    overrun = _ends_in_something_else(text, found)
    found = replace(found, end=found.end - overrun).without_tail(overrun)
    # Two phrases and a comma are mostly an apposition: "Paris, the capital".
    found = found.where(found.size >= np.where(found.phrase(-1).conjoined, 2, min_comma_terms))
    found.phrases.head[found.end - 1] -= _shares_head(text, found)

    owners, rows = spans(found.start, found.size)
    terms, firsts = text.terms(found.phrases[rows], phrase_words)
    once = np.sort(np.unique(owners * len(terms.forms) + terms.ids, return_index=True)[1])
    sizes = np.bincount(owners[once], minlength=len(found.start))
    once, kept = once[sizes[owners[once]] > 1], sizes > 1
    bounds, heads = pa.array(bounds_of(sizes[kept]), pa.int32()), found.phrases.head[rows[once]]
    return NounLists(
        pa.ListArray.from_arrays(bounds, terms.strings(once)),
        pa.ListArray.from_arrays(bounds, pa.array(text.capital[heads], mask=text.words.among((OPENING,))[heads - 1])),
        hypernyms(text, found.where(kept), phrase_words),
        firsts[bounds_of(found.size)[:-1]][kept],
        found.phrase(-1).head[kept],
    )


def _mend_starts(text: Tagged, found: Chains) -> Chains:
    """The first phrase may be a preposition's object that only happens to stand before the list."""
    words, first, second = text.words, found.phrase(0), found.phrase(1)
    governed = words.among(PREPOSITIONS)[first.start - 1]
    introduces = words.among((OPENING,))[first.start - 2] & ~words.among((",",))[found.phrase(-1).head + 1]
    bare = bounds_of(~found.phrases.determined)
    unlike_the_rest = ~first.determined & (bare[found.end] == bare[found.start + 1])
    apart = (
        governed & (found.size > 2) & ~second.conjoined & (introduces | unlike_the_rest)
    )  # "In Paris, cats and dogs"

    preposition, owner = words.ids[first.start - 1], text.phrase_before(first.start - 1)
    parallel = (words.ids[second.head + 1] == preposition) & (words.ids[second.start - 1] != preposition)
    alike = owner.found & ~first.determined & (owner.determined == second.determined)
    owned = governed & ~apart & parallel & alike  # "oxide of iron and nitrate of lead"
    found.phrases[found.start[owned]] = owner[owned]
    return replace(found, start=found.start + apart)


def _ends_in_something_else(text: Tagged, found: Chains) -> Flags:
    words, tags, lexicon = text.words, text.tags, text.lexicon
    previous, last, governor = found.phrase(-2), found.phrase(-1), found.phrase(0).start - 1
    after, lower_case = last.head + 1, text.tokens.each(str.islower)[last.head]
    lone_verb = (last.start == last.head) & words.each(lexicon.verbs.__contains__)[last.head]
    mostly_verb = lone_verb & lower_case & words.each(lambda word: (lexicon.noun_share(word) or 0) < 0.5)[last.head]
    in_clause = words.among(PREPOSITIONS | AUXILIARIES)[governor] | tags.among(VERB_TAGS)[governor]
    is_subject = words.among(AUXILIARIES)[after] | tags.among(("VBZ", "VBD", "VBP"))[after]
    has_article = words.among(("a", "an", "the"))[last.start] & lower_case
    rules = [  # the first that applies gives the answer
        (lone_verb & words.among(DETERMINERS | OBJECT_PRONOUNS)[after], True),  # "take a lamp and light it"
        ((found.size > 2) & ~previous.conjoined, False),  # a series of commas vouches for its last phrase
        (in_clause & is_subject & last.determined, True),  # "I have a dog and my mother is"
        (
            last.conjoined & words.among((",",))[previous.head + 1],  # "in the past, and the occupation"
            (found.size == 2) & (is_subject | (last.determined != previous.determined)),
        ),
        (words.among(PREPOSITIONS)[governor] & has_article & ~previous.determined, True),  # "a cup of tea and a bun"
    ]
    goes_on = (
        mostly_verb & previous.determined & ~words.among((*MARKS, ".", ",", "of"))[after]
    )  # "the sea and return to"
    return np.select([rule for rule, _ in rules], [answer for _, answer in rules], goes_on)


def _shares_head(text: Tagged, found: Chains) -> Flags:
    """In "oil and gas prices", the list is of the modifiers."""
    previous, last, plural = found.phrase(-2), found.phrase(-1), text.tags.among(PLURAL_TAGS)
    bare_compound = last.conjoined & (last.start == last.nouns) & (last.nouns < last.head)
    shares: Flags = bare_compound & (previous.head - previous.nouns < last.head - last.nouns) & ~plural[previous.head]
    modifier, head, start = previous.head[shares], last.head[shares], found.phrase(0).start[shares]
    known = text.is_compound(modifier, head) | text.is_compound(modifier, head, "")  # "summer and winter solstices"
    is_name = text.capital[head] & text.capital[head - 1]
    own_term = is_name | text.is_compound(head - 1, head)  # "education and health care"
    shares[shares] = known | (~own_term & (plural[head] | text.words.among(("the",))[start]))
    return shares
