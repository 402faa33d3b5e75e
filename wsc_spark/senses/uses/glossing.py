"""Set a word's senses against the dictionary's definitions of it."""

from dataclasses import dataclass

import numpy as np

from wsc_spark.common.arrays import Flags, Reals
from wsc_spark.language import Gloss, Glosses
from wsc_spark.language.encoder import Vectors, unit
from wsc_spark.senses.uses.examine import Examined
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.stage import TESTED_LOOKS

_LEAST_FIT, _LEAST_LEAD = 0.7, 0.03  # the cosine with the best gloss, and its lead over the next


@dataclass(frozen=True)
class Glossed:
    examined: Examined
    glosses: list[Gloss]
    vectors: Vectors  # (glosses, dimensions)
    keys: list[int]  # of those, in their table

    def fits(self, inside: Flags) -> Reals:
        """Each gloss's cosine with the centre of some uses."""
        centre = unit(self.examined.sample.vectors[inside].sum(axis=0))
        return np.round((self.vectors @ centre).astype(float), 4) if self.glosses else np.zeros(0)

    def chosen(self) -> list[Gloss | None]:
        """For each sense, the nearest gloss of its part of speech, if it fits well, and fits no other sense better."""
        best: dict[int, tuple[float, Gloss]] = {}
        for sense in self.examined.senses if self.glosses else ():
            is_of_part = [gloss.part_of_speech == self.examined.part_of_speech(sense) for gloss in self.glosses]
            fits = self.fits(self.examined.grouping.senses == sense) * is_of_part
            runner_up, fit = np.sort(np.append(fits, 0))[-2:]
            if fit >= _LEAST_FIT and fit - runner_up >= _LEAST_LEAD:
                best[sense] = fit, self.glosses[int(fits.argmax())]
        holders = {gloss: sense for sense, (_, gloss) in sorted(best.items(), key=lambda item: item[1][0])}
        by_sense = {sense: gloss for gloss, sense in holders.items()}
        return [by_sense.get(sense) for sense in self.examined.senses]


def with_glosses(examined: Examined, dictionary: Glosses, reader: Reader) -> Glossed:
    """A few uses are too few to choose among glosses, which would cost more to encode than the uses did."""
    glosses = dictionary.of(examined.word)
    if not examined.sample.uses or (examined.look not in TESTED_LOOKS and len(glosses) > 1):
        glosses = []
    return Glossed(examined, glosses, *reader.glosses(examined.word, [gloss.definition for gloss in glosses]))
