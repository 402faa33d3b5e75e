"""How noisy a document is, which decides how far its repair goes."""

from collections.abc import Sequence

import numpy as np

from wsc_spark.arrays import Flags, Reals, bounds_of, distinct, shifted
from wsc_spark.ocr.candidates import candidates
from wsc_spark.ocr.dictionary import dictionary
from wsc_spark.ocr.quality import foreign_texts
from wsc_spark.ocr.readings import PLAIN, halves
from wsc_spark.ocr.scan import Scan
from wsc_spark.wordnet.lexicon import Lexicon

_CLEAN = 0.005  # the share of plainly misread words below which nothing is worth repairing
# In a short article, one or two true words that the lexicon lacks would pass that share. So it takes three distinct
# misread forms. Two are enough where misread words are a tenth of the text, and one where they are a fifth.
_MIN_FORMS, _GLARING = 3, 0.2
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
    plain[firsts] |= frequencies[scan.joined(firsts)] > 1e-6

    def count(flags: Flags) -> Reals:
        return np.bincount(tokens.texts[flags & sampled], minlength=len(texts)).astype(float)

    misread = plain & ~scan.foreign & sampled
    share = count(misread) / np.maximum(count(lower_case), 1)
    forms_of_texts = distinct(tokens.texts[misread] * len(scan.words.forms) + scan.words.ids[misread])
    misread_forms = np.bincount(forms_of_texts // max(len(scan.words.forms), 1), minlength=len(texts))
    foreign = foreign_texts(scan.words, tokens.texts, len(texts))
    is_no_chance = (misread_forms >= _MIN_FORMS) | (misread_forms * share >= _GLARING)
    return np.where((share >= _CLEAN) & is_no_chance & ~foreign, share, 0.0)


def _near_common_words(scan: Scan, wanted: Flags) -> Flags:
    frequencies, ids = dictionary().frequencies, distinct(scan.words.ids[wanted])
    forms = [scan.words.forms[id] for id in ids.tolist()]
    near = np.zeros(len(scan.words.forms), bool)
    confused = candidates(forms, PLAIN)
    near[ids[confused.form[frequencies[confused.word] > 1e-5]]] = True
    form, first, second = halves(forms, shortest=2)
    near[ids[form[np.minimum(frequencies[first], frequencies[second]) > 1e-3]]] = True
    return near[scan.words.ids]
