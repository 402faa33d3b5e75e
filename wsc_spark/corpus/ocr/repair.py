"""Repair the 2010 paper's three kinds of OCR error: segmentation, lost hyphens and misread characters.

A reading replaces what was scanned if it is likelier, given the lexicon's frequencies, the words on either side,
how noisy the document is, and how often the year itself has the scanned form.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from wsc_spark.common.arrays import Flags, Ints, Reals, best_of_runs, shifted
from wsc_spark.corpus.ocr import readings
from wsc_spark.corpus.ocr.edits import Edit
from wsc_spark.corpus.ocr.scan import Scan
from wsc_spark.corpus.ocr.trie import LONGEST
from wsc_spark.language import SMUDGES, dictionary

_UNSMUDGED = str.maketrans("", "", SMUDGES)
_NOISY = 0.01  # the share of plainly misread words from which any letter may be wrong
_UNSEEN, _UNSEEN_NAME = -23.0, -21.0  # log probability of a true word of six letters that the lexicon lacks
_PER_LETTER, _USUAL_LENGTH = -0.6, 6  # each further letter makes such a word less likely
_USUAL_NOISE, _MOST_NOISE = 0.03, 0.1  # the costs suit the first; noisier text lowers them, as far as the second
_OWN_COUNTS = 0.03  # how far a form's frequency in its year vouches for it; common misreadings are frequent too
_LINE_END, _SPACE = 2.0, 6.5  # costs of a lost hyphen and of a stray space
_DOUBT = 2.0  # the cost of doubting what the lexicon knows
_COMMON = 1e-4  # a word more frequent than this is never doubted


def repairs(scan: Scan, noise: Reals, year_frequency: Reals) -> list[list[Edit]]:
    """Each text's edits, its joins among them. `noise` is each text's, and `year_frequency` each token's."""
    reader = _Reader(scan, noise, year_frequency)
    reader.choose(shifted(scan.numbers, -1))
    reader.choose(shifted(reader.last, -1))  # now that the word before is mended
    found: list[list[Edit]] = [[] for _ in noise]
    for text, edit in reader.edits():
        found[text].append(edit)
    return [list(_drop_covered(edits, joins)) for edits, joins in zip(found, scan.joins, strict=True)]


