"""Noun phrases in a tagged window, and the term that each one gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from wsc_spark.extract.grammar import DETERMINERS, SEPARATORS, TITLES
from wsc_spark.extract.tags import NOUN_TAGS, mended_tags
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.words import as_term

_MODIFIER_TAGS = frozenset(("JJ", "JJR", "JJS", "CD", "VBN", "VBG", "POS"))


@dataclass(frozen=True)
class Phrase:
    """Token positions: determiners from `start`, modifiers from `body`, nouns from `nouns` to `head`."""

    start: int
    body: int
    nouns: int
    head: int
    conjoined: bool = False  # *and* or *or* leads to it, and not a comma alone

    @property
    def determined(self) -> bool:
        return self.start < self.body


class Tagged:
    """A window's tokens and their tags. Positions outside it give the empty string."""

    def __init__(self, tokens: Sequence[str], tags: Sequence[str], lexicon: Lexicon) -> None:
        self.tokens = tokens
        self.lexicon = lexicon
        self._words = dict(enumerate(map(str.lower, tokens)))
        self._tags = dict(enumerate(mended_tags(tokens, tags, lexicon)))

    def word(self, index: int) -> str:
        return self._words.get(index, "")

    def tag(self, index: int) -> str:
        return self._tags.get(index, "")

    def lemma(self, index: int) -> str:
        return self.lexicon.lemma(as_term(self.tokens[index]), self.tag(index))

    def phrase_before(self, end: int) -> Phrase | None:
        if self.tag(end - 1) not in NOUN_TAGS:
            return None
        nouns = end - 1
        while self.tag(nouns - 1) in NOUN_TAGS:
            nouns -= 1
        body = nouns
        while self.tag(body - 1) in _MODIFIER_TAGS or self.tag(body - 1) in NOUN_TAGS:
            body -= 1
        start = body
        while self.word(start - 1) in DETERMINERS:
            start -= 1
        return Phrase(start, body, nouns, end - 1)

    def phrase_from(self, start: int, conjoined: bool = False) -> Phrase | None:
        body = start
        while self.word(body) in DETERMINERS:
            body += 1
        end = body
        while True:
            while self._modifies(end, opens=end == start):
                end += 1
            nouns = end
            while self.tag(end) in NOUN_TAGS:
                end += 1
            if end == nouns:
                return None
            # "the king's horses" goes on, and so does "an emergency special session", unlike "rain last year".
            modifier = [self.tag(end + step) for step in (-1, 0, 1)] == ["NN", "JJ", "NN"]
            if self.tag(end) != "POS" and not (modifier and self.word(end) not in ("last", "next")):
                return Phrase(start, body, nouns, end - 1, conjoined)

    def term(self, phrase: Phrase, max_words: int) -> tuple[str, int]:
        """The phrase's lemma, and the position of its first token.

        The word before the head belongs to the term if it is a noun (*motor car*, *New York*), or if
        WordNet has the two as one (*nitric acid*).
        """
        head, lemma = phrase.head, self.lemma(phrase.head)
        if max_words == 1 or head == phrase.body:
            return lemma, head
        before = as_term(self.tokens[head - 1])
        for last in (lemma, as_term(self.tokens[head])):  # *United States* has no singular
            if f"{before} {last}" in self.lexicon.nouns:
                return f"{before} {last}", head - 1
        # Modifiers are seldom plural: in "the quarry yields rock", the tagger has missed a verb.
        missed_verb = self.tag(head - 1) == "NNS" and self.lexicon.could_be_verb(before)
        if head > phrase.nouns and not missed_verb and self.tokens[head - 1].rstrip(".") not in TITLES:
            return f"{before} {lemma}", head - 1
        return lemma, head

    def _modifies(self, index: int, opens: bool) -> bool:
        tag = self.tag(index)
        if self.word(index) in SEPARATORS:  # "political and social rights"
            return not opens and self.tag(index - 1) == self.tag(index + 1) == "JJ"
        if tag == "RB":
            return self.tag(index + 1) == "JJ"
        if tag in ("VBN", "VBG") and opens:  # "and using tools" is a clause; "and sewing machines" is not
            compound = self.tag(index + 1) in NOUN_TAGS and f"{self.word(index)} {self.lemma(index + 1)}"
            return compound in self.lexicon.nouns
        return tag in _MODIFIER_TAGS
