"""Walk several tables together, a word at a time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

Row = dict[str, Any]


def by_word(tables: Mapping[str, Iterable[Row]]) -> Iterator[tuple[str, dict[str, list[Row]]]]:
    """Each word of the first table, with its rows in all of them. Every table is sorted by `word`."""
    (lead, leading), *others = ((name, groupby(rows, itemgetter("word"))) for name, rows in tables.items())
    ahead = {name: next(groups, None) for name, groups in others}
    for word, rows in leading:
        found = {lead: list(rows)}
        for name, groups in others:
            while (group := ahead[name]) and group[0] < word:
                ahead[name] = next(groups, None)
            found[name] = list(group[1]) if group and group[0] == word else []
        yield word, found
