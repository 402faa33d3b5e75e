"""A fixed vector for each word of the dictionary. Summed over a use's neighbours, they tell its company cheaply."""

import numpy as np
from numpy.typing import NDArray

from wsc_spark.language.encoder import Encoder, unit
from wsc_spark.language.english.dictionary import dictionary

_DIMENSIONS, _COMMON_WORDS = 96, 20_000
_DAMPING = 3e-4  # a word this frequent counts half (Arora, Liang and Ma 2017)


def word_vectors(encoder: Encoder, embeddings: NDArray[np.float16]) -> NDArray[np.float16]:
    """(words + 1, dimensions), from the model's input embeddings. The last row, for any other form, is zero."""
    english = dictionary()
    frequencies = english.frequencies[:-1]
    means = [embeddings[encoder.pieces(word)].mean(axis=0, dtype=np.float32) for word in english.spellings]
    vectors = unit(np.stack(means))
    common = np.argsort(-frequencies, kind="stable")[:_COMMON_WORDS]
    vectors -= vectors[common].mean(axis=0)
    axes = np.linalg.eigh(np.cov(vectors[common].T))[1][:, -_DIMENSIONS:]
    damped = unit(vectors @ axes) * (_DAMPING / (_DAMPING + frequencies))[:, None]
    return np.vstack([damped, np.zeros(_DIMENSIONS)]).astype(np.float16)
