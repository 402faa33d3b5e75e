"""English's closed word classes, which need no tagger."""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONJUNCTIONS = _words("and or and/or &")
SEPARATORS = CONJUNCTIONS | {","}
LIST_ADVERBS = _words("also then")
DETERMINERS = _words(
    "a an the this these those my your his her its our their thy some any no every each all both another"
)
PREPOSITIONS = _words(
    "about above across after against along amid among amongst around as at before behind below beneath "
    "beside besides between betwixt beyond by despite during except for from in including inside into like near of "
    "off on onto out outside over per since than through throughout till to toward towards under unlike "
    "until unto up upon versus via with within without"
)
AUXILIARIES = _words(
    "am is are was were be been being has have had hath having do does did doth can cannot could may "
    "might must shall should will would ought"
)
OBJECT_PRONOUNS = _words("me us you him it them thee myself yourself himself herself itself ourselves themselves")
_OTHER_PRONOUNS = _words(
    "i we he she they thou ye that which who whom whose what whatever whoever whichever none others "
    "something anything nothing everything someone anyone everyone somebody anybody nobody everybody"
)
_CONNECTIVES = _words(
    "but nor so yet if unless because although though while whilst whereas whether when whenever where "
    "wherever why how then thus hence therefore however also not there here either neither etc viz"
)
# Nouns all the same, where the tagger says so: "courage and will", "right and might".
ALSO_NOUNS = _words("will might being can may")
# None of these is part of a term.
FUNCTION_WORDS = (
    CONJUNCTIONS | DETERMINERS | PREPOSITIONS | AUXILIARIES | OBJECT_PRONOUNS | _OTHER_PRONOUNS | _CONNECTIVES
) - ALSO_NOUNS
# WordNet lists these as nouns or adjectives, but they count and compare, and have no senses to date.
QUANTIFIERS = _words(
    "one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand "
    "million billion first second third many much more most few less least several such same other own only very "
    "just even still well now once"
)
_CONTRACTIONS = tuple(ending.replace("'", mark) for ending in _words("n't 'm 've 're 'll 'd") for mark in "'’")
POSSESSIVES = _words("'s ’s")
# Their full stop ends no sentence.
TITLES = _words("Mr Mrs Ms Messrs Dr Prof Rev Hon St Mt Gen Col Capt Lt Sen Gov")
_LONGEST_WORD = 60


@lru_cache(200_000)
def is_word(token: str) -> bool:
    """Whether a token could be part of a term. `US` and `WHO` could."""
    if not token[0].isalpha() or token.endswith(_CONTRACTIONS) or len(token) > _LONGEST_WORD:
        return False
    if "@" in token or ("." in token and token[-1] != "."):  # an address
        return False
    return token.lower() not in FUNCTION_WORDS or token in ("US", "WHO")
