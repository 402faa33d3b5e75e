"""Tagged text with a word on each line, and its lemma and tag in further columns, as COHA and TreeTagger write it."""

import re
from collections import Counter
from collections.abc import Sequence

_SAMPLE_CHARACTERS = 20_000
_MOST = 0.8  # the share of lines that must agree
# The tags of nouns, verbs, articles and prepositions in the Penn, CLAWS, Brown and Universal sets.
COMMON_TAG = re.compile(r"(?i)(?:nn|np|vb|vv|jj)[a-z\d$]{0,2}|at[01]?|dt|in|ii|cc|noun|propn|verb|det|adp|adj")
_NOT_A_WORD = re.compile(r"#[ \w].*|<[^\t]*>")  # a comment, or a mark of structure


def as_prose(text: str) -> str | None:
    """None if the text is not in columns.

    >>> as_prose("Iron\\tiron\\tnn1\\n,\\t,\\ty\\ntin\\ttin\\tnn1")
    'Iron, tin'
    """
    sample = text[:_SAMPLE_CHARACTERS]
    separator = "\t" if "\t" in sample[:2000] else " "
    rows = [line.rstrip().split(separator) for line in sample.split("\n", 300)[:300] if _is_token(line)]
    if len(rows) < 3:
        return None
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or agreeing < _MOST * len(rows):
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    word_column = next((index for index, cells in enumerate(columns) if not _are_numbers(cells)), width)
    if not any(map(_are_tags, columns[word_column + 1 :])):
        return None
    cells = (line.split(separator) for line in text.split("\n") if _is_token(line))
    # CoNLL-U gives "don't" once for words 3-4, and then each of them.
    words = (row[word_column] for row in cells if len(row) > word_column and not re.fullmatch(r"\d+-\d+", row[0]))
    return joined_tokens(" ".join(words))


def joined_tokens(text: str) -> str:
    """Take out the spaces that a tokeniser has put around punctuation."""
    return re.sub(r" (?=[,.;:!?)\]](?:\s|$)|n['’]t\b|['’](?:s|d|m|ll|re|ve)\b)|(?<=[(\[]) ", "", text)


def _is_token(line: str) -> bool:
    return bool(line.strip()) and not _NOT_A_WORD.fullmatch(line.strip())


def _are_numbers(cells: Sequence[str]) -> bool:
    return sum(cell.isdigit() for cell in cells) >= _MOST * len(cells)


def _are_tags(cells: Sequence[str]) -> bool:
    """In prose, *in* and *at* are words, so it takes some other tag to tell."""
    tags = [cell for cell in cells if COMMON_TAG.fullmatch(cell) and cell.lower() not in ("in", "at")]
    return len(tags) >= len(cells) / 5
