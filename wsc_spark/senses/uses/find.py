"""Count each word's uses in a section's index, and keep a fair draw of each year's as its `use_index`."""

from zlib import crc32

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsc_spark.common.arrays import Flags, Ints, is_first_of_its_value, places_in_runs, scramble
from wsc_spark.common.tokens import Forms
from wsc_spark.corpus.index.marks import CAPITAL, KINDS_OF_MATCH, LOWER_CASE, USE, case_of, kind_of
from wsc_spark.corpus.index.stage import GAP
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.stream import Stream

COUNTS = ("uses", "documents", "names", "halves", "garbled", "capitals", "lower_case")
INDEX = SCHEMAS["use_index"]
FRAME = 3  # uses with the same tokens, this far on each side, are one passage
_INDEXED = 32  # uses of a word in a year
_LAST_TURN = (1 << 14) - 1  # later ones are drawn together, so that a word, a turn and a draw sort as one number


def find_uses(stream: Stream, tokens: pa.Table, year: int, section: int) -> tuple[pa.Table, pa.Table]:
    """Rows of `use_counts` and of `use_index`. `tokens` are the section's `document_tokens`.

    A use's `turn` is its place among its word's in its document, and `draw` is its document's among the word's
    documents. Both orders are random, and the same in every run.
    """
    words, positions = stream.matches()
    marks, openings = stream.marks.take(positions), tokens["position"].to_numpy()
    counts = count_kinds(words.ids, marks, len(words.forms))

    is_use = kind_of(marks) == USE
    ids, positions = words.ids[is_use], positions[is_use]
    rows = np.repeat(np.arange(len(openings)), np.diff(openings, append=len(stream.marks))).take(positions)
    starts = tokens["starts"].combine_chunks().flatten().to_numpy().take(positions - GAP * rows)
    documents, word_in_document = tokens["document"].to_numpy().take(rows), ids * len(openings) + rows
    order = np.argsort(word_in_document << 24 | _random(24, documents, starts, 0), kind="stable")
    ids, positions, documents, turns = (
        ids[order],
        positions[order],
        documents[order],
        places_in_runs(word_in_document[order]),
    )
    counts["documents"] = np.bincount(ids[turns == 0], minlength=len(words.forms))

    draws = _random(31, documents, Forms(words.forms, ids).each(lambda word: crc32(word.encode()), np.int64), 0)
    frames = _random(31, *(stream.hashes(positions + by) for by in range(-FRAME, FRAME + 1) if by))
    at = _first_drawn(ids, turns, draws, frames)
    index = {"word": Forms(words.forms, ids).strings(at), "year": np.full(len(at), year)}
    index |= {"section": np.full(len(at), section), "position": positions[at], "document": documents[at]}
    index |= {"turn": turns[at], "draw": draws[at], "frame": frames[at]}
    index |= {"company": _as_lists(stream.company(positions[at], positions[at]))}
    index |= {"construction": _as_lists(stream.constructions(positions[at]))}
    counted = pa.table(counts | {"word": words.forms, "year": np.full(len(words.forms), year)}, SCHEMAS["use_counts"])
    return counted.filter(sum(counts[kind] for kind in KINDS_OF_MATCH) > 0), pa.table(index).cast(INDEX)


def count_kinds(words: Ints, marks: NDArray[np.int8], size: int) -> dict[str, Ints]:
    """All of COUNTS but `documents`, for each of `size` words. `words` and `marks` are (matches,)."""
    kinds, cases = kind_of(marks), case_of(marks)
    flags: dict[str, Flags] = {name: kinds == kind for kind, name in enumerate(KINDS_OF_MATCH)}
    flags |= {"capitals": flags["uses"] & (cases == CAPITAL), "lower_case": flags["uses"] & (cases == LOWER_CASE)}
    return {name: np.bincount(words[chosen], minlength=size) for name, chosen in flags.items()}


def first_drawn(uses: pa.Table) -> pa.Table:
    """From the `use_index` of several sections of a year: the rows that drawing from them as one would give."""
    turns, draws, frames = (uses[name].to_numpy().astype(np.int64) for name in ("turn", "draw", "frame"))
    return uses.take(_first_drawn(Forms.of(uses["word"]).in_order().ids, turns, draws, frames))


def _first_drawn(words: Ints, turns: Ints, draws: Ints, frames: Ints) -> Ints:
    """Of each word: one use of each document before a second, and each passage once."""
    order = np.argsort(words << 45 | np.minimum(turns, _LAST_TURN) << 31 | draws, kind="stable")
    order = order[is_first_of_its_value((words << 31 | frames)[order])]
    return order[places_in_runs(words[order]) < _INDEXED]


def _as_lists(rows: Ints) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1])


def _random(bits: int, *columns: Ints | int) -> Ints:
    return (scramble(*map(np.asarray, columns)) >> np.uint64(64 - bits)).astype(np.int64)
