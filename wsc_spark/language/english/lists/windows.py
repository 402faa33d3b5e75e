"""Cut out the stretches of a text that could hold a list. Only those are tagged, and tagging is the cost."""

import re
from collections.abc import Sequence

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, bounds_of, shifted, spans
from wsc_spark.common.tokens import Chunks, Tokens
from wsc_spark.language.english.grammar import (
    DETERMINERS,
    LIST_ADVERBS,
    POSSESSIVES,
    PREPOSITIONS,
    SEPARATORS,
    TITLES,
    is_word,
)
from wsc_spark.language.english.lexicon import Lexicon

# Two marks stand before each window: GAP, then one that says whether it opens a sentence. No token is white space.
GAP, OPENING, MIDDLE = "\t", "\n", "\r"
MARKS = (GAP, OPENING, MIDDLE)
CONTEXT = 2  # the tagger looks two tokens to each side

# Quotation and emphasis marks match nothing, so that they do not come between a term and its comma.
_TOKEN = re.compile(
    rf"""(
        (?=[A-Za-z]\.|[A-Z][a-z]{{1,5}}\.) (?: (?:[A-Za-z]\.){{2,}} | (?:{"|".join(sorted(TITLES))})\. )
      | and/or
      | \d+(?:[.,:]\d+)+
      | [^\W_]+ (?: (?: - | ['’](?![sS]\b) | [.@&](?=[a-z]{{2}}|[A-Z]\b) ) [^\W_]+ )*
      | (?<=[^\W_])['’][sS]\b
      | \n\n
      | [^\s\w"“”‘’'`*]
    )""",
    re.VERBOSE,
)
# A short bracket after a listed term does not end the list: "ale, mead (a honey wine) and cider".
_ASIDE = re.compile(r"\((?:(?! and | or )[^().,!?\n]){1,40}\)(?=,| and | or )")
_SENTENCE_ENDS = frozenset((".", "?", "!", "…", "\n\n"))
_SPELLINGS = frozenset(spelling for word in SEPARATORS for spelling in (word, word.upper(), word.title()))
_LEAD_IN = SEPARATORS | LIST_ADVERBS | PREPOSITIONS | DETERMINERS  # may stand between two listed phrases
_EXAMPLES = frozenset(("such", "as", "including"))


def windows(texts: Sequence[str], lexicon: Lexicon, width: int) -> Tokens:
    """Up to `width` words on each side of every separator that could join nouns, within one sentence.

    Each window follows its two marks, which have the place of its first token.
    """
    tokens = Chunks([_ASIDE.sub(lambda aside: " " * len(aside[0]), text) for text in texts]).tokens(_TOKEN)
    opens = _opens_sentence(tokens)
    starts, ends = _spans(tokens, opens, lexicon, width)
    apart = np.flatnonzero(starts >= shifted(np.maximum.accumulate(ends), -1))
    starts, ends = starts[apart], np.maximum.reduceat(ends, apart)

    owners, positions = spans(starts - CONTEXT, ends - starts + CONTEXT)
    positions = np.maximum(positions, starts[owners])
    ids, marks = tokens.ids[positions], bounds_of(ends - starts + CONTEXT)[:-1]
    forms = [*("." if form == "\n\n" else form for form in tokens.forms), *MARKS]
    ids[marks] = len(tokens.forms)
    ids[marks + 1] = len(tokens.forms) + np.where(opens[starts], MARKS.index(OPENING), MARKS.index(MIDDLE))
    return Tokens(forms, ids, tokens.starts[positions], tokens.texts[positions], tokens.offsets)


def _opens_sentence(tokens: Tokens) -> Flags:
    """For each token, and for the place after the last."""
    # "in the U.S. Horses are": the full stop may do double duty
    stopped = tokens.each(lambda form: form[-1] == "." and form[:-1] not in TITLES)
    opens = shifted(stopped, -1) & tokens.each(lambda form: form[0].isupper())
    return np.append(opens | tokens.opens_text | shifted(tokens.among(_SENTENCE_ENDS), -1), True)


def _spans(tokens: Tokens, opens: Flags, lexicon: Lexicon, width: int) -> tuple[Ints, Ints]:
    def right(ends: Ints, most: int, admitted: Flags) -> Ints:
        passable = np.append(admitted, False) & ~opens
        for _ in range(most):
            ends = ends + passable[ends]
        return ends

    def left(starts: Ints, most: int, admitted: Flags) -> Ints:
        passable = np.append(False, admitted) & ~opens
        for _ in range(most):
            starts = starts - passable[starts]
        return starts

    word, anything = tokens.each(is_word), np.ones(len(tokens), bool)
    could_be_noun = word & tokens.each(lambda form: form[0].isupper() or lexicon.noun_share(form) != 0)
    in_phrase = word | tokens.each(lambda form: form[0].isdigit() or form in POSSESSIVES)

    separators = np.flatnonzero(tokens.among(_SPELLINGS) & ~opens[:-1] & shifted(could_be_noun, -1))
    phrases = right(separators + 1, width, tokens.each(lambda form: form.lower() in _LEAD_IN))
    ends, nouns_before = right(phrases, width, in_phrase), bounds_of(could_be_noun)
    joins_nouns = nouns_before[ends] > nouns_before[phrases]
    starts = left(left(separators[joins_nouns] - 1, width - 1, in_phrase), CONTEXT + 1, anything)
    examples = tokens.among(_EXAMPLES)  # reach the *metals* of "metals, such as"
    starts = np.where(examples[starts] | examples[starts + 1], left(starts, CONTEXT + 1, anything), starts)
    return starts, right(ends[joins_nouns], CONTEXT, anything)
