"""How a term is spelled in every table."""

import unicodedata


def as_term(words: str) -> str:
    """Lower case, single spaces, plain apostrophes, and ligatures such as ﬁ written out."""
    return " ".join(unicodedata.normalize("NFKC", words).lower().replace("’", "'").split())
