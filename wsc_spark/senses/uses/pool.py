"""Pool a word's uses over the years: which words are examined, in what order uses are drawn, and how many."""

from collections import defaultdict
from collections.abc import Mapping
from zlib import crc32

import numpy as np
import pyarrow as pa

from wsc_spark.common.arrays import Ints, is_first_of_its_value, places_in_runs, scramble
from wsc_spark.common.grouping import Row
from wsc_spark.language import Lexicon, usual_spellings
from wsc_spark.senses.uses.stage import Look, is_name
from wsc_spark.settings import PoolSettings, Settings

_FEWEST_FIRST_LOOKS = 500  # a small vocabulary needs little screening
_SPARE = 1.4  # times a sample is drawn, since reprints show only once their text is read


def examined_words(
    totals: pa.Table, lexicon: Lexicon, variants: Mapping[str, str], settings: Settings
) -> dict[str, Row]:
    """In order, with their `spellings` and their counts. `totals` has each spelling's sums of `use_counts`."""
    counts = {row["word"]: row for row in totals.to_pylist()}
    usual = {}
    if settings.sift.spellings == "merge":
        listed = lexicon.adjectives | lexicon.verbs | lexicon.nouns
        sizes = {word: row["uses"] for word, row in counts.items()}
        usual = usual_spellings(sizes, listed, variants)
    spellings = defaultdict(list)
    for form in sorted(counts):
        spellings[usual.get(form, form)].append(form)

    examined = {}
    for word, forms in sorted(spellings.items()):
        sums = {name: sum(counts[form][name] for form in forms) for name in totals.column_names if name != "word"}
        is_usable = sums["uses"] >= settings.pool.min_uses and not (is_name(sums) and settings.sift.names == "drop")
        if is_usable:
            examined[word] = sums | {"word": word, "spellings": forms}
    return examined


def drawing_order(
    word: str, years: Ints, turns: Ints, draws: Ints, documents: Ints, positions: Ints, frames: Ints
) -> Ints:
    """Of its rows of `use_index`. Round the years in a random order, one use from each, and each passage once.

    So every year weighs the same, a thin year gives all it has, and a new year leaves the others' order as it was.
    """
    in_years = np.lexsort((positions, documents, draws, turns, years))
    rounds = places_in_runs(years[in_years])
    chance = scramble(years[in_years], rounds, np.array(crc32(word.encode())))
    chance[0] = 0  # even the smallest sample has the word's first year
    order: Ints = in_years[np.lexsort((chance, rounds))]
    return order[is_first_of_its_value(frames[order])]


def by_promise(promise: Mapping[str, float], uses: Mapping[str, int]) -> list[str]:
    """The likeliest to have changed first. In an archive too short to show a change, that is the commonest."""
    return sorted(promise, key=lambda word: (-promise[word], -uses[word], word))


def choose_looks(scores: Mapping[str, float], uses: Mapping[str, int], settings: PoolSettings) -> dict[str, Look]:
    first = max(_FEWEST_FIRST_LOOKS, settings.first_share * len(scores))
    return {word: "first" if rank < first else "brief" for rank, word in enumerate(by_promise(scores, uses))}


def sample_size(look: Look, settings: PoolSettings) -> int:
    """A first look's probes are no fair sample, so it has a brief one besides."""
    return settings.close_uses if look == "close" else settings.brief_uses


def with_spare(size: int) -> int:
    return round(_SPARE * size)
