"""The Spark steps that look at the lists of all years at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa
from pyspark import RDD

from wsc_spark.arrays import distinct
from wsc_spark.attest import stage as attesting
from wsc_spark.attest.uses import uses
from wsc_spark.grouping import ordered, summed
from wsc_spark.measure.mentions import Mentions, occurrences
from wsc_spark.pipeline.bundles import bundle_bounds, bundles
from wsc_spark.pipeline.engine import Engine
from wsc_spark.pipeline.keys import Keys
from wsc_spark.pipeline.run import Run
from wsc_spark.pipeline.tasks import dealt, joined, regrouped
from wsc_spark.pool import stage as pooling
from wsc_spark.pool.company import Listed
from wsc_spark.runtime.language import language
from wsc_spark.settings import PoolSettings
from wsc_spark.sift import stage as sifting
from wsc_spark.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.store import Store, Written, results, runs
from wsc_spark.workspace.tables import SCHEMAS

_TASK_ROWS = 300_000  # lists, or words' uses in them
_TASK_MENTIONS = 3_000_000


def sift(run: Run, keys: Keys) -> Iterator[Results]:
    engine, store, lexicon = run.engine, run.draft.store, run.engine.lexicon
    settings, max_terms = run.settings.sift, run.settings.graph.max_list_terms
    years, files = _shares(run.manifest, "extract", "lists", _TASK_ROWS, engine.cores)
    group_of = np.zeros(10_000, np.int64)
    for group, own in enumerate(years):
        group_of[own] = group

    def read(*columns: str) -> "RDD[pa.Table]":
        return engine.spread(files).map(lambda own: store.read(own, SCHEMAS["lists"], columns))

    listed = read("year", "terms", "capitalised").map(lambda lists: sifting.listings(lists, lexicon.value))
    recurring = _by_first_column(listed, sifting.LISTINGS, sifting.recurring)
    forms = sifting.vocabulary(recurring, lexicon.value, language().load("variants"), settings)
    shared = engine.share(forms)

    def by_passage(lists: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        printed = sifting.printings(lists, max_terms)
        return dealt(printed, printed["passage"].to_numpy() % len(files))

    def by_year(group: tuple[int, list[pa.Table]]) -> Iterator[tuple[int, pa.Table]]:
        later = sifting.reprints(joined(group[1], sifting.PRINTINGS))
        return dealt(later, group_of[later["year"].to_numpy()])

    def write(group: tuple[int, list[pa.Table]]) -> Iterator[tuple[Written, int]]:
        lists, reprints = store.read(files[group[0]], SCHEMAS["lists"]), joined(group[1], sifting.PRINTINGS)
        for year, own in runs(
            sifting.evidence(lists, shared.value, reprints, lexicon.value, settings, max_terms), "year"
        ):
            yield store.write("evidence", year, own), sifting.digest(own)

    passages = regrouped(read("year", "terms", "passage"), by_passage, len(files))
    made = regrouped(passages, by_year, len(files)).flatMap(write).collect()
    written = [store.write("vocabulary", WHOLE, forms), *(file for file, _ in made)]
    yield results(keys, ["vocabulary", "evidence"], written, {file.part: {"digest": digest} for file, digest in made})


def pool(run: Run, keys: Keys) -> Iterator[Results]:
    store = run.draft.store
    found = neighbours(run.engine, evidence(run.engine, store, run.manifest, pooling.COLUMNS), run.settings.pool)
    yield results(keys, ["neighbours"], found.map(lambda rows: store.write("neighbours", WHOLE, rows)).collect())


def attest(run: Run, keys: Keys) -> Iterator[Results]:
    engine, store, workspace = run.engine, run.draft.store, run.workspace
    facets = workspace.only(WHOLE)
    words = tracked_words(workspace)
    counted = attested(
        engine,
        evidence(engine, store, run.manifest),
        words,
        lambda first, last: facets.between("facets", first, last),
        list(attesting.TABLES),
    )
    written = counted.flatMap(lambda tables: [store.write(name, WHOLE, rows) for name, rows in tables]).collect()
    _, files = _shares(run.manifest, "measure", "mentions", _TASK_MENTIONS, engine.cores)
    mentions = engine.spread(files).map(lambda own: store.read(own, SCHEMAS["mentions"]))
    written.append(store.write("occurrences", WHOLE, occurring(engine, mentions, words)))
    yield results(keys, [*attesting.TABLES, "occurrences"], written)


def evidence(engine: Engine, store: Store, manifest: Manifest, columns: Sequence[str] = ()) -> "RDD[pa.Table]":
    _, files = _shares(manifest, "sift", "evidence", _TASK_ROWS, engine.cores)
    return engine.spread(files).map(lambda own: store.read(own, SCHEMAS["evidence"], columns))


def neighbours(engine: Engine, lists: "RDD[pa.Table]", settings: PoolSettings) -> "RDD[pa.Table]":
    """The `neighbours` table, in pieces of whole words and in order."""
    counted = lists.map(pooling.documents_by_word)
    words = ordered(_by_first_column(counted, pooling.LISTED, lambda own: pooling.frequent(own, settings)), "word")
    shared, size = engine.share(words.combine_chunks()), len(words)
    firsts = bundle_bounds(words["documents"].to_numpy(), 4 * _TASK_ROWS, engine.cores)[1:-1]

    def split(own: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        pairs = pooling.pairs(own, shared.value["word"].combine_chunks())
        return dealt(pairs, np.searchsorted(firsts * size, pairs["pair"].to_numpy(), "right"))

    groups = regrouped(lists, split, len(firsts) + 1)
    return groups.map(lambda group: pooling.neighbours(joined(group[1], pooling.PAIRS), shared.value, settings))


def attested(
    engine: Engine,
    lists: "RDD[pa.Table]",
    words: Mapping[str, int],
    facets: Callable[[str, str], pa.Table],
    tables: Sequence[str],
) -> "RDD[Iterator[tuple[str, pa.Table]]]":
    """`tables`, in pieces of whole words and in order. `words` have their documents; `facets` has those of a range."""
    groups = bundles(words, _TASK_ROWS, engine.cores)
    group_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    shared, ranges = engine.share((pa.array(list(words), pa.string()), group_of)), [(own[0], own[-1]) for own in groups]

    def split(own: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        listed, (names, group_of) = Listed.of(own), shared.value
        numbers = listed.numbers(names)
        places = np.flatnonzero(listed.is_term & (numbers >= 0))
        group, rows = np.divmod(distinct(group_of[numbers[places]] * len(own) + listed.lists[places]), max(len(own), 1))
        return dealt(own, group, rows)

    def count(group: tuple[int, list[pa.Table]]) -> Iterator[tuple[str, pa.Table]]:
        if group[1]:
            found = uses(pa.concat_tables(group[1]).combine_chunks(), facets(*ranges[group[0]]))
            yield from ((name, attesting.TABLES[name](found)) for name in tables)

    return regrouped(lists, split, len(groups)).map(count)


def occurring(engine: Engine, mentions: "RDD[pa.Table]", words: Mapping[str, int]) -> pa.Table:
    """The `occurrences` table. It has a row for a word and a year at most, so it fits the driver."""
    keys = engine.share(Mentions(engine.lexicon.value, language().load("variants")).keys(words))
    found = mentions.map(lambda own: occurrences(own, keys.value)).collect()
    return ordered(summed(joined(found, SCHEMAS["occurrences"]), ["word", "year"], "documents"), "word", "year")


def tracked_words(workspace: Workspace) -> dict[str, int]:
    """In order, with their numbers of documents."""
    tracked: dict[str, Any] = dict.fromkeys(workspace.table("paths", columns=["word"])["word"].to_pylist(), 1)
    for batch in workspace.batches("neighbours", columns=["word", "word_documents"]):
        sizes = pa.table(batch).group_by(["word", "word_documents"], use_threads=False).aggregate([])
        tracked |= {word: size for word, size in zip(*sizes.to_pydict().values(), strict=True) if word in tracked}
    return tracked


def _shares(
    manifest: Manifest, stage: str, table: str, most: int, cores: int
) -> tuple[list[list[int]], list[list[str]]]:
    """Whole years for each task, and their files."""
    years = bundles(manifest.by_year(stage, table), most, cores)
    return years, [[file for year in own for file in manifest.results(stage)[str(year)].files[table]] for own in years]


def _by_first_column(counts: "RDD[pa.Table]", schema: pa.Schema, add_up: Callable[[pa.Table], pa.Table]) -> pa.Table:
    """What `add_up` leaves of the rows, when it sees all those of a word together."""
    groups = counts.getNumPartitions()

    def split(own: pa.Table) -> Iterator[tuple[int, pa.Table]]:
        return dealt(own, np.array([crc32(word.encode()) for word in own[0].to_pylist()], np.int64) % groups)

    return pa.concat_tables(regrouped(counts, split, groups).map(lambda own: add_up(joined(own[1], schema))).collect())
