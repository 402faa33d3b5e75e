"""Lists: noun phrases joined by commas, *and* or *or*.

Separators also join clauses, set off appositions and join modifiers. So a chain of phrases is read first,
and then its two ends are questioned, since that is where it may have run into something else.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wsc_spark.extract.grammar import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    LIST_ADVERBS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    SEPARATORS,
)
from wsc_spark.extract.hearst import hypernym
from wsc_spark.extract.phrases import Phrase, Tagged
from wsc_spark.settings import ExtractSettings

Chain = list[Phrase]


@dataclass(frozen=True)
class NounList:
    terms: list[str]
    capitalised: list[bool | None]  # for each term; None where a sentence's start hides it
    hypernym: str | None
    first: int  # token positions
    last: int


def noun_lists(window: Tagged, opens_sentence: bool, settings: ExtractSettings) -> Iterator[NounList]:
    for chain in _chains(window):
        chain = _mend_start(window, chain, opens_sentence)
        if _ends_in_something_else(window, chain):
            chain = _without_tail(chain[:-1])
        # Two phrases and a comma are mostly an apposition: "Paris, the capital".
        if len(chain) < (2 if chain[-1].conjoined else settings.min_comma_terms):
            continue
        if _shares_head(window, chain):
            chain[-1] = replace(chain[-1], head=chain[-1].head - 1)
        found = [window.term(phrase, settings.phrase_words) for phrase in chain]
        capitalised = {
            term: None if opens_sentence and phrase.head == 0 else window.tokens[phrase.head][0].isupper()
            for (term, _), phrase in zip(found, chain, strict=True)
        }
        if len(capitalised) > 1:
            kind = hypernym(window, chain, settings.phrase_words)
            yield NounList(list(capitalised), list(capitalised.values()), kind, found[0][1], chain[-1].head)


def _chains(window: Tagged) -> Iterator[Chain]:
    index = 1
    while index < len(window.tokens):
        if window.word(index) not in SEPARATORS or not (first := window.phrase_before(index)):
            index += 1
            continue
        chain = [first]
        while phrase := _next_phrase(window, index, governor=window.word(first.start - 1)):
            chain.append(phrase)
            index = phrase.head + 1
            # "drought, the spread of disease, and famine": the list goes on after a complement.
            complement = window.word(index) == "of" and window.phrase_from(index + 1)
            if complement and len(chain) > 2 and not phrase.conjoined:
                index = complement.head + 1
        index += 1
        if len(chain := _without_tail(chain)) > 1:
            yield chain


def _next_phrase(window: Tagged, index: int, governor: str) -> Phrase | None:
    if window.word(index) not in SEPARATORS:
        return None
    if window.word(index) == "," and window.word(index + 1) in CONJUNCTIONS:
        index += 1
    conjoined = window.word(index) in CONJUNCTIONS
    index += 1
    if conjoined and (window.word(index) in LIST_ADVERBS or window.tag(index) == "RB"):  # "and even kings"
        index += 1
    if governor in PREPOSITIONS and window.word(index) == governor:  # "of iron and of copper"
        index += 1
    return window.phrase_from(index, conjoined)


def _without_tail(chain: Chain) -> Chain:
    """One phrase after the conjunction's is no longer the list: "After wind and rain, the sun"."""
    return chain[:-1] if len(chain) > 2 and chain[-2].conjoined and not chain[-1].conjoined else chain


def _mend_start(window: Tagged, chain: Chain, opens_sentence: bool) -> Chain:
    """The first phrase may be a preposition's object that only happens to stand before the list."""
    first, second, *rest = chain
    preposition = window.word(first.start - 1)
    if preposition not in PREPOSITIONS:
        return chain
    if rest and not second.conjoined:
        introduces = opens_sentence and first.start == 1 and window.word(chain[-1].head + 1) != ","
        unlike_the_rest = not first.determined and all(phrase.determined for phrase in chain[1:])
        if introduces or unlike_the_rest:  # "In Paris, cats and dogs"
            return chain[1:]
    parallel = window.word(second.head + 1) == preposition != window.word(second.start - 1)
    owner = window.phrase_before(first.start - 1)
    if parallel and owner and not first.determined and owner.determined == second.determined:
        return [owner, *chain[1:]]  # "oxide of iron and nitrate of lead"
    return chain


def _ends_in_something_else(window: Tagged, chain: Chain) -> bool:
    previous, last = chain[-2:]
    word, after = window.word(last.head), window.word(last.head + 1)
    lone_verb = last.start == last.head and word in window.lexicon.verbs
    if lone_verb and (after in DETERMINERS or after in OBJECT_PRONOUNS):  # "take a lamp and light it"
        return True
    if len(chain) > 2 and not previous.conjoined:  # a series of commas vouches for its last phrase
        return False
    governor = window.word(chain[0].start - 1)
    in_clause = governor in PREPOSITIONS | AUXILIARIES or window.tag(chain[0].start - 1).startswith("VB")
    is_subject = after in AUXILIARIES or window.tag(last.head + 1) in ("VBZ", "VBD", "VBP")
    if in_clause and is_subject and last.determined:  # "I have a dog and my mother is"
        return True
    if last.conjoined and window.word(previous.head + 1) == ",":  # "in the past, and the occupation"
        return len(chain) == 2 and (is_subject or last.determined != previous.determined)
    has_article = window.word(last.start) in ("a", "an", "the") and window.tokens[last.head].islower()
    if governor in PREPOSITIONS and has_article and not previous.determined:  # "a cup of tea and a bun"
        return True
    mostly_verb = lone_verb and window.tokens[last.head].islower() and (window.lexicon.noun_share(word) or 0) < 0.5
    return mostly_verb and previous.determined and after not in ("", ".", ",", "of")  # "the sea and return to"


def _shares_head(window: Tagged, chain: Chain) -> bool:
    """In "oil and gas prices", the list is of the modifiers."""
    previous, last = chain[-2:]
    bare_compound = last.conjoined and last.start == last.nouns < last.head
    shorter = previous.head - previous.nouns < last.head - last.nouns
    if not (bare_compound and shorter) or window.tag(previous.head).endswith("S"):
        return False
    head, nouns = window.lemma(last.head), window.lexicon.nouns
    if any(f"{window.word(previous.head)}{space}{head}" in nouns for space in ("", " ")):
        return True  # "summer and winter solstices"
    is_name = window.tokens[last.head][0].isupper() and window.tokens[last.head - 1][0].isupper()
    if is_name or f"{window.word(last.head - 1)} {head}" in nouns:  # "education and health care"
        return False
    return window.tag(last.head).endswith("S") or window.word(chain[0].start) == "the"
