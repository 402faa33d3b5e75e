"""Repair the 2010 paper's three kinds of OCR error: segmentation, lost hyphens and misread characters.

A reading replaces what was scanned if it is likelier, given the lexicon's frequencies, the words on either side,
how noisy the document is, and how often the year itself has the scanned form.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from wsc_spark.ocr.confusions import SMUDGES, candidates
from wsc_spark.ocr.dictionary import dictionary, is_known
from wsc_spark.ocr.edits import Edit
from wsc_spark.ocr.quality import is_foreign
from wsc_spark.wordnet.lexicon import Lexicon

_LETTER = rf"(?:[^\W_]|[{re.escape(SMUDGES)}])"
_TOKEN = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)*")
_UNSMUDGED = str.maketrans("", "", SMUDGES)
_CLEAN, _NOISY = 0.005, 0.01  # shares of plainly misread words: none is worth repairing, any letter may be wrong
_UNSEEN, _UNSEEN_NAME = -23.0, -21.0  # log probability of a true word of six letters that the lexicon lacks
_PER_LETTER = -0.6
_OWN_COUNTS = 0.03  # how far a form's frequency in its year vouches for it; common misreadings are frequent too
_SPLIT, _LINE_END, _SPACE = 8.0, 2.0, 6.5  # costs of a lost space, a lost hyphen and a stray space
_DOUBT = 2.0  # the cost of doubting what the lexicon knows
_PLAIN = 5.0  # the dearest confusion that needs no noisy document to be believed
_PLAIN_SCORE = -17.0  # a common word for one confusion, a very common one for two
_AROUND = 8
_SURELY_ENGLISH = frozenset(
    ("the", "of", "and", "to", "was", "for", "that", "with", "by", "from", "on", "will", "were")
)
_SAMPLE = 1000  # tokens that show how noisy a document is


def unknown_forms(text: str, joins: Sequence[Edit], lexicon: Lexicon) -> list[str]:
    """Each occurrence of a form that repair might change, so that a year's can be counted."""
    if not _noise(text, joins, lexicon):
        return []
    return [word for token in _tokens(text, joins) if _is_suspect(word := token.text.lower(), lexicon)]


def repaired(text: str, joins: Sequence[Edit], lexicon: Lexicon, year_frequency: Mapping[str, float]) -> list[Edit]:
    """`joins`, the words divided by a hyphen, and the repairs. A joined word may be repaired in turn."""
    if not (noise := _noise(text, joins, lexicon)):
        return list(joins)
    tokens = list(_tokens(text, joins))
    reader = _Reader([token.text for token in tokens], lexicon, year_frequency, noise)
    edits, index = [], 0
    while index < len(tokens):
        gap = text[tokens[index].end : tokens[index + 1].start] if index + 1 < len(tokens) else ""
        count, reading = reader.read(index, gap)
        start, end = tokens[index].start, tokens[index + count - 1].end
        scanned = "".join(token.text for token in tokens[index : index + count])
        if (meant := _cased(reading, scanned) if reading else scanned) != text[start:end]:
            edits.append(Edit(start, end, meant))
        index += count
    return edits


def _tokens(text: str, joins: Sequence[Edit]) -> Iterator[Edit]:
    done = 0
    for join in (*joins, Edit(len(text), len(text), "")):
        yield from (Edit(*match.span(), match[0]) for match in _TOKEN.finditer(text, done, join.start))
        yield from [join] * bool(join.text)
        done = join.end


def _is_suspect(word: str, lexicon: Lexicon) -> bool:
    if word in dictionary().frequency or not 1 < len(word) < 30 or not word.isalnum():
        return False
    return (
        sum(map(str.isalpha, word)) > len(word) / 2
        and not word[0].isdigit()
        and (len(word) < 5 or not is_known(word, lexicon))
    )


def _noise(text: str, joins: Sequence[Edit], lexicon: Lexicon) -> float:
    """The share of words that are one confusion or one space from a common word; 0 if not worth repairing."""
    frequency = dictionary().frequency
    sample = [token.text for token in islice(_tokens(text, joins), _SAMPLE)]
    words, plain = [word.lower() for word in sample], 0
    for index, (word, after) in enumerate(zip(sample, [*sample[1:], ""], strict=False)):
        if (words[index] in frequency and after in frequency) or _in_foreign_passage(words, index):
            continue
        # Only lower case tells: a list of names is full of near words.
        if len(word) > 2 and word.islower() and _is_suspect(word, lexicon):
            near = (meant for meant, cost in candidates(word, False) if cost <= _PLAIN)
            joined = frequency.get(word + after, 0) > 1e-6
            plain += joined or any(frequency[meant] > 1e-5 for meant in near) or _has_common_halves(word)
        elif len(after) > 2 and after.islower() and _is_suspect(after, lexicon):
            plain += frequency.get(word.lower() + after, 0) > 1e-6
    noise = plain / max(sum(map(str.islower, sample)), 1)
    return noise if noise >= _CLEAN and not is_foreign(words) else 0.0


