"""Name each sense: by the kind that Hearst's patterns most often call it, or else by its commonest terms."""

from collections import Counter
from typing import Any

from wsc_spark.events.word_record import Group, WordRecord

_MIN_VOTES, _MIN_SHARE = 2, 0.01  # that a hypernym needs, of its sense's votes
_VAGUE_SENSES, _VAGUE_SHARE = 40, 0.01  # *issue* and *thing* are said of more senses than this, and name none


class Naming:
    def __init__(self) -> None:
        self._senses: list[tuple[dict[str, Any], list[str]]] = []
        self._spread: Counter[str] = Counter()

    def add(self, record: WordRecord) -> None:
        for sense, unit in record.units.items():
            votes = record.votes(Group(sense)).sum()
            kinds = record.companions(Group(sense), 0, 9999, "hypernym_votes")
            self._spread.update(kinds.keys())
            row = {"word": record.word, "sense": sense, "name": ", ".join(unit["representative"][:3])}
            usual = [kind for kind in sorted(kinds) if kinds[kind] >= max(_MIN_VOTES, _MIN_SHARE * votes)]
            share = round(float(votes / record.totals.sum()), 4)
            self._senses.append((row | {"share": share}, sorted(usual, key=kinds.__getitem__, reverse=True)))

    def rows(self) -> list[dict[str, Any]]:
        """The `senses` table."""
        vague = max(_VAGUE_SENSES, _VAGUE_SHARE * len(self._senses))
        rows = []
        for row, kinds in self._senses:
            kind = next((kind for kind in kinds if self._spread[kind] <= vague), None)
            rows.append(row | {"hypernym": kind, "name": kind or row["name"]})
        return rows
