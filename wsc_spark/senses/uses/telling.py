"""The context words and verbs that tell a sense apart."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from wsc_spark.language import AUXILIARIES, FUNCTION_WORDS, Lexicon, dictionary, likeliest
from wsc_spark.senses.uses.find import TOKEN

_WORDS, _VERBS = 10, 4  # how many words away on each side
_PRIOR = 30  # uses' worth of English at large, which stands in for the other senses where they are few


def companions(use: Mapping[str, Any], lexicon: Lexicon) -> tuple[set[str], set[str]]:
    """The lemmas of the words around a use, and of the verbs close to it."""
    words, verbs = set(), set()
    before, after = (TOKEN.findall(use[side].lower()) for side in ("before", "after"))
    for side in (before[::-1], after):
        for distance, form in enumerate(side[:_WORDS]):
            if len(form) > 2 and form not in FUNCTION_WORDS | AUXILIARIES and form in dictionary().frequency:
                tag = likeliest(form, lexicon)[0]
                if tag.startswith("VB") and distance < _VERBS:
                    verbs.add(lexicon.verb(form) or form)
                elif tag in ("NN", "NNS", "JJ"):
                    words.add(lexicon.lemma(form, tag))
    return words - set(use["word"].split()), verbs - {use["word"]}


def telling(around: Sequence[set[str]], votes: Sequence[float], own: Sequence[bool], most: int) -> list[str]:
    """The terms that are around the sense's `own` uses more than the others, by their share of its surprise."""
    inside, outside = Counter[str](), Counter[str]()
    for terms, vote, is_own in zip(around, votes, own, strict=True):
        (inside if is_own else outside).update(dict.fromkeys(terms, vote))
    size = sum(vote for vote, is_own in zip(votes, own, strict=True) if is_own)
    scores = {}
    for term, count in inside.items():
        usual = min(1.0, 2 * _WORDS * dictionary().frequency.get(term, 1e-6))
        expected = size * (outside[term] + _PRIOR * usual + 0.5) / (sum(votes) - size + _PRIOR)
        if count > expected and (count > 1 or size < 5):
            scores[term] = round(count * math.log(count / expected) - count + expected, 9)
    return sorted(scores, key=lambda term: (-scores[term], term))[:most]
