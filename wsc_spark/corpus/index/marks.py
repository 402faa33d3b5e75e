"""What the index keeps of a token besides its term and place, in one byte: its doubts, and what its capital says."""

from typing import Any

import numpy as np

NAME, HALF, GARBLED = 1, 2, 4  # bits
LOWER_CASE, CAPITAL, ANY_CAPITAL = range(3)  # the last says nothing: it opens a sentence, or all nouns have one
CASE_SHIFT = 3
KINDS_OF_MATCH = ("uses", "names", "halves", "garbled")
USE = KINDS_OF_MATCH.index("uses")
_DOUBTS = NAME | HALF | GARBLED
_KINDS = np.array(
    [1 if bits & NAME else 2 if bits & HALF else 3 if bits else 0 for bits in range(_DOUBTS + 1)], np.int8
)


# Each of these takes single marks, or arrays of them.
def marks_of_phrase(first: Any, last: Any, is_one_token: Any) -> Any:
    """Those of its first token. But it is a name only if its last is too, and it is no half: it may hold a hyphen."""
    return first & (~(NAME | HALF) | (last & NAME) | HALF * is_one_token)


def kind_of(marks: Any) -> Any:
    """A place in KINDS_OF_MATCH. A match is a use, or is left out for the first of three reasons.

    >>> [KINDS_OF_MATCH[kind_of(marks)] for marks in (CAPITAL << CASE_SHIFT, HALF | GARBLED, GARBLED)]
    ['uses', 'halves', 'garbled']
    """
    return _KINDS[marks & _DOUBTS]


def case_of(marks: Any) -> Any:
    return marks >> CASE_SHIFT