class _Reader:
    def __init__(self, scan: Scan, noise: Reals, year_frequency: Reals) -> None:
        self._scan, self._dictionary = scan, dictionary()
        # All these arrays are (tokens,). Scores are log probabilities.
        tokens, known = scan.tokens, scan.numbers >= 0
        self._noisy = (noise >= _NOISY)[tokens.texts]
        self._eagerness = np.log(np.minimum(noise, _MOST_NOISE) / _USUAL_NOISE)[tokens.texts]
        self._upper, self._lengths = tokens.each(str.isupper), scan.words.each(len, np.int64)
        is_name = self._upper | tokens.each(str.istitle)
        unseen = np.where(is_name, _UNSEEN_NAME, _UNSEEN)
        unseen += _PER_LETTER * (np.minimum(self._lengths, LONGEST) - _USUAL_LENGTH)
        frequency = self._dictionary.frequencies[scan.numbers]
        self._prior = np.log(np.where(known, frequency, np.exp(unseen) + _OWN_COUNTS * year_frequency))
        self._after = np.where(scan.followed, shifted(scan.numbers, 1), -1)
        self._with_next = self._dictionary.affinity(scan.numbers, self._after)

        # These are (readings,). `_token` says whose reading each is.
        suspects, of_suspects = self._read_suspects(is_name, unseen)
        rare_words, of_rare_words = self._read_rare_words(known & (frequency <= _COMMON))
        self._readings, self._token = of_suspects + of_rare_words, np.append(suspects, rare_words)
        doubt = _DOUBT * known * (1 + is_name)
        self._base = self._readings.score + (self._eagerness - doubt)[self._token]
        self._base += self._dictionary.affinity(self._readings.last, self._after[self._token])

    def _read_suspects(self, is_name: Flags, unseen: Reals) -> tuple[Ints, readings.Readings]:
        """The readings of tokens that are no words, and each reading's token."""
        words = self._scan.words
        smudged = self._noisy & words.each(lambda word: 1 < len(word.translate(_UNSMUDGED)) < len(word) < LONGEST)
        trusted_name = is_name & ((self._lengths < 3) | ~self._noisy)
        suspects = np.flatnonzero((self._scan.suspect | smudged) & ~trusted_name)
        # Tokens that agree in form, case and noise have the same readings, so one example of each kind is searched.
        kinds = 4 * words.ids[suspects] + 2 * is_name[suspects] + self._noisy[suspects]
        _, firsts, kind = np.unique(kinds, return_index=True, return_inverse=True)
        examples = suspects[firsts]
        any_letter = self._lengths[examples] > np.where(is_name[examples], 4, 2)
        found = readings.of_suspects(words.at(examples), self._noisy[examples], any_letter, unseen[examples])
        rows, found = found.for_each(kind)
        return suspects[rows], found

    def _read_rare_words(self, is_rare: Flags) -> tuple[Ints, readings.Readings]:
        """In noisy text a rare word may be a common one misread, as *tho* is."""
        rare = np.flatnonzero(is_rare & self._noisy & ~self._upper & (self._lengths > 1))
        _, firsts, kind = np.unique(self._scan.numbers[rare], return_index=True, return_inverse=True)
        rows, found = readings.of_words(self._scan.words.at(rare[firsts])).for_each(kind)
        return rare[rows], found

    def choose(self, before: Ints) -> None:
        """Give each token its likeliest reading after the word `before` it, and that reading's score."""
        self._before = np.where(self._scan.tokens.opens_text, -1, before)
        self._score = self._prior + self._with_next + self._dictionary.affinity(self._before, self._scan.numbers)
        scores = np.round(self._base + self._dictionary.affinity(self._before[self._token], self._readings.first), 9)
        best = best_of_runs(self._token, scores)
        best = best[scores[best] > self._score[self._token[best]]]
        self._score[self._token[best]] = scores[best]
        self._chosen = best[~self._scan.foreign[self._token[best]]]
        self.last = self._scan.numbers.copy()
        self.last[self._token[self._chosen]] = self._readings.last[self._chosen]

    def edits(self) -> Iterator[tuple[int, Edit]]:
        scan, spellings = self._scan, self._dictionary.spellings
        firsts, words = self._find_joins()
        taken = np.zeros(len(scan.tokens), bool)
        taken[firsts] = taken[firsts + 1] = True
        chosen = self._chosen[~taken[self._token[self._chosen]]]
        singles, found = self._token[chosen], self._readings[chosen]
        meant = [spellings[word] for word in words.tolist()] + [
            f"{spellings[first]} {spellings[last]}" if split else spellings[first]
            for first, last, split in zip(found.first.tolist(), found.last.tolist(), found.split.tolist(), strict=True)
        ]
        scanned = [*map(str.__add__, scan.tokens.at(firsts), scan.tokens.at(firsts + 1)), *scan.tokens.at(singles)]
        starts, lasts = np.append(firsts, singles), np.append(firsts + 1, singles)
        texts = scan.tokens.texts[starts]
        offsets = scan.tokens.offsets[texts]
        places = (scan.tokens.starts[starts] - offsets).tolist(), (scan.ends[lasts] - offsets).tolist()
        return zip(texts.tolist(), map(Edit, *places, map(_match_case, meant, scanned)), strict=True)

    def _find_joins(self) -> tuple[Ints, Ints]:
        """The tokens that are one word with the next, and those words."""
        scan, affinity = self._scan, self._dictionary.affinity
        space, line_end = self._gaps()
        both_words = (scan.numbers >= 0) & (self._after >= 0)
        legend = (self._lengths + shifted(self._lengths, 1) < 5) & ~self._noisy  # "B at" beside a figure
        cased_as_one = shifted(scan.tokens.each(str.islower), 1) | self._upper
        firsts = np.flatnonzero(cased_as_one & (line_end | (space & ~both_words & ~legend)))
        words = scan.joined(firsts)
        firsts, words = firsts[words >= 0], words[words >= 0]

        apart = self._score[firsts] + self._score[firsts + 1] - self._with_next[firsts] + _DOUBT * both_words[firsts]
        joined = np.log(self._dictionary.frequencies[words]) - np.where(line_end[firsts], _LINE_END, _SPACE)
        joined += affinity(self._before[firsts], words) + affinity(words, self._after[firsts + 1])
        likelier = joined + self._eagerness[firsts] > apart
        firsts, words = firsts[likelier], words[likelier]
        free = firsts != shifted(firsts, -1, -2) + 1
        return firsts[free], words[free]

    def _gaps(self) -> tuple[Flags, Flags]:
        """Whether only a space, or only a line end, stands between each token and the next."""
        scan = self._scan
        narrow = scan.followed & (shifted(scan.tokens.starts, 1) == scan.ends + 1)
        characters = np.frombuffer(f"{''.join(scan.padded)}.".encode("ascii", "replace"), np.uint8)[scan.ends]
        return narrow & (characters == ord(" ")), narrow & (characters == ord("\n"))


def _drop_covered(repairs: Sequence[Edit], joins: Sequence[Edit]) -> Iterator[Edit]:
    """A joined word may be repaired in turn, and that edit then covers the join's."""
    done = 0
    for edit in sorted([*repairs, *joins], key=lambda edit: (edit.start, -edit.end)):
        if edit.start >= done:
            yield edit
            done = edit.end


def _match_case(reading: str, scanned: str) -> str:
    if scanned.isupper():
        return reading.upper()
    # A capital I is usually a misread l or t.
    capital = scanned[0].isupper() and (scanned[0] != "I" or reading[0] == "i")
    return reading.capitalize() if capital else reading
