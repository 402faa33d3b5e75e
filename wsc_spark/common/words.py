"""How a term is spelled in every table."""

import unicodedata


def as_term(words: str) -> str:
    """Lower case, single spaces, plain apostrophes, and ligatures such as ﬁ written out."""
    return " ".join(unicodedata.normalize("NFKC", words).lower().replace("’", "'").split())


def without_tag(name: str) -> str:
    """SemEval and DWUG call the noun *plane* plane_nn."""
    return name.removesuffix("_nn").removesuffix("_vb")
