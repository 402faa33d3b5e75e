"""The pool stage: which terms keep a word company, whatever the year. Counts of any whole documents add up."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Ints, changes, distinct, places_in_runs
from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.pooled.company import Listed
from wsc_spark.settings import PoolSettings

COLUMNS = ["year", "terms", "doc_key", "hypernym"]
LISTED = pa.schema({"word": pa.string(), "documents": pa.int64()})
# A pair is its two words' numbers among the frequent words, in one.
PAIRS = pa.schema({"pair": pa.int64(), "documents": pa.int64(), "first": pa.int32(), "last": pa.int32()})


def documents_by_word(evidence: pa.Table) -> pa.Table:
    listed = Listed.of(evidence)
    size = max(len(listed.terms.forms), 1)
    once = distinct((listed.documents[listed.lists] * size + listed.terms.ids)[listed.is_term])
    return pa.table([listed.terms.forms, np.bincount(once % size, minlength=len(listed.terms.forms))], LISTED)


def frequent(counted: pa.Table, settings: PoolSettings) -> pa.Table:
    sums = sum_by(counted, ["word"], "documents")
    return sort_rows(sums.filter(pc.greater_equal(sums["documents"], settings.min_documents)), "word")


def pairs(evidence: pa.Table, words: pa.Array) -> pa.Table:
    """In how many documents a word and a term share a list, and the first and last year."""
    listed = Listed.of(evidence)
    numbers = listed.numbers(words)
    places = np.flatnonzero(listed.is_term & (numbers >= 0))
    rows, others = listed.company(places)
    places, others = places[rows[numbers[others] >= 0]], others[numbers[others] >= 0]
    pair = numbers[places] * len(words) + numbers[others]
    order = np.argsort(pair, kind="stable")
    pair, lists = pair[order], listed.lists[places[order]]
    years = evidence["year"].to_numpy()[lists]
    return _sum_by_pair(pair, changes(pair, listed.documents[lists]).astype(np.int64), years, years)


def neighbours(counted: pa.Table, words: pa.Table, settings: PoolSettings) -> pa.Table:
    """`counted` has all the `pairs` of its words."""
    in_order = sort_rows(counted, "pair")
    sums = _sum_by_pair(*(column.to_numpy() for column in in_order))
    pair, documents, first, last = (column.to_numpy() for column in sums)
    word, term = np.divmod(pair, max(len(words), 1))
    commonest = np.lexsort((-documents, word))
    kept = np.sort(commonest[places_in_runs(word[commonest]) < settings.max_neighbours])
    names = (words["word"].take(numbers[kept]) for numbers in (word, term))
    totals = words["documents"].take(word[kept])
    return pa.table([*names, documents[kept], first[kept], last[kept], totals], SCHEMAS["neighbours"])


def _sum_by_pair(pair: Ints, documents: Ints, first: Ints, last: Ints) -> pa.Table:
    at = np.flatnonzero(changes(pair))
    columns = np.add.reduceat(documents, at), np.minimum.reduceat(first, at), np.maximum.reduceat(last, at)
    return pa.table([pair[at], *columns], PAIRS)
