"""What misread forms may have been: lexicon words that differ by letters which look alike in print."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wsc_spark.common.arrays import Ints, Reals, best_of_runs, bounds_of, spans
from wsc_spark.corpus.ocr.trie import END, LONGEST, NOWHERE, ROOT, ROW, WIDEST, characters, symbols, trie
from wsc_spark.language import ANY_LETTER, LONG_S, SMUDGE, SMUDGES, confusions

_AT_ONCE = 2_000  # forms; their search then fits the processor's cache
_BASE_BUDGET, _BUDGET_PER_LETTER = 4.0, 1.6  # the most that a form's mistakes may cost: a short word is near too many
_BITS = 21  # of a code point; a confusion's letters are packed into one integer


class Candidates(NamedTuple):
    form: Ints  # in order
    word: Ints
    cost: Reals


class _States(NamedTuple):
    """Searches under way, as (states,) arrays: how far each has read its form, where that led, and at what cost."""

    place: Ints  # of the next character, in the rows of all the forms
    node: Ints
    cost: Reals

    def where(self, kept: Ints) -> "_States":
        return _States(self.place[kept], self.node[kept], self.cost[kept])


def candidates(
    forms: Sequence[str], budget: float, floors: Reals | None = None, any_letter: bool = False
) -> Candidates:
    """The words within `budget` of each form, and with a log frequency less cost above its floor.

    >>> from wsc_spark.language import dictionary
    >>> found = candidates(["houfe"], budget=5.0)
    >>> "house" in [dictionary().spellings[word] for word in found.word]
    True
    """
    floors = np.full(len(forms), -np.inf) if floors is None else floors
    found = [Candidates(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
    for first in range(0, len(forms), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        form, word, cost = _Search(forms[some], budget, floors[some], any_letter).run()
        found.append(Candidates(form + first, word, cost))
    return Candidates(*map(np.concatenate, zip(*found, strict=True)))


class _Search:
    """Walks the trie for all forms side by side, one mistake further in each round."""

    def __init__(self, forms: Sequence[str], budget: float, floors: Reals, any_letter: bool) -> None:
        self._trie, self._table, self._any_letter = trie(), _table(), any_letter
        points = characters(forms)
        lengths = (points > 0).sum(axis=1)
        # The forms' rows are laid end to end. These arrays are (forms * ROW,), and a state's `place` indexes them.
        points = points.ravel()
        self._budget = np.repeat(np.minimum(budget, _BASE_BUDGET + _BUDGET_PER_LETTER * lengths), ROW)
        self._floor = np.repeat(floors, ROW)
        self._symbol = symbols(points)
        self._any_cost = np.where(np.isin(points, list(map(ord, SMUDGES))), SMUDGE, ANY_LETTER)
        self._list_confusions(points.astype(np.int64))

    def run(self) -> Candidates:
        starts = np.arange(0, len(self._symbol), ROW)
        states, ends = _States(starts, np.full(len(starts), ROOT), np.zeros(len(starts))), []
        for mistakes in range(LONGEST):
            passed = self._follow_right_letters(states)
            whole = (self._symbol[passed.place] == END) & (self._trie.word[passed.node] >= 0) & bool(mistakes)
            ends.append(passed.where(np.flatnonzero(whole)))
            states = _concatenate([self._try_confusions(passed), *self._try_any_letter(passed)])
            if not len(states.place):
                break

        # Several series of mistakes may lead from one form to one word. The cheapest counts.
        place, node, cost = _concatenate(ends)
        keys = place * len(self._trie.word) + node
        order = np.argsort(keys)
        cheapest = order[best_of_runs(keys[order], -cost[order])]
        return Candidates(place[cheapest] // ROW, self._trie.word[node[cheapest]], cost[cheapest])

    def _follow_right_letters(self, states: _States) -> _States:
        """The states, and all that they reach by letters that are right."""
        passed = []
        while True:
            hopeful = self._trie.likeliest[states.node] - states.cost > self._floor[states.place]
            passed.append(states := states.where(np.flatnonzero(hopeful)))
            if not len(states.place):
                return _concatenate(passed)
            symbol = self._symbol[states.place]
            states = _States(states.place + 1, self._trie.child(states.node, symbol) * (symbol != END), states.cost)

    def _try_confusions(self, states: _States) -> _States:
        """The states after one more confusion, for each that starts at a state's place and is within its budget."""
        left = self._budget[states.place] - states.cost
        affordable = self._affordable[states.place, np.searchsorted(self._table.levels, left, "right")]
        rows, listed = spans(self._first[states.place], affordable)
        kinds = self._kinds[listed]
        nodes = self._trie.child(states.node[rows], self._table.meant[kinds, 0])
        alive = np.flatnonzero(nodes)
        rows, kinds, nodes = rows[alive], kinds[alive], nodes[alive]
        for letter in range(1, WIDEST):
            longer = np.flatnonzero(self._table.meant[kinds, letter])
            nodes[longer] = self._trie.child(nodes[longer], self._table.meant[kinds[longer], letter])
        return _States(
            states.place[rows] + self._table.width[kinds], nodes, states.cost[rows] + self._table.cost[kinds]
        )

    def _try_any_letter(self, states: _States) -> Iterator[_States]:
        """One letter of any kind missing, wrong or added. The next must be right, or the search would never end."""
        if self._any_letter:
            states = _States(states.place, states.node, states.cost + self._any_cost[states.place])
            states = states.where(np.flatnonzero(states.cost <= self._budget[states.place]))
            inside = states.where(np.flatnonzero(self._symbol[states.place] != END))
            past = _States(inside.place + 1, inside.node, inside.cost)
            for place, node, cost in (states, past):
                rows, children = self._trie.bridges(node, self._symbol[place])
                yield _States(place[rows], children, cost[rows])
            yield past.where(np.flatnonzero(self._trie.child(past.node, self._symbol[past.place]) != NOWHERE))

    def _list_confusions(self, points: Ints) -> None:
        """For each place, the confusions that could start there, the cheapest first.

        `_kinds` holds them, place after place, and `_first` is where each place's begin. `_affordable` is
        (places, cost levels + 1): how many of a place's cost no more than each level.
        """
        table, places = self._table, np.flatnonzero(points)
        found, key = [], np.zeros(len(places), np.int64)
        for letter in range(WIDEST):
            key = (key << _BITS) + points[places + letter]
            first = np.searchsorted(table.seen, key)
            rows, kinds = spans(first, np.searchsorted(table.seen, key, "right") - first)
            found.append((places[rows], kinds))
        at, kinds = map(np.concatenate, zip(*found, strict=True))
        possible = (kinds != table.long_s) | (points[at + 1] > 0)  # printers never ended a word with a long s
        at, kinds = at[possible], kinds[possible]
        keys = at * (len(table.levels) + 1) + np.searchsorted(table.levels, table.cost, "right")[kinds]
        self._kinds = kinds[np.argsort(keys, kind="stable")]
        self._affordable = np.bincount(keys, minlength=len(points) * (len(table.levels) + 1)).reshape(len(points), -1)
        np.cumsum(self._affordable, axis=1, out=self._affordable)
        self._first = bounds_of(self._affordable[:, -1])


class _Table:
    """The confusions as arrays, in the order of what is seen."""

    def __init__(self) -> None:
        rows = sorted(confusions(), key=lambda row: _key(row[0]))
        self.seen = np.array([_key(seen) for seen, _, _ in rows])
        self.width = np.array([len(seen) for seen, _, _ in rows])
        self.meant = symbols(characters([meant for _, meant, _ in rows]))[:, :WIDEST].copy()
        self.cost = np.array([cost for _, _, cost in rows])
        self.levels = np.unique(self.cost)
        self.long_s = [row[:2] for row in rows].index(LONG_S)


@cache
def _table() -> _Table:
    return _Table()


def _key(letters: str) -> int:
    return sum(ord(letter) << _BITS * place for place, letter in enumerate(reversed(letters)))


def _concatenate(states: Sequence[_States]) -> _States:
    return _States(*map(np.concatenate, zip(*states, strict=True)))
