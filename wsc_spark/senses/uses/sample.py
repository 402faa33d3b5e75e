"""A word's sample: the drawn uses that prove, once they are read, to be its own and no reprints."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.arrays import Ints, Reals
from wsc_spark.common.grouping import Row
from wsc_spark.common.words import as_term
from wsc_spark.corpus.index.marks import CAPITAL, LOWER_CASE
from wsc_spark.corpus.passage import Passage
from wsc_spark.language import Lexicon, word_in_role, words_of
from wsc_spark.language.encoder import DIMENSIONS, PARTS_OF_SPEECH, ROLES, Vectors
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.reprints import repeats
from wsc_spark.settings import SiftSettings

_NAME_CHANCE = 0.5, 0.25  # from which a capitalised use is a name: anywhere, and where its capital says something
_LIKELY_SPARE = 1.1  # times a sample is compared at first, since the work grows with the square of their number
_OTHER_CHANCE = 0.5  # from which a use is no noun, verb or adjective


class Use(NamedTuple):
    date: str
    year: int
    doc_id: str
    doc_key: str
    start: int
    end: int
    case: int
    passage: Passage
    listed_with: tuple[str, ...] = ()  # the terms of the list that it stands in
    kind: str = "uses"  # one of KINDS_OF_MATCH, or "repeats"
    fields: tuple[tuple[str, str], ...] = ()  # those that tell its source

    def as_row(self, word: str) -> Row:
        """Its part of a row of `uses`."""
        place = {name: getattr(self, name) for name in ("doc_id", "doc_key", "date", "year", "start", "end", "case")}
        quoted = {"word": word, "quote": self.passage.quote, "offset": len(self.passage.before)}
        return place | quoted | {"listed_with": list(self.listed_with), "fields": list(self.fields)}


class LeftOut(NamedTuple):
    """A match that is read only so that a reader can check it. It has no part in any sense or share."""

    use: Use
    reason: str
    vector: Vectors | None  # None if the encoder too takes it for a name, or for no noun, verb or adjective


@dataclass(frozen=True)
class Sample:
    uses: list[Use]
    vectors: Vectors
    roles: NDArray[np.float32]  # (uses, ROLES)
    keys: list[int]  # of the vectors, in their table
    left_out: Counter[str]  # by reason

    @cached_property
    def years(self) -> Ints:
        return np.array([use.year for use in self.uses], np.int64)

    @cached_property
    def votes(self) -> Reals:
        return votes_of([use.doc_key for use in self.uses])


def votes_of(doc_keys: Sequence[str]) -> Reals:
    """For each use. A document has one vote, which its uses share."""
    in_document = Counter(doc_keys)
    return np.array([1 / in_document[key] for key in doc_keys])


class Sampler:
    def __init__(self, reader: Reader, lexicon: Lexicon, settings: SiftSettings) -> None:
        self._reader, self._lexicon, self._settings = reader, lexicon, settings

    def sample(self, word: str, spellings: Collection[str], drawn: Sequence[Use], size: int) -> Sample:
        """Read the first `size` of `drawn` that are no reprints. A larger sample holds every smaller one."""
        drawn = [use for use in drawn if use.kind == "uses"]
        if not drawn:
            return Sample(
                [], np.zeros((0, DIMENSIONS), np.float32), np.zeros((0, len(ROLES)), np.float32), [], Counter()
            )
        is_repeat = np.zeros(len(drawn), bool)
        if self._settings.reprints == "once":
            for count in sorted({min(round(_LIKELY_SPARE * size), len(drawn)), len(drawn)}):
                is_repeat = repeats([use.passage for use in drawn[:count]])
                if (~is_repeat).sum() >= size:
                    break
        places = np.flatnonzero(~is_repeat)[:size]
        uses = [drawn[place] for place in places]
        vectors, roles, keys = self.encode(word, uses)
        reasons = [self.reason(use, chances, spellings) for use, chances in zip(uses, roles, strict=True)]
        kept = np.array([not reason for reason in reasons])
        left_out = Counter(filter(None, reasons)) + Counter(repeats=int(is_repeat[: places[-1]].sum()))
        return Sample(list(compress(uses, kept)), vectors[kept], roles[kept], list(compress(keys, kept)), left_out)

    def encode(self, word: str, uses: Sequence[Use]) -> tuple[Vectors, NDArray[np.float32], list[int]]:
        """Their vectors, roles and keys."""
        return self._reader.uses(word, [self._respelled(word, use.passage) for use in uses])

    def left_out(self, word: str, spellings: Collection[str], drawn: Sequence[Use], sample: Sample) -> list[LeftOut]:
        """Those of `drawn` that are not in the sample. It must have been made from them, with room for them all."""
        sampled = set(sample.uses)
        if not (uses := [use for use in drawn if use not in sampled]):
            return []
        vectors, roles, _ = self.encode(word, uses)
        found = []
        for use, vector, chances in zip(uses, vectors, roles, strict=True):
            reason = (self.reason(use, chances, spellings) or "repeats") if use.kind == "uses" else use.kind
            has_sense = chances[len(PARTS_OF_SPEECH) :].sum() < _OTHER_CHANCE
            found.append(LeftOut(use, reason, vector if has_sense else None))
        return found

    def _respelled(self, word: str, passage: Passage) -> Passage:
        """To the encoder, *connexion* is another word than *connection*, and a ligature is no letter at all."""
        if not all(map(str.isascii, passage)):
            passage = Passage(*(unicodedata.normalize("NFKC", part) for part in passage))
        words = words_of(as_term(passage.form), self._lexicon)
        return passage._replace(form=word) if words and word not in words else passage

    def reason(self, use: Use, chances: NDArray[np.float32], spellings: Collection[str]) -> str | None:
        """Why it is no use of the word, if the encoder shows that."""
        is_name = use.case != LOWER_CASE and chances[ROLES.index("name")] >= _NAME_CHANCE[use.case == CAPITAL]
        if is_name and self._settings.names == "drop":
            return "names"
        if chances[ROLES.index("other")] >= _OTHER_CHANCE:  # the pronoun *mine*, or *arc* misread for *are*
            return "other_words"
        form = as_term(use.passage.form)
        if len(words := words_of(form, self._lexicon)) > 1 and any(word in spellings for word in words):
            role = PARTS_OF_SPEECH[int(chances[: len(PARTS_OF_SPEECH)].argmax())]
            if word_in_role(form, role, self._lexicon) not in spellings:  # a *building*, among the uses of *build*
                return "other_words"
        return None
