"""Cut out the stretches of a text that could hold a list. Only those are tagged, and tagging is the cost."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from wsc_spark.extract.grammar import (
    DETERMINERS,
    LIST_ADVERBS,
    POSSESSIVES,
    PREPOSITIONS,
    SEPARATORS,
    TITLES,
    is_word,
)
from wsc_spark.wordnet.lexicon import Lexicon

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
_CONTEXT = 2  # the tagger looks two tokens to each side


class Window(NamedTuple):
    tokens: list[str]
    starts: list[int]  # each token's offset in the text
    opens_sentence: bool


def windows(text: str, lexicon: Lexicon, width: int) -> Iterator[Window]:
    """Up to `width` words on each side of every separator that could join nouns, within one sentence."""
    pieces = _TOKEN.split(_ASIDE.sub(lambda aside: " " * len(aside[0]), text))
    tokens = pieces[1::2]
    starts = list(accumulate(map(len, pieces)))[::2]
    first = last = 0
    for index in [index for index, token in enumerate(tokens) if token in _SPELLINGS]:
        if not (span := _span(tokens, index, lexicon, width)):
            continue
        if span[0] >= last:
            if last:
                yield Window(tokens[first:last], starts[first:last], _opens_sentence(tokens, first))
            first = span[0]
        last = max(last, span[1])
    if last:
        yield Window(tokens[first:last], starts[first:last], _opens_sentence(tokens, first))


def _could_be_noun(token: str, lexicon: Lexicon) -> bool:
    return is_word(token) and (token[0].isupper() or lexicon.noun_share(token) != 0)


def _opens_sentence(tokens: list[str], index: int) -> bool:
    if index == 0 or tokens[index - 1] in _SENTENCE_ENDS:
        return True
    before = tokens[index - 1]  # "in the U.S. Horses are": the full stop may do double duty
    return before[-1] == "." and before[:-1] not in TITLES and tokens[index][0].isupper()


def _span(tokens: list[str], separator: int, lexicon: Lexicon, width: int) -> tuple[int, int] | None:
    if _opens_sentence(tokens, separator) or not _could_be_noun(tokens[separator - 1], lexicon):
        return None
    phrase = _reach_right(tokens, separator + 1, width, lambda token: token.lower() in _LEAD_IN)
    end = _reach_right(tokens, phrase, width, _continues_phrase)
    if not any(_could_be_noun(token, lexicon) for token in tokens[phrase:end]):
        return None
    start = _reach_left(tokens, separator - 1, width - 1, _continues_phrase)
    start = _reach_left(tokens, start, _CONTEXT + 1, bool)
    if tokens[start] in _EXAMPLES or tokens[start + 1] in _EXAMPLES:  # reach the *metals* of "metals, such as"
        start = _reach_left(tokens, start, _CONTEXT + 1, bool)
    return start, _reach_right(tokens, end, _CONTEXT, bool)


def _continues_phrase(token: str) -> bool:
    return is_word(token) or token[0].isdigit() or token in POSSESSIVES


def _reach_right(tokens: list[str], end: int, most: int, admits: Callable[[str], bool]) -> int:
    limit = min(len(tokens), end + most)
    while end < limit and admits(tokens[end]) and not _opens_sentence(tokens, end):
        end += 1
    return end


def _reach_left(tokens: list[str], start: int, most: int, admits: Callable[[str], bool]) -> int:
    limit = start - most
    while start > limit and not _opens_sentence(tokens, start) and admits(tokens[start - 1]):
        start -= 1
    return start
