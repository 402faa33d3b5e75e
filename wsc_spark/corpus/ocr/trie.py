"""The lexicon as a tree of letters, held in arrays so that many forms can walk it at once."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.arrays import Ints, bounds_of, changes, spans
from wsc_spark.language import Dictionary, dictionary

LONGEST = 30  # characters
WIDEST = 3  # letters in a confusion
ROW = LONGEST + WIDEST  # so that a confusion can be sought at any letter
END, OTHER = 0, 1  # the symbols for the end of a form, and for a character that no word has
_LETTERS = ascii_lowercase + "'"
SYMBOLS = len(_LETTERS) + 2
NOWHERE, ROOT = 0, 1


def characters(forms: Sequence[str]) -> NDArray[np.uint32]:
    """(forms, ROW): a row of code points for each form, with zeros after its end.

    >>> characters(["ab", "c"])[:, :3].tolist()
    [[97, 98, 0], [99, 0, 0]]
    """
    return np.array(forms, f"U{ROW}").view(np.uint32).reshape(-1, ROW)


def symbols(points: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Code points as the trie's symbols, in the same shape.

    >>> symbols(characters(["abé"]))[0, :4].tolist() == [2, 3, OTHER, END]
    True
    """
    table = np.full(129, OTHER, np.uint8)
    table[[0, *map(ord, _LETTERS)]] = [END, *range(2, SYMBOLS)]
    found: NDArray[np.uint8] = table[np.minimum(points, 128)]
    return found


class Trie:
    """A node is the beginning of some words. A step by END stays at a node that is a whole word.

    >>> tree, node = trie(), np.array([ROOT])
    >>> for symbol in symbols(characters(["tin"]))[0, :3]:
    ...     node = tree.child(node, symbol)
    >>> dictionary().spellings[tree.word[node[0]]]
    'tin'
    """

    def __init__(self, lexicon: Dictionary) -> None:
        letters = symbols(characters(lexicon.spellings))  # (words, ROW)
        lengths = (letters != END).sum(axis=1)

        # All words go down the tree together, a letter at a time. They are in order, so equal beginnings are adjacent.
        nodes, size = np.full(len(letters), ROOT), ROOT + 1
        parents, steps, visits = [], [], [(np.arange(len(letters)), nodes.copy())]
        for depth in range(lengths.max()):
            words = np.flatnonzero(lengths > depth)
            needs_node = changes(nodes[words], letters[words, depth])
            parents.append(nodes[words[needs_node]])
            steps.append(letters[words[needs_node], depth])
            nodes[words] = size + np.cumsum(needs_node) - 1
            size += int(needs_node.sum())
            visits.append((words, nodes[words]))
        parent = np.concatenate([[NOWHERE, NOWHERE], *parents])  # (nodes,); NOWHERE and ROOT have none
        step = np.concatenate([[OTHER, OTHER], *steps])  # (nodes,): the symbol that leads there from the parent

        self._children = np.zeros(size * SYMBOLS, np.int32)  # (nodes, SYMBOLS), flat
        self._children[parent[2:] * SYMBOLS + step[2:]] = np.arange(2, size)
        self._children[nodes * SYMBOLS + END] = nodes
        self._children[OTHER::SYMBOLS] = NOWHERE
        self.word = np.full(size, -1)  # (nodes,): the number of the word that ends there, or -1
        self.word[nodes] = np.arange(len(nodes))
        self.likeliest = np.full(size, -np.inf, np.float32)  # the log frequency of the commonest word below a node
        for words, visited in visits:
            np.maximum.at(self.likeliest, visited, np.log(lexicon.frequencies[words]).astype(np.float32))

        # A bridge is a node, filed under its parent and under each symbol that leads on from it.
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
