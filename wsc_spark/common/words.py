"""What a token is, and how a term is spelled in every table."""

import re
import unicodedata
from string import ascii_lowercase

TOKEN = re.compile(r"([^\W_]+|['’][^\W\d_]{1,2}\b|[^\w\s])")  # a word, an ending such as 's, or a mark
_NOT_LETTERS = bytes(set(range(128)) - set(ascii_lowercase.encode()))


def as_term(words: str) -> str:
    """Lower case, single spaces, plain apostrophes, and ligatures such as ﬁ written out."""
    return " ".join(unicodedata.normalize("NFKC", words).lower().replace("’", "'").split())


def plain_letters(lower_case: str) -> bytes:
    """Only a to z, which two printings of a passage share whatever their spaces and marks."""
    return lower_case.encode("ascii", "ignore").translate(None, _NOT_LETTERS)


def without_tag(name: str) -> str:
    """SemEval and DWUG call the noun *plane* plane_nn."""
    return name.removesuffix("_nn").removesuffix("_vb")
