"""Name each sense: by the kind that Hearst's patterns most often call it, or else by its commonest terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from wsc_spark.events.archive import LAST_YEAR
from wsc_spark.events.word_record import Group, WordRecord

_MIN_VOTES, _MIN_SHARE = 2, 0.01  # that a hypernym needs, of its sense's votes
_VAGUE_SENSES, _VAGUE_SHARE = 40, 0.01  # *issue* and *thing* are said of more senses than this, and name none


class NameChoices(NamedTuple):
    row: dict[str, Any]
    kinds: list[str]  # all that it is ever called
    usual: list[str]  # the commonest first


def name_choices(record: WordRecord) -> Iterator[NameChoices]:
    for sense, unit in record.units.items():
        votes = record.votes(Group(sense)).sum()
        kinds = record.companions(Group(sense), 0, LAST_YEAR, "hypernym_votes")
        row = {"word": record.word, "sense": sense, "name": ", ".join(unit["representative"][:3])}
        usual = [kind for kind in sorted(kinds) if kinds[kind] >= max(_MIN_VOTES, _MIN_SHARE * votes)]
        share = round(float(votes / record.totals.sum()), 4)
        yield NameChoices(row | {"share": share}, list(kinds), sorted(usual, key=kinds.__getitem__, reverse=True))


def name_senses(senses: Sequence[NameChoices]) -> list[dict[str, Any]]:
    """The `senses` table."""
    spread = Counter(kind for sense in senses for kind in sense.kinds)
    vague = max(_VAGUE_SENSES, _VAGUE_SHARE * len(senses))
    rows = []
    for row, _, usual in senses:
        kind = next((kind for kind in usual if spread[kind] <= vague), None)
        rows.append(row | {"hypernym": kind, "name": kind or row["name"]})
    return rows
