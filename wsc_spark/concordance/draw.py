"""A fair sample of a query's matches: round the years, and one use of each document before a second."""

from collections.abc import Iterator, Sequence
from itertools import islice
from zlib import crc32

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import Ints, places_in_runs, scramble
from wsc_spark.common.threads import in_threads
from wsc_spark.concordance.lines import Line, lines_of
from wsc_spark.concordance.search import Hits, Search
from wsc_spark.concordance.sections import Section, sections_of
from wsc_spark.engine.workspace.reader import Workspace

_DRAWN = pa.schema(dict.fromkeys(("year", "section", "first", "last", "turn"), pa.int64()) | {"chance": pa.uint64()})
_HELD = 20  # times the sample, before what can no longer be drawn is let go


def draw_together(searches: Sequence[Search], size: int) -> list[list[Line]]:
    """A sample for each of some searches of the same years. Each section is read once for them all."""
    places = _places_of_each(searches, size, seed=0)
    lines = iter(lines_at(searches[0].workspace, pa.concat_tables(places)))
    return [list(islice(lines, len(own))) for own in places]


def draw_places(search: Search, size: int, seed: int = 0) -> pa.Table:
    """In the order of drawing. It is the same every time, and a new year leaves the others' order as it was."""
    return _places_of_each([search], size, seed)[0]


def lines_at(workspace: Workspace, places: pa.Table) -> list[Line]:
    """In the order of `places`, which has each one's `year` and `section`, and its `first` and `last` position."""
    years, numbers, first, last = (places[name].to_numpy() for name in ("year", "section", "first", "last"))
    order = np.lexsort((first, numbers, years))

    def by_section() -> Iterator[Hits]:
        for section in sections_of(workspace, np.unique(years).tolist()):
            if len(rows := order[(years[order] == section.year) & (numbers[order] == section.number)]):
                yield Hits.at(section, first[rows], last[rows])

    lines = [line for some in in_threads(lambda hits: list(lines_of(hits)), by_section()) for line in some]
    return [lines[place] for place in np.argsort(order)]


def _places_of_each(searches: Sequence[Search], size: int, seed: int) -> list[pa.Table]:
    seeds = [np.array(crc32(search.query.phrase.encode()) + seed) for search in searches]

    def drawn_from(section: Section) -> dict[int, pa.Table]:
        found = enumerate(search.hits_in(section) for search in searches)
        return {number: _first_drawn(hits, size, seeds[number]) for number, hits in found if len(hits)}

    held = [_DRAWN.empty_table() for _ in searches]
    for by_search in in_threads(drawn_from, sections_of(searches[0].workspace, searches[0].years)):
        for number, drawn in by_search.items():
            held[number] = pa.concat_tables([held[number], drawn])
            if len(held[number]) > _HELD * size:
                held[number] = _round_the_years(held[number], size, seeds[number])
    return [_round_the_years(drawn, size, own_seed) for drawn, own_seed in zip(held, seeds, strict=True)]


def _first_drawn(hits: Hits, size: int, seed: Ints) -> pa.Table:
    """`turn` is a match's place among its document's, in a random order, and `chance` is its document's sort key."""
    section, (first, last) = hits.section, hits.matches[:2]
    documents = section.document_numbers[hits.rows]
    in_documents = np.lexsort((scramble(documents, first - section.openings[hits.rows], seed), hits.rows))
    turns = np.empty(len(hits), np.int64)
    turns[in_documents] = places_in_runs(hits.rows[in_documents])
    chances = scramble(documents, seed)
    where = {"year": np.full(len(hits), section.year), "section": np.full(len(hits), section.number)}
    drawn = pa.table(where | {"first": first, "last": last, "turn": turns, "chance": chances}, _DRAWN)
    return drawn.take(np.lexsort((chances, turns))[:size])


def _round_the_years(drawn: pa.Table, size: int, seed: Ints) -> pa.Table:
    years, turns, chances = (drawn[name].to_numpy() for name in ("year", "turn", "chance"))
    in_years = np.lexsort((chances, turns, years))
    rounds = places_in_runs(years[in_years])
    return drawn.take(in_years[np.lexsort((scramble(years[in_years], rounds, seed), rounds))][:size])
