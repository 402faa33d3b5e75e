"""Spelling variants: *co-operation* and *cooperation*, *sulphur* and *sulfur*, *allum* and *alum*."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"[-' ]", ""),
        (r"ae|oe|æ|œ", "e"),
        (r"ph", "f"),
        (r"y", "i"),
        (r"z", "s"),
        (r"ck", "c"),
        (r"(?<=...)our", "or"),
        (r"(?<=[^aeiou\n])re$", "er"),
        (r"nce$", "nse"),
        (r"xion$", "ction"),
        (r"gue$", "g"),
        (r"(?<=...)e$", ""),
        (r"([^aeiou\n])\1", r"\1"),
    )
]


def skeleton(form: str) -> str:
    """What is left of a form without the letters in which English spellings differ."""
    for pattern, replacement in _RULES:
        form = pattern.sub(replacement, form)
    return form


def skeletons(forms: Sequence[str]) -> list[str]:
    """The same for many forms, in one pass of each rule."""
    return skeleton("\n".join(forms)).split("\n")[: len(forms)]


def half_skeletons(forms: Sequence[str]) -> tuple[list[str], list[str]]:
    """The forms' skeletons as the first half of a word, and as the second.

    Some rules apply only at a word's end, or only after three letters, so digits stand in for the other half.

    >>> skeletons(["centre", "our"]), half_skeletons(["centre", "our"])
    (['center', 'our'], (['centre', 'our'], ['center', 'or']))
    """
    after, before = "0", "010"  # no digit is doubled, since a rule would make the two one
    heads = skeletons([form + after for form in forms])
    tails = skeletons([before + form for form in forms])
    return [head.removesuffix(after) for head in heads], [tail.removeprefix(before) for tail in tails]


def variant_groups(synsets: Iterable[Iterable[str]]) -> dict[str, str]:
    """Maps a WordNet noun to the first of its variants: those with its skeleton that share a synset with it."""
    first: dict[str, str] = {}
    for lemmas in synsets:
        alike = defaultdict(list)
        for lemma in sorted(set(lemmas)):
            alike[skeleton(lemma)].append(lemma)
        for group in alike.values():
            if len(group) > 1:
                first |= dict.fromkeys(group, min(first.get(lemma, lemma) for lemma in group))
    return first


def usual_spellings(counts: Mapping[str, int], known: Mapping[str, int], groups: Mapping[str, str]) -> dict[str, str]:
    """Maps each rarer spelling to the one that the archive uses most.

    Two forms that WordNet knows are one only if it says so, which keeps *silicon* from *silicone*. A form
    that it does not know joins the commonest form of the same skeleton.
    """
    alike = defaultdict(list)
    commonest = sorted(counts, key=lambda form: (-counts[form], form))
    for form, letters in zip(commonest, skeletons(commonest), strict=True):
        alike[letters].append(form)
    usual = {}
    for forms in alike.values():
        leading = next((form for form in forms if form in known), forms[0])
        heads: dict[str, str] = {}
        for form in forms:
            word = form if form in known else leading
            if (head := heads.setdefault(groups.get(word, word), form)) != form:
                usual[form] = head
    return usual
