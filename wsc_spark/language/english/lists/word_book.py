"""The forms whose tag needs no context. The tagger looks those up, and weighs the evidence only for the rest."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import punctuation

from wsc_spark.language.english.grammar import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    OBJECT_PRONOUNS,
    POSSESSIVES,
    PREPOSITIONS,
)
from wsc_spark.language.english.lexicon import Lexicon

_SURE = 0.85  # the share of a form's SemCor uses that one part of speech must have
# These are no part of a term whatever their tag, which matters only as the next word's context.
_CLOSED = {
    "RB": FUNCTION_WORDS,
    "IN": PREPOSITIONS | {"that"},
    "DT": DETERMINERS,
    "VBP": AUXILIARIES & FUNCTION_WORDS,
    "PRP": OBJECT_PRONOUNS,
    "POS": POSSESSIVES,
    ":": set(punctuation + "—–"),
    "CD": {"one"},
}


def word_book(forms: Iterable[str], lexicon: Lexicon, tagdict: Mapping[str, str]) -> dict[str, str]:
    """NLTK's own lower-case entries, and those of `forms` that WordNet leaves in no doubt."""
    guesses = {form: likeliest(form, lexicon) for form in forms}
    sure = {form: tag for form, (tag, share) in guesses.items() if share >= _SURE}
    closed = {word: tag for tag, words in _CLOSED.items() for word in words}
    return sure | closed | {word: tag for word, tag in tagdict.items() if word == word.lower()}


@lru_cache(100_000)
def likeliest(form: str, lexicon: Lexicon) -> tuple[str, float]:
    """A form's commonest tag, and how sure that is. One that WordNet lacks is taken for a noun."""
    uses = lexicon.uses(form)
    part = max("nvar", key=uses.__getitem__)
    share = uses[part] / max(sum(uses.values()), 1)
    if part == "n":
        return "NN" if lexicon.lemma(form, "NNS") == form else "NNS", share
    if part == "v" and form.endswith("s") and form not in lexicon.verbs:
        return "VBZ", share
    if part == "v":  # its other forms differ by their context
        return "VBG" if form.endswith("ing") else "VBD" if form.endswith("ed") else "VB", 0
    return {"a": "JJ", "r": "RB"}[part], share
