"""Give any use of a word to one of its senses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wsc_spark.concordance.lines import Line
from wsc_spark.language.encoder import Vectors
from wsc_spark.senses.uses.fetch import as_uses
from wsc_spark.senses.uses.induce import LEAST_FIT
from wsc_spark.senses.uses.on_demand import WordReader
from wsc_spark.senses.uses.reader import unpacked
from wsc_spark.senses.uses.sample import Use

_AT_ONCE = 500  # lines


class Sorted(NamedTuple):
    sense: str | None  # its id
    left_out: str | None  # why it is no use of the word at all
    fit: float | None = None


class Sorter:
    """A use that was read keeps the sense that a run or a person gave it. Any other goes to the nearest."""

    def __init__(self, reader: WordReader) -> None:
        self._reader = reader
        self.senses = list(reader.workspace.rows("senses", reader.word))
        self._centres = unpacked(row["centre"] for row in self.senses)
        self._known = {
            (row["doc_key"], row["start"]): Sorted(row["sense"], row["left_out"], row["fit"])
            for row in reader.workspace.rows("uses", reader.word)
            if row["left_out"] in (None, "rejected")
        }

    def sort_lines(self, lines: Iterable[Line]) -> Iterator[tuple[Line, Sorted]]:
        remaining = iter(lines)
        while batch := list(islice(remaining, _AT_ONCE)):
            yield from zip(batch, self.sort(list(as_uses(batch))), strict=True)

    def sort(self, uses: Sequence[Use]) -> list[Sorted]:
        reader, sampler = self._reader, self._reader.sampler
        found = {use: self._known.get((use.doc_key, use.start)) for use in uses}
        if unread := [use for use in uses if not found[use] and use.kind == "uses"]:
            vectors, roles, _ = sampler.encode(reader.word, unread)
            for use, vector, chances in zip(unread, vectors, roles, strict=True):
                reason = sampler.reason(use, chances, reader.spellings)
                found[use] = Sorted(None, reason) if reason else self._nearest(vector)
        return [found[use] or Sorted(None, use.kind) for use in uses]

    def _nearest(self, vector: Vectors) -> Sorted:
        fits = self._centres @ vector
        fit = round(float(fits.max(initial=0)), 4)
        return Sorted(self.senses[fits.argmax()]["sense"] if fit >= LEAST_FIT else None, None, fit)
