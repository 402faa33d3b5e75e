"""Cut all that the encoder learns from into word pieces, and save it as arrays.

python -m wsc_spark.language.english.encoder.teaching.lessons LESSONS.npz SEMCOR FRAMENET PLAIN_TEXT...
"""

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from wsc_spark.language.encoder import ROLES
from wsc_spark.language.english.dictionary import dictionary
from wsc_spark.language.english.encoder.base import VOCABULARY, base_file
from wsc_spark.language.english.encoder.teaching import sources
from wsc_spark.language.english.encoder.teaching.sources import FORM, Sense, Sentence, Word
from wsc_spark.language.english.encoder.teaching.windows import NO_ROLE
from wsc_spark.language.english.resources import open_wordnet

_DEFINITION_PIECES = 30
Pieces = Callable[[str], list[int]]


class _Lessons:
    """A use is a row of places in `pieces`, and of numbers that are equal for equal words, senses and likenesses."""

    def __init__(self, pieces_of: Pieces) -> None:
        self._pieces_of = pieces_of
        self._pieces: list[int] = []
        self._roles: list[int] = []
        self._uses: list[dict[str, int]] = []
        self._senses: dict[Sense | None, int] = {None: 0}
        self._numbers: dict[Hashable, int] = {}

    def add(self, words: Sequence[Word], is_definition: bool = False) -> None:
        left, cut = len(self._pieces), [self._pieces_of(word.form) for word in words]
        right = left + sum(map(len, cut))
        for word, pieces in zip(words, cut, strict=True):
            start = len(self._pieces)
            self._pieces += pieces
            self._roles += [NO_ROLE] * len(pieces)
            if pieces and word.role:
                self._roles[start] = NO_ROLE if is_definition else ROLES.index(word.role)
                if word.sense or word.role == "name":
                    places = {"left": left, "start": start, "end": len(self._pieces), "right": right}
                    self._uses.append(places | self._describe(word) | {"is_definition": is_definition})

    def arrays(self) -> dict[str, NDArray[Any]]:
        definitions = np.zeros((len(self._senses), _DEFINITION_PIECES), np.uint16)
        for row, sense in zip(definitions, self._senses, strict=True):
            pieces = _cut(sense.definition if sense else "a name", self._pieces_of)[:_DEFINITION_PIECES]
            row[: len(pieces)] = pieces
        pieces_in_text, roles = np.array(self._pieces, np.uint16), np.array(self._roles, np.int8)
        uses = {name: np.array([use[name] for use in self._uses], np.int32) for name in self._uses[0]}
        return {"pieces": pieces_in_text, "roles": roles, "definitions": definitions, **uses}

    def _describe(self, word: Word) -> dict[str, int]:
        inventory, _, field = word.sense or ("", "", "")
        described = {"word": (inventory, word.lemma or word.form), "field": field, "likeness": _likeness(word)}
        numbers = {name: self._numbers.setdefault(value, len(self._numbers)) for name, value in described.items()}
        sense = self._senses.setdefault(word.sense, len(self._senses))
        return numbers | {"sense": sense, "role": ROLES.index(word.role or "")}


def _likeness(word: Word) -> str:
    """Words can stand in for each other if they have one part of speech and one ending. A noun can be a name."""
    if word.role == "name":
        return "noun"
    ending = next((ending for ending in ("s", "ed", "ing") if word.form.endswith(ending)), "")
    return f"{word.role}{ending if word.form.lower() != word.lemma else ''}"


def _cut(text: str, pieces_of: Pieces) -> list[int]:
    return list(chain.from_iterable(map(pieces_of, text.split())))


def gather(sentences: Iterable[Sentence], senses: Iterable[Word], plain: Iterable[str]) -> dict[str, NDArray[Any]]:
    tokenizer = Tokenizer.from_file(str(base_file(VOCABULARY)))
    tokenizer.no_padding()
    pieces_of = cache(lambda form: tokenizer.encode(form, add_special_tokens=False).ids)
    lessons, defined = _Lessons(pieces_of), dict.fromkeys(senses)
    for sentence in sentences:
        lessons.add(sentence.words)
        defined |= {word._replace(form=word.lemma): None for word in sentence.words if word.lemma}
    for word in defined:  # a definition is one more use of its word, as in "bank: sloping land"
        if word.sense:
            lessons.add([word, *map(Word, FORM.findall(f": {word.sense.definition}"))], is_definition=True)
    vocabulary = sorted(numbers := tokenizer.get_vocab(), key=numbers.__getitem__)
    return lessons.arrays() | {
        "plain": np.concatenate([np.array(_cut(text, pieces_of), np.uint16) for text in plain]),
        "opens_word": np.array([piece.isalpha() and len(piece) > 1 for piece in vocabulary]),
    }


def main(lessons_file: Path, semcor: Path, framenet: Path, *plain_files: Path) -> None:
    wordnet, _ = open_wordnet()
    sentences = chain(
        sources.semcor(semcor, wordnet, held_out=False),
        sources.wordnet_examples(wordnet),
        sources.framenet(framenet, wordnet),
        sources.written(wordnet, held_out=False),
    )
    senses = sources.wordnet_senses(wordnet, dictionary().frequency)
    plain = (path.read_text(encoding="utf-8") for path in plain_files)
    np.savez_compressed(lessons_file, allow_pickle=False, **gather(sentences, senses, plain))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
