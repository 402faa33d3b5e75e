"""Hearst's (1992) patterns, in which a text says what kind of thing a list's terms are."""

import numpy as np
import pyarrow as pa

from wsc_spark.language.english.lists.chains import Chains
from wsc_spark.language.english.lists.phrases import Tagged
from wsc_spark.language.english.lists.tags import PLURAL_TAGS


def hypernyms(text: Tagged, lists: Chains, max_words: int) -> pa.Array:
    """*metal*, for "iron and other metals", "metals such as iron and tin" and "such metals as iron and tin"."""
    words, last, link = text.words, lists.phrase(-1), lists.phrase(0).start - 1
    such, is_as = words.among(("such",)), words.among(("as",))[link]
    such_as = is_as & such[link - 1]
    end = link - such_as
    kind = text.phrase_before(end - words.among((",",))[end - 1])
    linked = such_as | words.among(("including",))[link] | (is_as & (such[kind.body] | such[kind.body - 1]))
    other = last.conjoined & words.among(("other",))[last.body]
    named = other | (linked & kind.found & text.tags.among(PLURAL_TAGS)[kind.head])
    kind[other] = last[other]
    terms, _ = text.terms(kind[named], max_words)
    return terms.strings().take(pa.array(np.cumsum(named) - 1, mask=~named))
