"""Group a word's encoded uses into senses. Dates play no part, so they can test the result."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsc_spark.arrays import Ints, Reals
from wsc_spark.extract.grammar import FUNCTION_WORDS
from wsc_spark.settings import TraceSettings
from wsc_spark.text.tokens import Forms
from wsc_spark.track.vectors import unit
from wsc_spark.wordnet.lexicon import Lexicon

_TEMPERATURE = 4  # the likeliest substitute alone says more of a sentence than of a sense
_LEAST_USES, _LEAST_SHARE = 4, 0.005  # fewer are oddities, or OCR's


@dataclass(frozen=True)
class Encoded:
    vectors: Reals
    substitutes: sparse.csr_array  # a column for each of `lemmas`
    lemmas: list[str]

    @staticmethod
    def of(encodings: pa.Table, lexicon: Lexicon) -> "Encoded":
        """Substitutes count as lemmas, so that a plural's context finds the same ones as a singular's."""
        vectors, scores = (
            pc.list_flatten(encodings[name]).to_numpy().astype(float).reshape(len(encodings), -1)
            for name in ("vector", "scores")
        )
        forms = Forms.of(pc.list_flatten(encodings["substitutes"]))
        lemmas = forms.mapped(lambda form: lexicon.lemma(form.lower(), "NNS")).in_order()
        weights = np.exp((scores - scores[:, :1]) / _TEMPERATURE).ravel()
        rows = np.repeat(np.arange(len(scores)), scores.shape[1])
        substitutes = sparse.csr_array((weights, (rows, lemmas.ids)), (len(scores), len(lemmas.forms)))
        lengths = np.sqrt((substitutes * substitutes).sum(axis=1))
        return Encoded(unit(vectors), sparse.csr_array(substitutes / lengths[:, None]), lemmas.forms)

    def similarities(self) -> Reals:
        """The mean of the two views' cosines."""
        cosines: Reals = self.vectors @ self.vectors.T + (self.substitutes @ self.substitutes.T).toarray()
        return np.round(cosines / 2, 6)

    def usual_substitutes(self, uses: Ints, word: str, most: int) -> list[str]:
        usual = (self.lemmas[id] for id in np.argsort(-self.substitutes[uses].sum(axis=0), kind="stable")[: 3 * most])
        return [own for own in usual if own.isalpha() and len(own) > 2 and own != word and own not in FUNCTION_WORDS][
            :most
        ]


def induce(similarities: Reals, sampled: int, settings: TraceSettings) -> tuple[Ints, Reals]:
    """Each use's sense and its fit there. The senses are found in the first `sampled`, and the rest only placed.

    Average linkage stops where groups are less alike than `min_similarity`. Every use then goes to the nearest group
    that is large enough, so that no odd or garbled one is a sense of its own.
    """
    groups = np.zeros(1, np.int64)
    if sampled > 1:
        distances = squareform(np.clip(1 - similarities[:sampled, :sampled], 0, None), checks=False)
        groups = fcluster(linkage(distances, "average"), 1 - settings.min_similarity, "distance")
    sizes = np.bincount(groups)
    members = groups == np.flatnonzero(sizes >= min(sizes.max(), max(_LEAST_USES, _LEAST_SHARE * sampled)))[:, None]
    sums = similarities[:, :sampled] @ members.T
    fits = np.round(sums / np.sqrt((sums[:sampled] * members.T).sum(axis=0)), 6)
    fits = fits[:, np.unique(fits[:sampled].argmax(axis=1))]
    return fits.argmax(axis=1), fits.max(axis=1)


def kinship(similarities: Reals, senses: Ints) -> Reals:
    """The cosine between each two senses' centres."""
    members = senses == np.arange(senses.max() + 1)[:, None]
    sums = members @ similarities @ members.T
    cosines: Reals = sums / np.sqrt(np.outer(sums.diagonal(), sums.diagonal()))
    return np.round(cosines, 4)
