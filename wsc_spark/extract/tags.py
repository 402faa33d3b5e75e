"""Mend the tagger's slips. It was trained on whole sentences of 1989 news, and sees a few words of any age."""

from collections.abc import Sequence

from wsc_spark.extract.grammar import ALSO_NOUNS, POSSESSIVES, SEPARATORS, is_word
from wsc_spark.wordnet.lexicon import Lexicon

NOUN_TAGS = frozenset(("NN", "NNS", "NNP", "NNPS"))
OUTSIDE = "X"  # no part of any noun phrase
# WordNet overrules the tagger only where a form is hardly ever a noun, or mostly one.
_HARDLY, _MOSTLY = 0.05, 0.7


def mended_tags(tokens: Sequence[str], tags: Sequence[str], lexicon: Lexicon) -> list[str]:
    padded = [".", *tokens, "."]
    return [_mended(*context, lexicon) for context in zip(padded, tokens, padded[2:], tags, strict=False)]


def _mended(before: str, token: str, after: str, tag: str, lexicon: Lexicon) -> str:
    word = token.lower()
    if word in POSSESSIVES:
        return "POS"
    if token[0].isdigit():
        return "CD"
    if len(token) == 1 or not is_word(token) or (word in ALSO_NOUNS and tag not in NOUN_TAGS):
        return OUTSIDE
    share = lexicon.noun_share(word)
    if share is None:
        return tag
    if tag in NOUN_TAGS:
        in_name = token[0].isupper() and (before[0].isupper() or (after[0].isupper() and before != "."))
        if share >= _HARDLY or in_name:
            return tag
        if word in lexicon.adjectives:
            return "JJ"
        return OUTSIDE if token.islower() or before == "." else tag
    listed = before.lower() in SEPARATORS or after.lower() in SEPARATORS
    if listed and share >= _MOSTLY and (not is_word(after) or tag.startswith("VB")):
        return "NNS" if word.endswith("s") else "NN"
    return tag
