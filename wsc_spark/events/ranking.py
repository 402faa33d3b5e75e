"""An event's strength: how large, how complete and how sure its step is, and how likely to be one of sense."""

import math
from collections.abc import Mapping

from wsc_spark.events.sense_changes import Event

_SURE_DIGITS = 6  # a q-value below one in a million adds no more to an event's rank
_SILENCE = 0.35  # of a gain's strength, for a fall: an archive can drop a subject while the language keeps its sense
_AT_BREAK = 0.7  # for an event that may be the archive's doing
_GARBLED = 2  # a match in garbled text weighs as much as so many names


def clean_share(counts: Mapping[str, int]) -> float:
    """Where much of a word was left out, some more of the same slipped through: advertisements, names or Latin."""
    return counts["uses"] / (counts["uses"] + counts["names"] + counts["halves"] + _GARBLED * counts["garbled"])


def strength_of(event: Event) -> float:
    sureness = min(1.0, -math.log10(max(event["q_value"], 1e-300)) / _SURE_DIGITS)
    purity = abs(event["effect"]) / max(event["share_before"], event["share_after"], 1e-9)
    strength = math.sqrt(sureness) * purity**2 * (_AT_BREAK if event.get("at_break") else 1)
    if event["type"] == "new_word":
        strength *= abs(event["effect"]) ** 0.5
    else:
        strength *= abs(event["effect"]) ** 0.25 * event["sense_chance"] ** 1.5 * event["clean"]
        strength *= 1 if event["effect"] > 0 else _SILENCE
    return round(float(strength), 4)
