"""The dictionary's definitions of a word, as vectors that its uses can be set against."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsc_spark.common.arrays import Reals
from wsc_spark.language import Gloss, Glosses
from wsc_spark.language.encoder import Vectors
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.stage import TESTED_LOOKS, Look

_LEAST_FIT, _LEAST_LEAD = 0.7, 0.03  # the cosine with the best gloss, and its lead over the next


@dataclass(frozen=True)
class Entry:
    glosses: list[Gloss]
    vectors: Vectors  # (glosses, dimensions)
    keys: list[int]  # of those, in their table

    def fits(self, centre: Vectors) -> Reals:
        """Each gloss's cosine with the centre of some uses."""
        return np.round((self.vectors @ centre).astype(float), 4) if self.glosses else np.zeros(0)

    def choose(self, centres: Vectors, parts_of_speech: Sequence[str]) -> list[Gloss | None]:
        """For each sense, the nearest gloss of its part of speech, if it fits well, and fits no other sense better."""
        best: dict[int, tuple[float, Gloss]] = {}
        for sense, part in enumerate(parts_of_speech) if self.glosses else ():
            fits = self.fits(centres[sense]) * [gloss.part_of_speech == part for gloss in self.glosses]
            runner_up, fit = np.sort(np.append(fits, 0))[-2:]
            if fit >= _LEAST_FIT and fit - runner_up >= _LEAST_LEAD:
                best[sense] = fit, self.glosses[int(fits.argmax())]
        holders = {gloss: sense for sense, (_, gloss) in sorted(best.items(), key=lambda item: item[1][0])}
        by_sense = {sense: gloss for gloss, sense in holders.items()}
        return [by_sense.get(sense) for sense in range(len(centres))]


def read_entry(word: str, look: Look, dictionary: Glosses, reader: Reader) -> Entry:
    """A few uses are too few to choose among glosses, which would cost more to encode than the uses did."""
    glosses = dictionary.of(word)
    if look not in TESTED_LOOKS and len(glosses) > 1:
        glosses = []
    return Entry(glosses, *reader.glosses(word, [gloss.definition for gloss in glosses]))
