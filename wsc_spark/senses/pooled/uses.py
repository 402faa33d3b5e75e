"""Each list of each tracked word, with the facet that its company points to."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Flags, Ints, best_of_runs, changes
from wsc_spark.common.tokens import Forms
from wsc_spark.senses.pooled.company import Listed

ONE = 10**9  # weights are whole numbers of billionths, whose sum does not depend on the order of the rows


@dataclass(frozen=True)
class Uses:
    """In the order of `facets`, and then of the evidence."""

    evidence: pa.Table
    listed: Listed
    facets: pa.Table  # `word`, `sense` and `facet`, in order; each word's first row is for the lists that fit none
    senses: Ints  # a rising number for each facet's sense
    places: Ints  # of each use, in `listed`
    facet: Ints
    fit: Ints
    weight: Ints  # a document has one vote for each word, which its lists share
    formula: Flags

    @property
    def lists(self) -> Ints:
        return self.listed.lists[self.places]


def uses(evidence: pa.Table, facets: pa.Table) -> Uses:
    """`evidence` has every list of the words in `facets`, in order."""
    listed, tracked = Listed.of(evidence), pc.unique(facets["word"])
    facets = pa.concat_tables([pa.table({"word": tracked}), facets], promote_options="default")
    keys = pa.table({"word": facets["word"], "sense": facets["sense"].fill_null(""), "facet": facets["facet"]})
    facets = facets.take(pc.sort_indices(keys, [(name, "ascending") for name in keys.schema.names]))
    words, names = (Forms.of(facets[name].combine_chunks().fill_null("")) for name in ("word", "sense"))
    senses = np.cumsum(changes(words.ids, names.ids), dtype=np.int64)

    numbers = listed.numbers(pa.array(words.forms, pa.string()))
    places = np.flatnonzero(listed.is_term & (numbers >= 0))
    places = places[np.argsort(numbers[places], kind="stable")]
    word = numbers[places]
    facet, fit = np.searchsorted(words.ids, word), np.zeros(len(places), np.int64)
    rows, others = listed.company(places)
    cued, cue_facets, cue_weights = _cues(facets, words.ids, listed.terms, word[rows], listed.terms.ids[others])
    fitting, facet_found, fit_found = _best_facets(rows[cued], cue_facets, cue_weights, senses)
    facet[fitting], fit[fitting] = facet_found, fit_found

    document = np.cumsum(changes(word, listed.documents[listed.lists[places]]))
    weight = np.rint(ONE / np.bincount(document)[document]).astype(np.int64)
    marks = listed.terms.each(lambda term: int.from_bytes(blake2b(term.encode(), digest_size=6).digest()), np.int64)
    formula = _is_formula(senses[facet], np.add.reduceat(marks[others], np.flatnonzero(changes(rows))))
    order = np.argsort(facet, kind="stable")
    columns = places[order], facet[order], fit[order], weight[order], formula[order]
    return Uses(evidence, listed, facets.select(keys.schema.names), senses, *columns)


def _cues(facets: pa.Table, words: Ints, terms: Forms, word: Ints, term: Ints) -> tuple[Flags, Ints, Ints]:
    """Which pairs of a word and a term are a cue, and of those the facet and the weight. A term cues one at most."""
    cues, size = facets["cues"].combine_chunks(), len(terms.forms) + 1
    owners = pc.list_parent_indices(cues).to_numpy()
    ids = pc.index_in(cues.flatten(), pa.array(terms.forms, pa.string())).fill_null(size - 1).to_numpy()
    found = pc.index_in(pa.array(word * size + term), pa.array(words[owners] * size + ids))
    at, weights = found.drop_null().to_numpy(), pc.list_flatten(facets["weights"]).to_numpy()
    return found.is_valid().to_numpy(False), owners[at], np.rint(weights[at] * ONE).astype(np.int64)


def _best_facets(rows: Ints, facets: Ints, weights: Ints, senses: Ints) -> tuple[Ints, Ints, Ints]:
    """For the uses with any cue: the heaviest facet of the sense whose cues weigh most, and its weight."""
    order = np.argsort(rows * len(senses) + facets)
    at = np.flatnonzero(changes(rows[order], facets[order]))
    rows, facets, fits = rows[order][at], facets[order][at], np.add.reduceat(weights[order], at)
    opens = changes(rows, senses[facets])
    best = best_of_runs(np.cumsum(opens), fits)
    best = best[best_of_runs(rows[best], np.add.reduceat(fits, np.flatnonzero(opens)))]
    return rows[best], facets[best], fits[best]


def _is_formula(senses: Ints, company: Ints) -> Flags:
    """Whether a list is its sense's commonest, term for term: an agenda item, a title or a set phrase."""
    order = np.lexsort((company, senses))
    at = np.flatnonzero(changes(senses[order], company[order]))
    commonest = order[at[best_of_runs(senses[order[at]], np.diff(at, append=len(order)))]]
    formulas = np.zeros(senses.max(initial=0) + 1, np.int64)
    formulas[senses[commonest]] = company[commonest]
    is_formula: Flags = company == formulas[senses]
    return is_formula
