"""Which words a form can be an inflection of, and which forms are no nouns, verbs or adjectives at all."""

from functools import cache, lru_cache

from wsc_spark.language.english.dictionary import dictionary
from wsc_spark.language.english.grammar import ALSO_NOUNS, FUNCTION_WORDS, QUANTIFIERS
from wsc_spark.language.english.lexicon import Lexicon

_SHORTEST = 3  # letters; shorter words are too often OCR's crumbs
_LEAST_SHARE = 0.04  # of a form's uses in SemCor, for a second word to be looked for in it: *saw* the tool is not


@lru_cache(300_000)
def words_of(form: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The lemmas of a lower-case form. Where there are two, each use's part of speech decides between them.

    >>> from wsc_spark.language import load_lexicon
    >>> [words_of(form, load_lexicon()) for form in ("hooked", "readings", "building", "quickly", "blogs")]
    [('hook',), ('reading',), ('building', 'build'), (), ('blog',)]
    """
    if len(form) < _SHORTEST or not form.isalpha() or form in _closed_classes():
        return ()
    lemmas = lexicon.lemmas_by_part(form) if lexicon.may_have(form) else {}
    if not lemmas:
        return _beyond_wordnet(form)
    counts = {part: count + 1 for part, (_, count) in lemmas.items()}
    if counts.get("r", 0) > sum(counts.values()) / 2:
        return ()
    is_participle = "v" in lemmas and lemmas["v"][0] != form and form.endswith(("ed", "en"))
    parts = [part for part in "nva" if counts.get(part, 0) >= _LEAST_SHARE * sum(counts.values())]
    words = (lemmas["v" if is_participle and part == "a" else part][0] for part in parts)
    return tuple(word for word in dict.fromkeys(words) if len(word) >= _SHORTEST and word not in _closed_classes())


def lemmas_of(form: str, lexicon: Lexicon) -> tuple[str, ...]:
    """Its `words_of`, and by rule alone the singulars of a form that WordNet lacks, such as *zines*."""
    is_known = lexicon.noun_share(form) is not None
    return tuple(dict.fromkeys([*words_of(form, lexicon), *(() if is_known else lexicon.singulars(form))]))


def word_in_role(form: str, role: str, lexicon: Lexicon) -> str | None:
    """Of a form's two words, the one that it is as a noun, a verb or an adjective."""
    lemmas = lexicon.lemmas_by_part(form)
    parts = {"noun": "nav", "verb": "vna", "adjective": "avn"}[role]
    words = words_of(form, lexicon)
    return next((lemmas[part][0] for part in parts if part in lemmas and lemmas[part][0] in words), None)


def _beyond_wordnet(form: str) -> tuple[str, ...]:
    """The spelling dictionary knows some younger words."""
    known = dictionary().frequency
    if form not in known or form.endswith("ly"):
        return ()
    return (form[:-1],) if form.endswith("s") and form[:-1] in known else (form,)


@cache
def _closed_classes() -> frozenset[str]:
    return FUNCTION_WORDS | ALSO_NOUNS | QUANTIFIERS
