"""Sentences whose words have known senses: SemCor's, and WordNet's own examples."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from nltk.corpus.reader.wordnet import WordNetError

from wsc_spark.language.english.glosses import PARTS_OF_SPEECH

_ELEMENT = re.compile(r"<(?:wf|punc)([^>]*)>([^<]+)<")
_ROLES = {"NN": "noun", "VB": "verb", "JJ": "adjective"}
_HELD_OUT = 8  # every eighth of SemCor's documents is kept from training, for choosing thresholds


class Word(NamedTuple):
    form: str
    role: str | None = None  # one of the encoder's ROLES
    lemma: str | None = None
    synset: Any = None


class Sentence(NamedTuple):
    words: list[Word]
    document: str


def semcor(folder: Path, wordnet: Any, held_out: bool) -> Iterator[Sentence]:
    """The fully tagged documents of SemCor 3.0."""
    for number, path in enumerate(sorted(folder.glob("brown[12]/tagfiles/*"), key=lambda path: path.name)):
        if (number % _HELD_OUT == 0) == held_out:
            for sentence in path.read_text(encoding="latin-1").split("<s ")[1:]:
                words = [word for tags, text in _ELEMENT.findall(sentence) for word in _words(tags, text, wordnet)]
                yield Sentence(words, path.name)


def examples(wordnet: Any) -> Iterator[Sentence]:
    """They show the rare senses, which SemCor lacks. Only the word that is exemplified has a sense."""
    for synset in wordnet.all_synsets():
        if role := PARTS_OF_SPEECH.get(synset.pos()):
            names, pos = {name.lower() for name in synset.lemma_names()}, synset.pos().replace("s", "a")
            for example in synset.examples():
                words = []
                for form in re.findall(r"\w+|[^\w\s]", example):
                    lemma = min(names.intersection(wordnet._morphy(form.lower(), pos)), default=None)
                    words.append(Word(form, role, lemma, synset) if lemma else Word(form))
                if any(word.synset for word in words):
                    yield Sentence(words, "")


def _words(attributes: str, text: str, wordnet: Any) -> list[Word]:
    """SemCor joins a phrase into one word. Its sense goes to its head: *safety NET*, *TAKE place*."""
    tags = dict(re.findall(r"(\w+)=(\S+)", attributes))
    forms = text.replace("``", '"').replace("''", '"').split("_")
    if "pn" in tags or tags.get("pos", "").startswith("NNP"):
        return [Word(form, "name" if form[:1].isupper() else None) for form in forms]
    words = [Word(form) for form in forms]
    if "pos" in tags:
        role = _ROLES.get(tags["pos"][:2], "other")
        head = 0 if role == "verb" else -1
        words[head] = Word(forms[head], role)
        if role != "other" and "lexsn" in tags:
            with suppress(WordNetError, ValueError):  # a few of SemCor's senses are not in WordNet 3.0
                synset = wordnet.synset_from_sense_key(f"{tags['lemma']}%{tags['lexsn'].split(';')[0]}")
                words[head] = Word(forms[head], role, tags["lemma"].split("_")[head], synset)
    return words
