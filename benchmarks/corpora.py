"""Large inputs, made of altered copies of real text. Plain copies would be reprints, and add no words or pairs."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from xml.sax.saxutils import escape

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wsc_spark.common.tokens import Forms
from wsc_spark.language.english.dictionary import dictionary
from wsc_spark.language.english.lexicon import Lexicon
from wsc_spark.language.english.lists.word_book import likeliest
from wsc_spark.language.english.resources import language

FIRST_YEAR, YEARS = 1785, 222
_SWAPPED = {"NN": 0.12, "NNS": 0.12, "JJ": 0.4, "RB": 0.5, "VB": 0.4, "VBD": 0.4, "VBG": 0.4, "VBZ": 0.4, "DT": 0.6}
_RARE, _COINED = 1e-5, 0.3  # this share of the nouns that are rarer than that get a new name in each copy
_MISREAD = 0.6  # the share of OCR's non-words that each copy misreads anew
_WORD = re.compile(r"([a-z]+)(\W*)")


class Source:
    """A corpus, from which altered copies are drawn."""

    def __init__(self, folder: Path) -> None:
        files = sorted(folder.glob("*.parquet"))
        words = pa.concat_arrays(
            [pc.split_pattern(pq.read_table(file)["text"].combine_chunks(), " ") for file in files]
        )
        self._offsets, self._words = words.offsets, Forms.of(words.flatten())
        self.documents, lexicon = len(words), language().lexicon()
        classes = [_class(form, lexicon) for form in self._words.forms]
        self._class = Forms.of(pa.array([" ".join(own) for own in classes])).ids
        self._chance = np.array([_SWAPPED.get(tag, 0) for tag, _ in classes], np.float32)
        self._nouns = np.flatnonzero([tag == "NN" for tag, _ in classes])
        self._counts = np.bincount(self._words.ids)

    def copy(self, number: int, misread: bool = False) -> pa.Array:
        """Words change places with others of their part of speech, and some rare nouns are renamed throughout."""
        chance, ids, forms = np.random.default_rng(number), self._words.ids.copy(), list(self._words.forms)
        if number:
            moved = np.flatnonzero(chance.random(len(ids), np.float32) < self._chance[ids])
            places, sources = (
                own[np.argsort(self._class[ids[own]], kind="stable")] for own in (moved, chance.permutation(moved))
            )
            ids[places] = ids[sources]
            stems = sorted({match[1] for id in self._nouns.tolist() if (match := _WORD.fullmatch(forms[id]))})
            rare = [stem for stem in stems if dictionary().frequency.get(stem, 0) < _RARE and chance.random() < _COINED]
            prefixes = {stem: stems[chance.integers(len(stems))][:5] for stem in rare}
            for id in self._nouns.tolist():
                forms[id] = prefixes.get(_WORD.findall(forms[id])[0][0], "") + forms[id]
        if number and misread:
            for id in np.flatnonzero((self._counts < 3) & (chance.random(len(forms)) < _MISREAD)).tolist():
                if forms[id].isalpha() and forms[id].lower() not in dictionary().frequency:
                    at = id % len(forms[id])
                    forms[id] = forms[id][:at] + ascii_lowercase[chance.integers(26)] + forms[id][at + 1 :]
        return pc.binary_join(pa.ListArray.from_arrays(self._offsets, Forms(forms, ids).strings()), " ")


def write_large(data: Path, whole: Path, tenth: Path) -> None:
    """Five copies of philtrans and then of ungdc, each laid over 111 years in order; and every tenth document."""
    for half, name in enumerate(("philtrans", "ungdc")):
        source = Source(data / name)
        for number in range(5):
            texts = source.copy(number)
            ends = np.cumsum(pc.binary_length(texts).to_numpy())
            years = ((ends - 1) * (YEARS // 2) // ends[-1] + 3 * number) % (YEARS // 2) + FIRST_YEAR + half * YEARS // 2
            rows = pa.table(
                {"id": [f"{name}-{number}-{row}" for row in range(len(texts))], "year": years, "text": texts}
            )
            for folder, own in ((whole, rows), (tenth, rows.take(np.arange(2 * number, len(rows), 10)))):
                for year in np.unique(own["year"].to_numpy()).tolist():
                    (folder / str(year)).mkdir(parents=True, exist_ok=True)
                    pq.write_table(own.filter(pc.equal(own["year"], year)), folder / f"{year}/{number}.parquet")


def write_noisy_year(data: Path, folder: Path) -> None:
    """Six and three quarter copies of chronam_1916, in files of about a week's issues."""
    source = Source(data / "chronam_1916")
    folder.mkdir(parents=True)
    for number in range(7):
        texts = source.copy(number, misread=True)[: source.documents * (3 if number == 6 else 4) // 4]
        rows = pa.table(
            {"id": [f"{number}-{row}" for row in range(len(texts))], "year": [1916] * len(texts), "text": texts}
        )
        for start in range(0, len(rows), size := len(rows) // 8 + 1):
            pq.write_table(rows[start : start + size], folder / f"{number}-{start}.parquet")


def write_one_year(data: Path, folder: Path) -> None:
    """ungdc and philtrans as one year, in one file of JSON Lines."""
    folder.mkdir(parents=True)
    with (folder / "1900.jsonl").open("w") as out:
        for file in sorted(file for name in ("ungdc", "philtrans") for file in (data / name).glob("*.parquet")):
            texts = pq.read_table(file)["text"].to_pylist()
            out.writelines(json.dumps({"year": 1900, "text": text}) + "\n" for text in texts)


def write_xml_files(data: Path, folder: Path, count: int = 100_000) -> None:
    """Articles of 100 words in NITF, in a folder for each day, as the New York Times corpus has them."""
    for number, text in zip(range(count), _articles(data / "ungdc"), strict=False):
        day = np.datetime64("1987-01-01") + number // 50
        file = folder / str(day).replace("-", "/") / f"{number}.xml"
        file.parent.mkdir(parents=True, exist_ok=True)
        head = f'<head><pubdata date.publication="{str(day).replace("-", "")}T000000"/></head>'
        body = f'<body><body.content><block class="full_text"><p>{escape(text)}</p></block></body.content></body>'
        file.write_text(f"<nitf>{head}{body}</nitf>", encoding="utf-8")


def _articles(corpus: Path) -> Iterator[str]:
    for file in sorted(corpus.glob("*.parquet")):
        for text in pq.read_table(file)["text"].to_pylist():
            words = [word for word in text.split() if word.isprintable()]
            yield from (" ".join(words[start : start + 100]) for start in range(0, len(words) - 100, 100))


def _class(form: str, lexicon: Lexicon) -> tuple[str, str]:
    """A word's tag and the punctuation after it, if it may be moved."""
    if form in ("the", "a", "this", "our", "its", "their"):
        return "DT", ""
    if not (match := _WORD.fullmatch(form)) or len(match[1]) < 5 or lexicon.noun_share(match[1]) is None:
        return "", ""
    return likeliest(match[1], lexicon)[0], match[2]
