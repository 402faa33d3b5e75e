"""A word's company in a list: the other terms, and the list's hypernym."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Flags, Ints, bounds_of, changes, spans
from wsc_spark.common.tokens import Forms


@dataclass(frozen=True)
class Listed:
    """Each term of each list of some evidence, in order. A hypernym that is no term of its list comes last in it."""

    terms: Forms
    lists: Ints
    is_term: Flags
    is_hypernym: Flags
    documents: Ints  # a number for each list's document, rising

    @staticmethod
    def of(evidence: pa.Table) -> "Listed":
        terms, hypernyms = evidence["terms"].combine_chunks(), evidence["hypernym"].combine_chunks()
        forms = Forms.of(pa.concat_arrays([terms.flatten(), hypernyms.drop_null()]))
        lists, named = pc.list_parent_indices(terms).to_numpy(), np.flatnonzero(hypernyms.is_valid().to_numpy(False))
        ids, hypernym = forms.ids[: len(lists)], np.full(len(terms), -1)
        hypernym[named] = forms.ids[len(lists) :]
        named = np.setdiff1d(named, lists[ids == hypernym[lists]], assume_unique=True)
        places = np.searchsorted(lists, named, "right")
        ids, is_term = np.insert(ids, places, hypernym[named]), np.insert(np.ones(len(lists), bool), places, False)
        lists = np.insert(lists, places, named)
        documents = np.cumsum(changes(Forms.of(evidence["doc_key"]).ids), dtype=np.int64)
        return Listed(Forms(forms.forms, ids), lists, is_term, ids == hypernym[lists], documents)

    def company(self, places: Ints) -> tuple[Ints, Ints]:
        """For the words at `places`, each companion: the word's row in `places`, and the companion's place."""
        bounds = bounds_of(np.bincount(self.lists))
        rows, others = spans(bounds[self.lists[places]], np.diff(bounds)[self.lists[places]])
        apart = others != places[rows]
        return rows[apart], others[apart]

    def numbers(self, words: pa.Array) -> Ints:
        """Each term's number among `words`, or -1."""
        found = pc.index_in(pa.array(self.terms.forms, pa.string()), words).fill_null(-1)
        numbers: Ints = found.to_numpy().astype(np.int64)[self.terms.ids]
        return numbers
