"""Go to the documents for the words around each match."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from wsc_spark.common.grouping import Row
from wsc_spark.common.words import TOKEN
from wsc_spark.concordance.search import Hits, Search
from wsc_spark.corpus.index.marks import marks_of_phrase
from wsc_spark.corpus.passage import Passage, passage_at
from wsc_spark.corpus.shelf import DETAILS, documents_at


class Line(NamedTuple):
    document: Row  # its DETAILS
    start: int  # code points in its text
    end: int
    passage: Passage
    marks: int


def lines_of(hits: Hits) -> Iterator[Line]:
    section, (rows, counts) = hits.section, np.unique(hits.rows, return_counts=True)
    documents = documents_at(section.root, section.documents, rows, [*DETAILS, "text"])
    openings = section.openings[hits.rows]
    in_documents = zip((hits.matches.first - openings).tolist(), (hits.matches.last - openings).tolist(), strict=True)
    for document, (starts, marks), count in zip(documents, section.tokens_of(rows), counts.tolist(), strict=True):
        text = document.pop("text")
        for first, last in islice(in_documents, count):
            start, last_token = starts.item(first), TOKEN.match(text, starts.item(last))
            assert last_token, "the index answers to the documents"
            passage = passage_at(text, start, last_token.end())
            yield Line(
                document, start, last_token.end(), passage, marks_of_phrase(marks[first], marks[last], first == last)
            )


def all_lines(search: Search) -> Iterator[Line]:
    """By date. No more is read than is taken."""
    return (line for hits in search for line in lines_of(hits))
