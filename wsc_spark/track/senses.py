"""A word's senses: groups of its neighbours that are alike. Dates play no part, so they can test the result."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsc_spark.settings import TrackSettings
from wsc_spark.track.vectors import Calibration, Vectors, unit

Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Facet:
    """A close group of terms within a sense. Positions are in the word's neighbours."""

    cues: Positions  # every neighbour that points to it
    weights: Vectors
    distinctness: float


@dataclass(frozen=True)
class Sense:
    core: Positions  # the neighbours that formed it, the commonest first
    facets: list[Facet]
    distinctness: float


def induce(vectors: Vectors, documents: Vectors, calibration: Calibration, settings: TrackSettings) -> list[Sense]:
    """Cluster a word's commonest neighbours by average linkage, then give each other one to its nearest facet."""
    core = np.argsort(-documents, kind="stable")[: settings.core_terms]
    core = core[(documents[core] > 1) & vectors[core].any(axis=1)]
    if not len(core):
        return []
    sense_of, facet_of = _cut(vectors[core], calibration)
    # A sense needs weight enough to be more than a shard; a shard's terms go to the nearest sense like any other.
    mass = np.bincount(sense_of, documents[core])
    kept = (mass >= min(mass.max(), max(settings.min_sense_documents, settings.min_sense_share * mass.sum())))[sense_of]
    core, sense_of = core[kept], sense_of[kept]
    _, facet_of = np.unique(facet_of[kept], return_inverse=True)

    centres = np.zeros((facet_of.max() + 1, vectors.shape[1]))
    np.add.at(centres, facet_of, vectors[core] * np.sqrt(documents[core])[:, None])
    cosines = np.round(vectors @ unit(centres).T, 6)
    nearest = cosines.argmax(axis=1)
    nearest[core] = facet_of
    weights = cosines[np.arange(len(nearest)), nearest]
    nearest[weights < calibration.sense] = -1
    weighted = vectors * documents[:, None]

    def distinctness(cues: NDArray[np.bool_]) -> float:
        """How unlike the rest of the word's company these cues are; 0 if there is no rest."""
        rest = weighted[~cues].sum(axis=0)
        return round(1 - float(unit(weighted[cues].sum(axis=0)) @ unit(rest)), 4) if rest.any() else 0.0

    senses = []
    for label in dict.fromkeys(sense_of.tolist()):
        numbers = list(dict.fromkeys(facet_of[sense_of == label].tolist()))
        members = [nearest == number for number in numbers]
        facets = [Facet(np.flatnonzero(cues), weights[cues], distinctness(cues)) for cues in members]
        senses.append(Sense(core[sense_of == label], facets, distinctness(np.isin(nearest, numbers))))
    return senses


def _cut(vectors: Vectors, calibration: Calibration) -> tuple[Positions, Positions]:
    if len(vectors) == 1:
        return np.zeros(1, np.intp), np.zeros(1, np.intp)
    distances = np.clip(np.round(1 - vectors @ vectors.T, 6), 0, None)
    tree = linkage(squareform(distances, checks=False), "average")
    return fcluster(tree, 1 - calibration.sense, "distance"), fcluster(tree, 1 - calibration.facet, "distance")
