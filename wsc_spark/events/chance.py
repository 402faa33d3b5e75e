"""The chance that a step is a change of sense, and not one of topic or an artefact.

It is a logistic regression on model-labelled steps. `python -m benchmarks.chance` fits it, and measures it.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from wsc_spark.common.arrays import Reals

WEIGHTS = (1.71, 1.41, 0.25, 2.67, -1.99, -3.02, -0.99)  # of the `signs`
_UNLISTED_FIT = 0.5  # for a word that has no gloss. It is low, since such a word is often a misreading.
_FAINT_DISTANCE, _FAINT_SHIFT = 0.001, 0.03  # added before a logarithm is taken


class Difference(NamedTuple):
    """Between the uses of a group that rises or falls, and those of a rival sense."""

    distance: float
    gloss_shift: float  # how far the uses move towards one of the word's glosses, and away from another
    gloss_fit: float  # the lesser of the two sets' cosines with their nearest glosses; a misread word fits none
    part_shift: float  # the share of uses that would have to change their part of speech; that alone puts them apart
    name_chance: float  # the greater of the two sets' mean chances of being names


def signs(difference: Difference, in_one_phrase: float) -> Reals:
    """`in_one_phrase` is the share of the group's commonest phrase: *fossil fuel* is no new sense of *fuel*."""
    distance, gloss_shift, gloss_fit, part_shift, name_chance = difference
    if not gloss_fit:
        gloss_shift, gloss_fit = distance, _UNLISTED_FIT
    return np.array(
        [
            1,
            np.log(distance + _FAINT_DISTANCE),
            np.log(gloss_shift + _FAINT_SHIFT),
            gloss_fit,
            part_shift,
            np.sqrt(name_chance),
            in_one_phrase,
        ]
    )


def sense_chance(difference: Difference, in_one_phrase: float) -> float:
    return round(float(expit(signs(difference, in_one_phrase) @ WEIGHTS)), 3)
