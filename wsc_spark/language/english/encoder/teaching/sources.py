"""Sentences whose words have known senses: SemCor's, WordNet's, FrameNet's, and our own model-written ones."""

import lzma
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zlib import crc32

from nltk.corpus.reader.wordnet import WordNetError

from wsc_spark.language.english.glosses import PARTS_OF_SPEECH

WRITTEN = Path(__file__).with_name("written_senses.txt.xz")
FORM = re.compile(r"\w+|[^\w\s]")
_ELEMENT = re.compile(r"<(?:wf|punc)([^>]*)>([^<]+)<")
_ROLES = {"NN": "noun", "VB": "verb", "JJ": "adjective"}
_HELD_OUT_DOCUMENTS, _HELD_OUT_WORDS = 8, 25  # one in so many is kept from training, for choosing thresholds


class Sense(NamedTuple):
    inventory: str  # only senses of one inventory are known to differ
    definition: str
    field: str  # two senses of a word in one field may be mere shades


class Word(NamedTuple):
    form: str
    role: str | None = None  # one of the encoder's ROLES
    lemma: str | None = None
    sense: Sense | None = None


class Sentence(NamedTuple):
    words: list[Word]
    document: str = ""


def semcor(folder: Path, wordnet: Any, held_out: bool) -> Iterator[Sentence]:
    """The fully tagged documents of SemCor 3.0."""
    for number, path in enumerate(sorted(folder.glob("brown[12]/tagfiles/*"), key=lambda path: path.name)):
        if (number % _HELD_OUT_DOCUMENTS == 0) == held_out:
            for sentence in path.read_text(encoding="latin-1").split("<s ")[1:]:
                words = [word for tags, text in _ELEMENT.findall(sentence) for word in _words(tags, text, wordnet)]
                yield Sentence(words, path.name)


def wordnet_examples(wordnet: Any) -> Iterator[Sentence]:
    for synset in wordnet.all_synsets():
        if synset.pos() in PARTS_OF_SPEECH:
            lemmas = {name.lower() for name in synset.lemma_names()}
            for example in synset.examples():
                yield from _exemplify(example, lemmas, synset.pos().replace("s", "a"), _sense(synset), wordnet)


def wordnet_senses(wordnet: Any, lemmas: Collection[str]) -> Iterator[Word]:
    """Most have no example, and are learned from their definitions alone."""
    for synset in wordnet.all_synsets():
        if synset.pos() in PARTS_OF_SPEECH and not synset.instance_hypernyms():
            for lemma in filter(lemmas.__contains__, synset.lemma_names()):
                yield Word(lemma, PARTS_OF_SPEECH[synset.pos()], lemma, _sense(synset))


def framenet(folder: Path, wordnet: Any) -> Iterator[Sentence]:
    """The sentences of FrameNet 1.7's lexical units."""
    for path in sorted(folder.glob("lu/*.xml")):
        unit = ElementTree.parse(path).getroot()
        lemma, _, part = unit.attrib["name"].rpartition(".")
        definition = unit.findtext("{*}definition", "").split(": ", 1)[-1]  # without its source's initials
        if lemma.isalpha() and part in PARTS_OF_SPEECH and definition:
            sense = Sense("FrameNet", definition, unit.attrib["frame"])
            for text in unit.iterfind("{*}subCorpus/{*}sentence/{*}text"):
                yield from _exemplify(text.text or "", {lemma}, part, sense, wordnet)


def written(wordnet: Any, held_out: bool) -> Iterator[Sentence]:
    """An entry is `# word`, and then `n | definition | example | example ...` for each sense."""
    for entry in lzma.decompress(WRITTEN.read_bytes()).decode().split("\n# ")[1:]:
        lemma, *lines = entry.splitlines()
        if (crc32(lemma.encode()) % _HELD_OUT_WORDS == 0) == held_out:
            for part, definition, *examples in (line.split(" | ") for line in lines):
                for example in examples:
                    yield from _exemplify(example, {lemma}, part, Sense("written", definition, definition), wordnet)


def _exemplify(text: str, lemmas: set[str], part: str, sense: Sense, wordnet: Any) -> Iterator[Sentence]:
    """The sentence, if it has one of the lemmas just once. Only that word has a sense."""
    words = []
    for form in FORM.findall(text):
        small = form.lower()
        inflected = wordnet._morphy(small, part) if any(small[0] == lemma[0] for lemma in lemmas) else ()
        regular = (small.removesuffix(ending) for ending in ("", "s", "ed", "ing"))  # of a sense that WordNet lacks
        lemma = min(lemmas.intersection([*inflected, *regular]), default=None)
        words.append(Word(form, PARTS_OF_SPEECH[part], lemma, sense) if lemma else Word(form))
    if sum(bool(word.sense) for word in words) == 1:
        yield Sentence(words)


def _sense(synset: Any) -> Sense:
    return Sense("WordNet", synset.definition(), synset.lexname())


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
                words[head] = Word(forms[head], role, tags["lemma"].split("_")[head], _sense(synset))
    return words
