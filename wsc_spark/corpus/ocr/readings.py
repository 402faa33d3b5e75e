"""The readings of each distinct form, and how likely each is before its neighbours are looked at."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, Reals, places_in_runs, rows_by_key
from wsc_spark.corpus.ocr.candidates import Candidates, candidates
from wsc_spark.corpus.ocr.trie import END, ROOT, characters, symbols, trie
from wsc_spark.language import dictionary

PLAIN = 5.0  # the dearest confusion that needs no noisy document to be believed
_PLAIN_SCORE = -17.0  # a common word for one confusion, a very common one for two
_BUDGET, _WIDE_BUDGET = 10.0, 14.0
_SPLIT = 8.0  # the cost of a lost space
_CONTEXT = 3.0  # about the most that neighbours add to a score; a reading further behind is not looked for
_KEPT = 10  # readings of a form


@dataclass(frozen=True)
class Readings:
    """Lexicon words, in the order of their forms. `first` is not `last`, or is `split`, where a space was lost."""

    form: Ints
    first: Ints
    last: Ints
    split: Flags
    score: Reals  # log frequency less cost

    @staticmethod
    def of(found: Candidates, forms: Ints) -> "Readings":
        score = np.log(dictionary().frequencies[found.word]) - found.cost
        return Readings(forms[found.form], found.word, found.word, np.zeros(len(score), bool), score)

    def __getitem__(self, rows: Ints | Flags) -> "Readings":
        return Readings(*(column[rows] for column in vars(self).values()))

    def __add__(self, others: "Readings") -> "Readings":
        return Readings(*map(np.append, vars(self).values(), vars(others).values()))

    def for_each(self, forms: Ints) -> tuple[Ints, "Readings"]:
        """The readings of each of `forms`, and the row of `forms` that each belongs to."""
        rows, places = rows_by_key(self.form, forms, forms.max(initial=0) + 1)
        return rows, self[places]

    def likeliest(self) -> "Readings":
        ordered = self[np.lexsort((self.last, self.first, -self.score, self.form))]
        return ordered[places_in_runs(ordered.form) < _KEPT]


def of_words(words: Sequence[str]) -> Readings:
    """For forms that are words themselves, as *tho* is."""
    return Readings.of(candidates(words, PLAIN), np.arange(len(words))).likeliest()


def of_suspects(forms: Sequence[str], noisy: Flags, any_letter: Flags, unseen: Reals) -> Readings:
    """`unseen` is the log probability of each form as a true word that the lexicon lacks."""
    floors = np.where(noisy, np.minimum(unseen - _CONTEXT, _PLAIN_SCORE), _PLAIN_SCORE)
    near = Readings.of(candidates(forms, _BUDGET, floors), np.arange(len(forms)))
    wide = noisy & any_letter
    wide[near.form[near.score > _PLAIN_SCORE]] = False
    rows = np.flatnonzero(wide)
    far = candidates([forms[row] for row in rows.tolist()], _WIDE_BUDGET, floors[rows], any_letter=True)

    form, first, second = halves(forms)
    affinity, frequencies = dictionary().affinity(first, second), dictionary().frequencies
    score = np.log(frequencies[first] * frequencies[second]) + affinity - _SPLIT
    phrases = Readings(form, first, second, np.ones(len(form), bool), score)[affinity > 0]
    return (near[~wide[near.form]] + Readings.of(far, rows) + phrases).likeliest()


def halves(forms: Sequence[str], shortest: int = 1) -> tuple[Ints, Ints, Ints]:
    """Each way to part a form into two words: the form's row, and the words' numbers.

    >>> _, firsts, seconds = halves(["ofthe"], shortest=2)
    >>> ("of", "the") in [(dictionary().spellings[a], dictionary().spellings[b]) for a, b in zip(firsts, seconds)]
    True
    """
    letters, tree = symbols(characters(forms)), trie()
    lengths = (letters != END).sum(axis=1)

    # Every beginning that is a word.
    nodes, cuts = np.full(len(forms), ROOT), []
    for length in range(1, lengths.max(initial=1) + 1):
        nodes = tree.child(nodes, letters[:, length - 1])
        rows = np.flatnonzero((tree.word[nodes] >= 0) & (np.minimum(length, lengths - length) >= shortest))
        cuts.append((rows, tree.word[nodes[rows]], np.full(len(rows), length)))
    rows, firsts, places = map(np.concatenate, zip(*cuts, strict=True))

    # Walk the rest of each from the root again.
    nodes, going = np.full(len(rows), ROOT), np.arange(len(rows))
    while len(going := going[(nodes[going] > 0) & (places[going] < lengths[rows[going]])]):
        nodes[going] = tree.child(nodes[going], letters[rows[going], places[going]])
        places[going] += 1
    found = tree.word[nodes] >= 0
    return rows[found], firsts[found], tree.word[nodes[found]]
