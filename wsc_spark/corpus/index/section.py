"""Index a section. Its tokens are numbered from 0, with a gap after each document."""

from collections import defaultdict
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import bounds_of
from wsc_spark.common.memo import Memo
from wsc_spark.common.tokens import Forms
from wsc_spark.corpus.index.stage import GAP
from wsc_spark.corpus.index.text import Text
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import Lexicon, lemmas_of

COLUMNS = ["key", "text"]


class Indexed(NamedTuple):
    terms: pa.Table  # rows of `term_positions`
    tokens: pa.Table  # and of `document_tokens`


def index_section(documents: pa.Table | pa.RecordBatch, lexicon: Lexicon) -> Indexed:
    """
    >>> from wsc_spark.language import load_lexicon
    >>> terms, tokens = index_section(pa.table({"key": ["a", "b"], "text": ["Mice eat", "mice"]}), load_lexicon())
    >>> [(row["term"], row["positions"], row["forms"]) for row in terms.to_pylist()]
    [('eat', [1], []), ('mice', [0, 66], []), ('mouse', [], ['mice'])]
    >>> tokens.select(["position", "starts"]).to_pylist()
    [{'position': 0, 'starts': [0, 5]}, {'position': 66, 'starts': [0]}]
    """
    text = Text(pa.table(documents)["text"].combine_chunks(), lexicon)
    positions = np.arange(len(text.tokens)) + GAP * text.tokens.texts
    openings = text.bounds + GAP * np.arange(len(documents) + 1)
    marks = np.zeros(openings[-1], np.int8)  # with the gaps, so that all documents' together are by position
    marks[positions] = text.marks
    marks_buffers = [None, pa.py_buffer(openings.astype(np.int32)), pa.py_buffer(marks)]
    tokens = {
        "document": list(map(document_number, documents["key"].to_pylist())),
        "position": openings[:-1],
        "starts": pa.ListArray.from_arrays(text.bounds, text.starts.astype(np.int32)),
        "marks": pa.Array.from_buffers(pa.binary(), len(documents), marks_buffers),
    }
    return Indexed(_terms(text.terms, positions, lexicon), pa.table(tokens, SCHEMAS["document_tokens"]))


def document_number(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=7).digest())


def _terms(seen: Forms, positions: np.ndarray, lexicon: Lexicon) -> pa.Table:
    lemmas, forms = (
        dict(zip(seen.forms, map(_inflected(lexicon).__getitem__, seen.forms), strict=True)),
        defaultdict(list),
    )
    for term in sorted(filter(lemmas.__getitem__, lemmas)):
        for lemma in lemmas[term]:
            forms[lemma].append(term)
    # A lemma has a row even where only its inflections occur.
    terms = Forms([*seen.forms, *(lemma for lemma in forms if lemma not in lemmas)], seen.ids).in_order()
    by_term = np.sort(terms.ids << 32 | positions).astype(np.int32)  # the cast drops the term
    counts = np.bincount(terms.ids, minlength=len(terms.forms))
    columns = {
        "term": terms.forms,
        "count": counts,
        "lemmas": [lemmas.get(term, ()) for term in terms.forms],
        "forms": [forms.get(term, ()) for term in terms.forms],
        "positions": pa.ListArray.from_arrays(bounds_of(counts), by_term),
    }
    return pa.table(columns, SCHEMAS["term_positions"])


@cache
def _inflected(lexicon: Lexicon) -> Memo[tuple[str, ...]]:
    """The other words that a term is an inflection of."""
    return Memo(lambda term: tuple(word for word in lemmas_of(term, lexicon) if word not in (term, "")))
