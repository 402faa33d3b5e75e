"""The chance that a step is a change of sense: that it is no artefact, and then that it is no mere change of topic.

Each is a logistic regression on model-labelled steps. `python -m benchmarks.chance` fits them, and measures them.
"""

from math import log, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import expit

SOUND_WEIGHTS = (-8.23, -4.75, -5.99, -8.71, 15.57)
MEANING_WEIGHTS = (1.67, 1.41, 1.91, 1.26, -3.39, -1.39)
_FAINT_DISTANCE = 0.001  # added before the logarithm is taken
_UNLISTED_FIT = 0.5  # for a word that has no gloss. It is low, since such a word is often a misreading.


class Comparison(NamedTuple):
    """Of the uses of a group that rises or falls, and those of a rival sense."""

    distance: float
    gloss_fit: float  # the group's cosine with its nearest gloss; 0 if the word has none
    gloss_gap: float  # how much worse that gloss fits the rival than the rival's own does
    part_shift: float  # the share of uses that would have to change their part of speech
    in_one_phrase: float  # the share of the group's commonest phrase: *fossil fuel* is no new sense of *fuel*
    coherence: float  # the length of the group's mean vector; misread words scatter
    # These are the greater of the two sides' means.
    name_chance: float
    other_chance: float  # of being no noun, verb or adjective
    display: float  # the share of capitalised words and numbers around a use, which advertisements have


def signs_of_soundness(compared: Comparison) -> list[float]:
    return [1, sqrt(compared.name_chance), sqrt(compared.other_chance), compared.display, compared.coherence]


def signs_of_meaning(compared: Comparison) -> list[float]:
    fit, gap = (compared.gloss_fit, compared.gloss_gap) if compared.gloss_fit else (_UNLISTED_FIT, compared.distance)
    only_parts = compared.part_shift * (1 - compared.distance)  # a verb is some way from its noun whatever it means
    return [1, log(compared.distance + _FAINT_DISTANCE), fit, sqrt(gap), only_parts, compared.in_one_phrase]


def sense_chance(compared: Comparison) -> float:
    odds = np.dot(signs_of_soundness(compared), SOUND_WEIGHTS), np.dot(signs_of_meaning(compared), MEANING_WEIGHTS)
    return round(float(expit(odds).prod()), 3)
