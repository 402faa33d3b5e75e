"""The words that had a sense's meaning in an earlier period, as terms to search an archive by."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wsc_spark.common.grouping import Row, first_of_each
from wsc_spark.common.periods import Period
from wsc_spark.concordance.counts import count_uses
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.language import load_glosses
from wsc_spark.language.encoder import Vectors
from wsc_spark.senses.model import Quote, as_quote
from wsc_spark.senses.uses.on_demand import WordReader, samples_of
from wsc_spark.senses.uses.reader import unpacked
from wsc_spark.senses.uses.sample import Sample

LEAST_LIKENESS = 0.8  # a cosine
_SHORTLIST, _READ, _QUOTES = 16, 40, 2  # words, and of each the uses that are read and quoted
_BEST_SHARE, _LEAST_USES = 0.15, 2  # a word's likeness is that of its best uses, since it may have other senses
_SYNONYM = 0.05  # added for a word that the dictionary lists under the same definition
_GLOSS_FIT = 0.7
_AT_ONCE = 500  # senses whose likeness to all others is held


class EarlierWord(NamedTuple):
    word: str
    likeness: float
    uses: int  # in the period, whatever their sense
    share: float  # of those that were read, that have this meaning
    is_synonym: bool  # by the dictionary
    quotes: list[Quote]


class SenseAtlas:
    """The centres of all words' senses."""

    def __init__(self, workspace: Workspace) -> None:
        senses = workspace.table("senses", columns=["word", "sense", "part_of_speech", "centre"])
        self.words, self.ids, self._parts = (np.array(senses[name].to_pylist()) for name in senses.column_names[:3])
        self._centres = unpacked(senses["centre"].to_pylist())

    def nearest(self, senses: Sequence[Row], most: int) -> Iterator[list[tuple[int, float]]]:
        """For each, the places and cosines of other words' senses of its part of speech, the nearest first."""
        for start in range(0, len(senses), _AT_ONCE):
            some = senses[start : start + _AT_ONCE]
            for sense, cosines in zip(some, unpacked(row["centre"] for row in some) @ self._centres.T, strict=True):
                near = np.flatnonzero(cosines >= LEAST_LIKENESS - 2 * _SYNONYM)
                near = near[(self._parts[near] == sense["part_of_speech"]) & (self.words[near] != sense["word"])]
                near = near[np.argsort(-cosines[near], kind="stable")[:most]]
                yield [(place, round(float(cosines[place]), 2)) for place in near.tolist()]


def period_before(sense: str, events: Iterable[Mapping[str, Any]], years: Sequence[int]) -> Period:
    """The years before a sense rose, if it did; or else the first half of the archive's `years`."""
    rises = [event for event in events if event["sense"] == sense and (event["effect"] or 0) > 0]
    starts = (event["year"] for event in rises if event["type"] not in ("topic_shift", "artefact"))
    return Period(years[0], max(years[0], min(starts, default=years[(len(years) - 1) // 2] + 1) - 1))


def earlier_words(workspace: Workspace, sense: Row, period: Period) -> list[EarlierWord]:
    """The senses' centres and the dictionary suggest words, and each one's uses in the period decide."""
    atlas, (centre,) = SenseAtlas(workspace), unpacked([sense["centre"]])
    entry = WordReader(workspace, sense["word"]).entry
    fitting = [gloss for gloss, fit in zip(entry.glosses, entry.fits(centre), strict=True) if fit >= _GLOSS_FIT]
    synonyms = load_glosses().synonyms(sense["word"], fitting)
    shortlist = [str(atlas.words[place]) for place, _ in next(atlas.nearest([sense], _SHORTLIST))]
    readers = [WordReader(workspace, word) for word in dict.fromkeys([*shortlist, *synonyms])]
    found = (
        _in_period(reader, sample, centre, period, reader.word in synonyms)
        for reader, sample in zip(readers, samples_of(readers, _READ, years=period), strict=True)
    )
    ranked = sorted(filter(None, found), key=lambda word: -word.likeness - _SYNONYM * word.is_synonym)
    # *aeroplane* and *airplane* may be counted as one word, and would come twice.
    return first_of_each(ranked, lambda word: word.quotes[0]["quote"])


def _in_period(
    reader: WordReader, sample: Sample, centre: Vectors, period: Period, is_synonym: bool
) -> EarlierWord | None:
    fits = sample.vectors @ centre
    best = np.argsort(-fits, kind="stable")[: max(_LEAST_USES, round(_BEST_SHARE * len(fits)))]
    least = LEAST_LIKENESS - _SYNONYM * is_synonym
    if len(best) < _LEAST_USES or fits[best].mean() < least:
        return None
    quotes = [as_quote(sample.uses[at].as_row(reader.word) | {"fit": float(fits[at])}) for at in best[:_QUOTES]]
    uses = count_uses(reader.search(years=period))
    share = round(float(np.mean(fits >= least - _SYNONYM)), 2)
    return EarlierWord(reader.word, round(float(fits[best].mean()), 2), uses, share, is_synonym, quotes)
