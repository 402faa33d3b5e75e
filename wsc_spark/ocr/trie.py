"""The lexicon as a tree of letters, held in arrays so that many forms can walk it at once."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from wsc_spark.arrays import Ints, bounds_of, changes, spans
from wsc_spark.ocr.dictionary import Dictionary, dictionary

LONGEST = 30  # characters
END, OTHER = 0, 1  # the symbols for the end of a form, and for a character that no word has
_LETTERS = ascii_lowercase + "'"
SYMBOLS = len(_LETTERS) + 2
NOWHERE, ROOT = 0, 1


def characters(forms: Sequence[str]) -> NDArray[np.uint32]:
    """A row of code points for each form, with zeros after its end."""
    return np.array(forms, f"U{LONGEST + 3}").view(np.uint32).reshape(-1, LONGEST + 3)


def symbols(points: NDArray[np.uint32]) -> NDArray[np.uint8]:
    table = np.full(129, OTHER, np.uint8)
    table[[0, *map(ord, _LETTERS)]] = [END, *range(2, SYMBOLS)]
    found: NDArray[np.uint8] = table[np.minimum(points, 128)]
    return found


class Trie:
    """A node is the beginning of some words. A step by END stays at a node that is a whole word."""

    def __init__(self, lexicon: Dictionary) -> None:
        letters = symbols(characters(lexicon.spellings))
        lengths = (letters != END).sum(axis=1)
        nodes, size = np.full(len(letters), ROOT), ROOT + 1
        parents, steps, passing = [], [], [(np.arange(len(letters)), nodes.copy())]
        for depth in range(lengths.max()):
            words = np.flatnonzero(lengths > depth)
            new = changes(nodes[words], letters[words, depth])  # the words are in order
            parents.append(nodes[words[new]])
            steps.append(letters[words[new], depth])
            nodes[words] = size + np.cumsum(new) - 1
            size += int(new.sum())
            passing.append((words, nodes[words]))
        parent, step = np.concatenate([[NOWHERE] * 2, *parents]), np.concatenate([[OTHER] * 2, *steps])
        self._children = np.zeros(size * SYMBOLS, np.int32)
        self._children[parent[2:] * SYMBOLS + step[2:]] = np.arange(2, size)
        self._children[nodes * SYMBOLS + END] = nodes
        self._children[OTHER::SYMBOLS] = NOWHERE
        self.word = np.full(size, -1)
        self.word[nodes] = np.arange(len(nodes))
        self.likeliest = np.full(size, -np.inf, np.float32)  # the log frequency of the commonest word below a node
        for words, at in passing:
            np.maximum.at(self.likeliest, at, np.log(lexicon.frequencies[words]).astype(np.float32))

        middle, following = np.divmod(np.flatnonzero(self._children), SYMBOLS)
        keys = parent[middle] * SYMBOLS + following
        self._bridges = middle[np.argsort(keys, kind="stable")]
        self._bridge_bounds = bounds_of(np.bincount(keys, minlength=len(self._children))).astype(np.int32)

    def child(self, nodes: Ints, symbol: NDArray[np.uint8]) -> Ints:
        children: Ints = self._children[nodes * SYMBOLS + symbol].astype(np.int64)
        return children

    def bridges(self, nodes: Ints, symbol: NDArray[np.uint8]) -> tuple[Ints, Ints]:
        """The children of each node from which `symbol` leads on, as the node's row and the child."""
        keys = nodes * SYMBOLS + symbol
        first = self._bridge_bounds[keys]
        rows, places = spans(first, self._bridge_bounds[keys + 1] - first)
        return rows, self._bridges[places]


@cache
def trie() -> Trie:
    return Trie(dictionary())
