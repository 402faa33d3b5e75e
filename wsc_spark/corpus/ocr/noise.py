"""How noisy a document is, which decides how far its repair goes."""

from collections.abc import Sequence

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, Reals, bounds_of, distinct, distinct_pairs, shifted
from wsc_spark.corpus.ocr.candidates import candidates
from wsc_spark.corpus.ocr.quality import foreign_texts
from wsc_spark.corpus.ocr.readings import PLAIN, halves
from wsc_spark.corpus.ocr.scan import Scan
from wsc_spark.language import Lexicon, dictionary

_CLEAN = 0.005  # the share of plainly misread words below which nothing is worth repairing
# In a short article, one or two true words that the lexicon lacks would pass that share. So it takes three distinct
# misread forms. Two are enough where misread words are a tenth of the text, and one where they are a fifth.
_MIN_FORMS, _GLARING = 3, 0.2
_GARBLED_FORMS, _GARBLED_SHARE = 5, 0.03  # one is also enough among this many unknown forms, of any kind
# How frequent a word must be for it to be plain that it was meant: after a confusion, with a stray space in it, and
# for each of two words that were run together.
_MEANT_CONFUSED, _MEANT_SPLIT, _MEANT_RUN_TOGETHER = 1e-5, 1e-6, 1e-3
_SAMPLE, _SAMPLE_CHARACTERS = 1000, 8000  # a document's first tokens, and about the room that they need


def noise(texts: Sequence[str], lexicon: Lexicon) -> Reals:
    """The share of words that are one confusion or one space from a common word; 0 if not worth repairing."""
    scan = Scan([text[:_SAMPLE_CHARACTERS] for text in texts], lexicon)
    tokens, frequencies = scan.tokens, dictionary().frequencies
    sampled = np.arange(len(tokens)) - bounds_of(np.bincount(tokens.texts))[tokens.texts] < _SAMPLE
    lower_case = tokens.each(str.islower)  # only that tells: a list of names is full of near words
    doubtful = scan.suspect & lower_case & tokens.each(lambda form: len(form) > 2)
    plain = doubtful & _near_common_words(scan, doubtful & sampled)
    firsts = np.flatnonzero(scan.followed & sampled & (doubtful | shifted(doubtful, 1)))
    plain[firsts] |= frequencies[scan.joined(firsts)] > _MEANT_SPLIT

    def count(flags: Flags) -> Reals:
        return np.bincount(tokens.texts[flags & sampled], minlength=len(texts)).astype(float)

    def count_forms(flags: Flags) -> Ints:
        texts_of_forms, _ = distinct_pairs(tokens.texts[flags], scan.words.ids[flags], len(scan.words.forms))
        return np.bincount(texts_of_forms, minlength=len(texts))

    misread = plain & ~scan.foreign & sampled
    share = count(misread) / np.maximum(count(lower_case), 1)
    misread_forms, unknown_forms = count_forms(misread), count_forms(doubtful & ~scan.foreign & sampled)
    foreign = foreign_texts(scan.words, tokens.texts, len(texts))
    is_no_chance = (misread_forms >= _MIN_FORMS) | (misread_forms * share >= _GLARING)
    is_no_chance |= unknown_forms >= np.maximum(_GARBLED_FORMS, _GARBLED_SHARE * count(lower_case))
    return np.where((share >= _CLEAN) & is_no_chance & ~foreign, share, 0.0)


def _near_common_words(scan: Scan, wanted: Flags) -> Flags:
    frequencies, ids = dictionary().frequencies, distinct(scan.words.ids[wanted])
    forms = [scan.words.forms[id] for id in ids.tolist()]
    near = np.zeros(len(scan.words.forms), bool)
    confused = candidates(forms, PLAIN)
    near[ids[confused.form[frequencies[confused.word] > _MEANT_CONFUSED]]] = True
    form, first, second = halves(forms, shortest=2)
    near[ids[form[np.minimum(frequencies[first], frequencies[second]) > _MEANT_RUN_TOGETHER]]] = True
    return near[scan.words.ids]
