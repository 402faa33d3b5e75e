"""Group a word's encoded uses into senses. Dates play no part, so they can test the result."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsc_spark.common.arrays import Flags, Ints, Reals
from wsc_spark.common.tokens import Forms
from wsc_spark.language import FUNCTION_WORDS, Lexicon
from wsc_spark.senses.pooled.vectors import unit
from wsc_spark.settings import TraceSettings

_TEMPERATURE = 4  # the likeliest substitute alone says more of a sentence than of a sense
_LEAST_USES, _LEAST_SHARE = 4, 0.005  # fewer are oddities, or OCR's
_ONE_SENSE, _ONE_FACET = 0.75, 0.8  # cosines between centres
_MOST_FACETS, _FACET_USES = 12, 30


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
        cosines: Reals = (self.vectors @ self.vectors.T + self.substitute_similarities(slice(None))) / 2
        return np.round(cosines, 6)

    def substitute_similarities(self, uses: Ints | slice) -> Reals:
        cosines: Reals = (self.substitutes[uses] @ self.substitutes[uses].T).toarray()
        return np.round(cosines, 6)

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
    groups, own = np.zeros(1, np.int64), similarities[:sampled, :sampled]
    if sampled > 1:
        groups = fcluster(linkage(_distances(own), "average"), 1 - settings.min_similarity, "distance")
    senses = _merged(own, _placed(own, groups, max(_LEAST_USES, _LEAST_SHARE * sampled)), _ONE_SENSE)
    fits = _fits(similarities[:, :sampled], senses == np.arange(senses.max() + 1)[:, None])
    senses = np.append(senses, fits[sampled:].argmax(axis=1))
    return senses, fits[np.arange(len(senses)), senses]


def facets(similarities: Reals) -> Ints:
    """Finer groups among a sense's uses, such as the currents of water and of electricity.

    `similarities` are of the substitutes alone, which say less than the vectors do of an age's style.
    """
    if len(similarities) < 2 * _FACET_USES:
        return np.zeros(len(similarities), np.int64)
    groups = fcluster(linkage(np.sqrt(_distances(similarities)), "ward"), _MOST_FACETS, "maxclust")
    return _merged(similarities, _placed(similarities, groups, _FACET_USES), _ONE_FACET)


def kinship(similarities: Reals, senses: Ints) -> Reals:
    """The cosine between each two senses' centres."""
    members = senses == np.arange(senses.max() + 1)[:, None]
    sums = members @ similarities @ members.T
    cosines: Reals = sums / np.sqrt(np.outer(sums.diagonal(), sums.diagonal()))
    return np.round(cosines, 4)


def _distances(similarities: Reals) -> Reals:
    distances: Reals = squareform(np.clip(1 - similarities, 0, None), checks=False)
    return distances


def _fits(similarities: Reals, members: Flags) -> Reals:
    """Each use's cosine with each group's centre."""
    sums = similarities @ members.T
    fits: Reals = sums / np.sqrt((sums[: members.shape[1]] * members.T).sum(axis=0))
    return np.round(fits, 6)


def _placed(similarities: Reals, groups: Ints, least: float) -> Ints:
    sizes = np.bincount(groups)
    nearest = _fits(similarities, groups == np.flatnonzero(sizes >= min(sizes.max(), least))[:, None]).argmax(axis=1)
    return np.unique(nearest, return_inverse=True)[1]


def _merged(similarities: Reals, groups: Ints, alike: float) -> Ints:
    """A group that is only a loose cloud around another's centre, as garbled or odd uses are, joins that one."""
    while (kin := np.triu(kinship(similarities, groups), 1)).max() >= alike:
        first, second = np.unravel_index(kin.argmax(), kin.shape)
        groups = np.unique(np.where(groups == second, first, groups), return_inverse=True)[1]
    return groups
