"""A word's senses: groups of its neighbours that are alike. Dates play no part, so they can test the result."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsc_spark.senses.pooled.vectors import Calibration, Vectors, unit
from wsc_spark.settings import TrackSettings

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

    facets = np.arange(facet_of.max() + 1)[:, None]
    centres = ((facet_of == facets) * np.sqrt(documents[core])) @ vectors[core]
    cosines = np.round(vectors @ unit(centres).T, 6)
    nearest = cosines.argmax(axis=1)
    nearest[core] = facet_of
    weights = cosines[np.arange(len(nearest)), nearest]
    nearest[weights < calibration.sense] = -1

    labels = list(dict.fromkeys(sense_of.tolist()))
    numbers = [list(dict.fromkeys(facet_of[sense_of == label].tolist())) for label in labels]
    cues = nearest == facets
    cues = np.vstack([cues, *(cues[own].any(axis=0) for own in numbers)])
    distinctness = _distinctness(cues, vectors * documents[:, None])
    return [
        Sense(
            core[sense_of == label],
            [Facet(np.flatnonzero(cues[number]), weights[cues[number]], distinctness[number]) for number in own],
            whole,
        )
        for label, own, whole in zip(labels, numbers, distinctness[len(facets) :], strict=True)
    ]


def _distinctness(cues: NDArray[np.bool_], weighted: Vectors) -> list[float]:
    """How unlike the rest of the word's company each row's cues are; 0 if there is no rest."""
    rest = ~cues @ weighted
    unlike = 1 - (unit(cues @ weighted) * unit(rest)).sum(axis=1)
    found: list[float] = np.round(unlike * rest.any(axis=1), 4).tolist()
    return found


def _cut(vectors: Vectors, calibration: Calibration) -> tuple[Positions, Positions]:
    if len(vectors) == 1:
        return np.zeros(1, np.intp), np.zeros(1, np.intp)
    distances = np.clip(np.round(1 - vectors @ vectors.T, 6), 0, None)
    tree = linkage(squareform(distances, checks=False), "average")
    return fcluster(tree, 1 - calibration.sense, "distance"), fcluster(tree, 1 - calibration.facet, "distance")
