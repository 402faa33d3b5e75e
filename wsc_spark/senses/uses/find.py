"""Find every use of some words, and put each year's in the order in which a sample takes them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Ints, changes, places_in_runs, shifted
from wsc_spark.common.grouping import sort_rows
from wsc_spark.common.tokens import Chunks, Forms
from wsc_spark.common.words import as_term
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import Lexicon

COLUMNS = ["id", "date", "year", "key", "text"]
EARLIEST = 20  # a word's first uses, which every sample has
TOKEN = re.compile(r"([^\W_]+)")
_JOINTS = re.compile(r"\s*|-")  # between a term's two words
_REACH = 160  # characters on each side


class Finder:
    def __init__(self, words: Iterable[str], lexicon: Lexicon, variants: Mapping[str, str]) -> None:
        spellings = defaultdict(set)
        for spelling, usual in variants.items():
            spellings[usual].add(spelling)
        self._words: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for word in words:
            for *first, last in map(TOKEN.findall, {word, *spellings[variants.get(word, word)]}):
                for ending in {last, *lexicon.plurals(last)}:
                    for parts in ((*first, ending), ("".join(first) + ending,)):
                        self._words[parts].add(word)

    def spans(self, texts: list[str]) -> Iterator[tuple[str, int, int, int]]:
        """Each use's word, text, start and end."""
        tokens = Chunks(texts).tokens(TOKEN)
        forms, starts = tokens.mapped(as_term), tokens.starts - tokens.offsets[tokens.texts]
        ends = starts + tokens.each(len, np.int64)
        for size in {len(parts) for parts in self._words}:
            matching = tokens.texts == shifted(tokens.texts, size - 1, -1)
            for place in range(size):
                matching &= shifted(
                    forms.among(frozenset(own[place] for own in self._words if len(own) == size)), place
                )
            for at in np.flatnonzero(matching).tolist():
                text, last = int(tokens.texts[at]), at + size - 1
                if all(_JOINTS.fullmatch(texts[text], ends[one], starts[one + 1]) for one in range(at, last)):
                    for word in self._words.get(tuple(forms.at(np.arange(at, last + 1))), ()):
                        yield word, text, int(starts[at]), int(ends[last])


def sightings(documents: pa.RecordBatch, finder: Finder, seed: int) -> pa.Table:
    """A row of `sightings` for every use. Its document's `lot`, and its `turn` in that document, are by chance."""
    rows, texts = documents.drop_columns("text").to_pylist(), documents["text"].to_pylist()
    found = [
        context(texts[text], start, end)
        | {"word": word, "doc_id": rows[text]["id"], "doc_key": (key := rows[text]["key"]), "start": start, "end": end}
        | {name: rows[text][name] for name in ("date", "year")}
        | {"lot": lot(seed, word, key), "turn": lot(seed, key, start)}
        for word, text, start, end in finder.spans(texts)
    ]
    table = sort_rows(pa.Table.from_pylist(found, SCHEMAS["sightings"]), "word", "doc_key", "turn")
    documents_of = np.cumsum(changes(Forms.of(table["word"]).ids, Forms.of(table["doc_key"]).ids))
    return table.drop_columns("turn").append_column("turn", [places_in_runs(documents_of)])


def counts(found: pa.Table) -> pa.Table:
    """Rows of `use_counts`, from all the sightings of some documents."""
    flagged = found.select(["word", "year"]).append_column("first", pc.equal(found["turn"], 0).cast(pa.int64()))
    sums = flagged.group_by(["word", "year"], use_threads=False).aggregate([("first", "count"), ("first", "sum")])
    return sums.rename_columns({"first_count": "uses", "first_sum": "documents"})


def shortlist(found: pa.Table, most: int) -> pa.Table:
    """All that a sample of `most` a year could want. It takes one use of each document before a second of any."""
    by_date = _ranks(found, "date", "doc_id", "doc_key", "start")
    return sort_rows(
        found.filter((by_date < EARLIEST) | (_ranks(found, "turn", "lot") < most)), "year", "word", "turn", "lot"
    )


def context(text: str, start: int, end: int) -> dict[str, str]:
    """A use and the whole words around it."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    before = re.sub(r"^\S*\s+", "", before) if start > _REACH else before
    after = re.sub(r"\s+\S*$", "", after) if end + _REACH < len(text) else after
    return {"before": before, "form": text[start:end], "after": after}


def lot(*names: object) -> int:
    return int.from_bytes(blake2b(repr(names).encode(), digest_size=7).digest())


def _ranks(found: pa.Table, *order: str) -> Ints:
    """Each row's place among its word's in its year."""
    rows = pc.sort_indices(found, [(name, "ascending") for name in ("word", "year", *order)]).to_numpy()
    ranks = np.empty(len(rows), np.int64)
    ranks[rows] = places_in_runs(np.cumsum(changes(Forms.of(found["word"]).ids[rows], found["year"].to_numpy()[rows])))
    return ranks
