"""Which tokens the tagger is asked about, and the mending of its slips.

It was trained on whole sentences of 1989 news, and sees a few words of any age.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import Flags, Ints, shifted
from wsc_spark.common.tokens import Forms
from wsc_spark.language.english.grammar import ALSO_NOUNS, POSSESSIVES, SEPARATORS, is_word
from wsc_spark.language.english.lexicon import Lexicon
from wsc_spark.language.english.lists.windows import CONTEXT, MARKS, MIDDLE, OPENING
from wsc_spark.language.english.lists.word_book import likeliest

NOUN_TAGS = ("NN", "NNS", "NNP", "NNPS")
PLURAL_TAGS = ("NNS", "NNPS")
VERB_TAGS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
OUTSIDE = "X"  # no part of any noun phrase
_TAGS = [OUTSIDE, *NOUN_TAGS, *VERB_TAGS, "JJ", "JJR", "JJS", "RB", "CD", "POS"]
_NUMBER = {tag: number for number, tag in enumerate(_TAGS)}
_AS_NAME = {"NN": "NNP", "NNS": "NNPS"}
# WordNet overrules the tagger only where a form is hardly ever a noun, or mostly one.
_HARDLY, _MOSTLY = 0.05, 0.7


@dataclass(frozen=True)
class Tagging:
    book: Mapping[str, str]  # by lower-case form, which is all that Spark NLP can look up
    tagdict: Mapping[str, str]  # NLTK's, which tells *New* from *new*
    lexicon: Lexicon

    def asked(self, tokens: Forms) -> Flags:
        """The words whose tag is in doubt, and their context."""
        return _needs_tagger(tokens, self._fixed_tags(tokens))

    def tags(self, tokens: Forms, answers: pa.Array) -> Forms:
        """Every token's tag, given the tagger's `answers` for those that were `asked`."""
        tags, known = np.zeros(len(tokens), np.int64), self._fixed_tags(tokens)
        tags[_needs_tagger(tokens, known)] = Forms.of(answers).each(lambda tag: _NUMBER.get(tag, 0), np.int64)
        return self._correct_tags(tokens, Forms(_TAGS, np.where(known < 0, tags, known)))

    def _fixed_tags(self, tokens: Forms) -> Ints:
        """The number of each tag that needs no tagger, or -1."""
        tags = tokens.each(lambda form: _number(self._inside_sentence(form)), np.int64)
        first = np.flatnonzero(tokens.among((OPENING,))[:-1]) + 1
        tags[first] = [_number(self.tagdict.get(form) or self.book.get(form.lower())) for form in tokens.at(first)]
        # A window's first words are there as context, and have too little of their own to be worth asking about.
        edge = (np.flatnonzero(tokens.among((MIDDLE,)))[:, None] + np.arange(1, CONTEXT + 1)).ravel()
        edge = edge[tags[edge] < 0]
        tags[edge] = Forms.of(tokens.strings(edge)).each(
            lambda form: _number(likeliest(form.lower(), self.lexicon)[0]), int
        )
        return tags

    def _inside_sentence(self, form: str) -> str | None:
        word = form.lower()
        tag = self.tagdict.get(form) or self.book.get(word)
        return _AS_NAME.get(tag, tag) if tag and form != word and word not in self.tagdict else tag

    def _correct_tags(self, tokens: Forms, tags: Forms) -> Forms:
        words, lexicon = tokens.mapped(str.lower), self.lexicon
        share = words.each(lambda word: np.nan if (share := lexicon.noun_share(word)) is None else share, float)
        noun, capital, word = tags.among(NOUN_TAGS), tokens.each(lambda form: form[0].isupper()), tokens.each(is_word)
        first = shifted(tokens.among((".", *MARKS)), -1)
        in_name = capital & (shifted(capital, -1) | (shifted(capital, 1) & ~first))
        no_noun = noun & (share < _HARDLY) & ~in_name
        listed = shifted(words.among(SEPARATORS), -1) | shifted(words.among(SEPARATORS), 1)
        missed_noun = ~noun & listed & (share >= _MOSTLY) & (~shifted(word, 1) | tags.among(VERB_TAGS))
        rules = [  # the first that applies
            (words.among(POSSESSIVES), "POS"),
            (tokens.each(lambda form: form[0].isdigit()), "CD"),
            (tokens.each(lambda form: len(form) == 1) | ~word | (words.among(ALSO_NOUNS) & ~noun), OUTSIDE),
            (no_noun & words.each(lexicon.adjectives.__contains__), "JJ"),
            (no_noun & (tokens.each(str.islower) | first), OUTSIDE),
            (missed_noun & words.each(lambda word: word.endswith("s")), "NNS"),
            (missed_noun, "NN"),
        ]
        return Forms(_TAGS, np.select([rule for rule, _ in rules], [_NUMBER[tag] for _, tag in rules], tags.ids))


def is_noun_tag(tag: str) -> bool:
    return tag in NOUN_TAGS


def as_asked(form: str) -> str:
    """The tagger tells no two numbers apart, bar years, and so one of each kind is in its book."""
    if form[0].isdigit():
        return "1900" if form.isdigit() and len(form) == 4 else "0"
    return OPENING if form == MIDDLE else form


def _needs_tagger(tokens: Forms, known: Ints) -> Flags:
    doubtful = tokens.each(is_word) & (known < 0)
    asked: Flags = doubtful.copy()
    for step in range(1, CONTEXT + 1):
        asked |= shifted(doubtful, step) | shifted(doubtful, -step)
    return asked


def _number(tag: str | None) -> int:
    return _NUMBER.get(tag, 0) if tag else -1
