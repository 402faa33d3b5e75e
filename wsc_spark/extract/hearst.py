"""Hearst's (1992) patterns, in which a text says what kind of thing a list's terms are."""

from collections.abc import Sequence

from wsc_spark.extract.phrases import Phrase, Tagged


def hypernym(window: Tagged, chain: Sequence[Phrase], max_words: int) -> str | None:
    """*metal*, for "iron and other metals", "metals such as iron and tin" and "such metals as iron and tin"."""
    if chain[-1].conjoined and window.word(chain[-1].body) == "other":
        return window.term(chain[-1], max_words)[0]
    end = chain[0].start - 1
    link = window.word(end)
    such_as = link == "as" and window.word(end - 1) == "such"
    if link not in ("as", "including"):
        return None
    end -= such_as
    end -= window.word(end - 1) == ","
    kind = window.phrase_before(end)
    if not kind or not window.tag(kind.head).endswith("S"):
        return None
    if link == "as" and not such_as and "such" not in (window.word(kind.body), window.word(kind.body - 1)):
        return None
    return window.term(kind, max_words)[0]
