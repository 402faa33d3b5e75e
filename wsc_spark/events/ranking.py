"""An event's strength: how large, how complete and how sure its step is, and how likely to be one of sense."""

import math
from collections.abc import Mapping

import numpy as np

from wsc_spark.events.sense_changes import Event

_SURE_DIGITS = 6  # a q-value below one in a million adds no more to an event's rank
_FAR = 0.3  # nor does a greater distance between senses, or a greater shift among glosses
_SILENCE = 0.6  # of a gain's strength, for a fall: an archive can drop a subject while the language keeps its sense
_AT_BREAK = 0.7  # for an event that may be the archive's doing
_UNCONFIRMED = 0.2  # the least that the shift among a word's glosses counts for: a sense may be in no dictionary
_SET_PHRASE = 0.7  # is lost if all uses are in one phrase: *climate change* is a new term, and no new sense of *change*
_KNOWN = 0.5  # uses that fit no gloss so well are often misread words
_CONVERTED = 0.5  # a noun's new verb, or the like, often means the same. It counts in full only from this distance.
_DOUBTFUL = 0.5  # the least that either of those two counts for
_GARBLED = 2  # a match in garbled text weighs as much as so many names


def clean_share(counts: Mapping[str, int]) -> float:
    """Where much of a word was left out, some more of the same slipped through: advertisements, names or Latin."""
    return counts["uses"] / (counts["uses"] + counts["names"] + counts["halves"] + _GARBLED * counts["garbled"])


def strength_of(event: Event) -> float:
    sureness = min(1.0, -math.log10(max(event["q_value"], 1e-300)) / _SURE_DIGITS)
    purity = abs(event["effect"]) / max(event["share_before"], event["share_after"], 1e-9)
    strength = math.sqrt(abs(event["effect"]) * sureness) * purity**2
    strength *= _AT_BREAK if event["at_break"] else 1
    if event["type"] != "new_word":
        strength *= min(1.0, event["distance"] / _FAR) ** 0.5
        strength *= np.clip(event["gloss_shift"] / _FAR, _UNCONFIRMED, 1) ** 0.5
        strength *= np.clip(event["gloss_fit"] / _KNOWN, _DOUBTFUL, 1)
        strength *= np.clip(event["distance"] / _CONVERTED, _DOUBTFUL, 1) if event["is_conversion"] else 1
        strength *= event["clean"]
        strength *= 1 if event["effect"] > 0 else _SILENCE
        strength *= 1 - _SET_PHRASE * event["in_one_phrase"] ** 2
    return round(float(strength), 4)