def _in_foreign_passage(words: Sequence[str], index: int) -> bool:
    """Latin in an English paper: a quarter of the words around are unknown, and none is English beyond doubt."""
    around = words[max(0, index - _AROUND) : index + _AROUND + 1]
    if len(around) <= _AROUND or not _SURELY_ENGLISH.isdisjoint(around):
        return False
    return 4 * sum(word.isalpha() and word not in dictionary().frequency for word in around) >= len(around)


def _has_common_halves(word: str) -> bool:
    frequency = dictionary().frequency
    return any(min(frequency.get(word[:at], 0), frequency.get(word[at:], 0)) > 1e-3 for at in range(2, len(word) - 1))


class _Reader:
    def __init__(self, tokens: list[str], lexicon: Lexicon, year_frequency: Mapping[str, float], noise: float) -> None:
        self._tokens, self._words = tokens, [token.lower() for token in tokens]
        self._scanned = list(self._words)
        self._lexicon, self._year_frequency, self._noise = lexicon, year_frequency, noise
        self._dictionary = dictionary()
        self._frequency = self._dictionary.frequency
        self._eagerness = math.log(min(noise, 0.1) / 0.03)

    def read(self, index: int, gap: str) -> tuple[int, str | None]:
        """How many tokens were read, and what they should be if not as they are."""
        word = self._words[index]
        best, reading = self._best(index)
        if gap in (" ", "\n") and self._joins(index, gap, best):
            self._words[index + 1] = word + self._words[index + 1]
            return 2, self._words[index + 1]
        if not reading or _in_foreign_passage(self._scanned, index):
            return 1, None
        self._words[index] = reading.rpartition(" ")[2]
        return 1, reading

    def _joins(self, index: int, gap: str, score: float) -> bool:
        first, second = self._words[index : index + 2]
        if len(first + second) < 5 and gap == " " and self._noise < _NOISY:  # "B at" in a figure's legend
            return False
        if first + second not in self._frequency or not (
            self._tokens[index + 1].islower() or self._tokens[index].isupper()
        ):
            return False
        both_words = first in self._frequency and second in self._frequency
        if both_words and gap == " ":
            return False
        apart = score + self._best(index + 1)[0] - self._dictionary.affinity(first, second)
        joined = self._fit(first + second, index - 1, index + 2) - (_LINE_END if gap == "\n" else _SPACE)
        return joined + self._eagerness > apart + _DOUBT * both_words

    def _best(self, index: int) -> tuple[float, str | None]:
        word, token = self._words[index], self._tokens[index]
        is_name, noisy = token.istitle() or token.isupper(), self._noise >= _NOISY
        if word in self._frequency:
            as_it_is = self._fit(word, index - 1, index + 1)
            if not noisy or self._frequency[word] > 1e-4 or token.isupper() or len(word) < 2:
                return as_it_is, None
            doubt = _DOUBT * (1 + is_name)
            readings = [(meant, cost + doubt) for meant, cost in candidates(word, False) if cost <= _PLAIN]
        else:
            unseen = math.exp((_UNSEEN_NAME if is_name else _UNSEEN) + _PER_LETTER * (min(len(word), 30) - 6))
            as_it_is = math.log(unseen + _OWN_COUNTS * self._year_frequency.get(word, 0))
            smudged = noisy and 1 < len(word.translate(_UNSMUDGED)) < len(word) < 30
            if not (smudged or _is_suspect(word, self._lexicon)) or (is_name and (len(word) < 3 or not noisy)):
                return as_it_is, None
            halves = ((word[:at], word[at:]) for at in range(1, len(word)))
            readings = [
                (meant, cost) for meant, cost in candidates(word, False) if noisy or self._is_plain(meant, cost)
            ]
            if noisy and not any(self._is_plain(*reading) for reading in readings) and len(word) > 2 + 2 * is_name:
                readings = list(candidates(word, True))
            readings += [(f"{a} {b}", _SPLIT) for a, b in halves if self._is_phrase(a, b)]
        scored = ((self._fit(meant, index - 1, index + 1) - cost + self._eagerness, meant) for meant, cost in readings)
        score, meant = max(scored, default=(as_it_is, ""))
        return (score, meant) if score > as_it_is else (as_it_is, None)

    def _is_plain(self, meant: str, cost: float) -> bool:
        return math.log(self._frequency[meant]) - cost > _PLAIN_SCORE

    def _is_phrase(self, first: str, second: str) -> bool:
        return first in self._frequency and second in self._frequency and self._dictionary.affinity(first, second) > 0

    def _fit(self, reading: str, before: int, after: int) -> float:
        """The log probability of a reading between two tokens."""
        words = reading.split()
        chain = [
            self._words[before] if before >= 0 else "",
            *words,
            self._words[after] if after < len(self._words) else "",
        ]
        return sum(math.log(self._frequency[word]) for word in words) + sum(
            map(self._dictionary.affinity, chain, chain[1:])
        )


def _cased(reading: str, scanned: str) -> str:
    if scanned.isupper():
        return reading.upper()
    # A capital I is usually a misread l or t.
    capital = scanned[0].isupper() and (scanned[0] != "I" or reading[0] == "i")
    return reading.capitalize() if capital else reading
