"""Turn years' records into their documents: in order, each once, and mended."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import Broadcast

from wsc_spark.arrays import bounds_of
from wsc_spark.grouping import ordered, summed
from wsc_spark.ingest.stage import RECORDS, year_of
from wsc_spark.ocr.stage import SUSPECTS, mended, suspects
from wsc_spark.pipeline.bundles import bundles
from wsc_spark.pipeline.run import Run
from wsc_spark.pipeline.tasks import dealt, joined, regrouped
from wsc_spark.text.tokens import BATCH_BYTES, text_batches
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.store import Store, Written, runs
from wsc_spark.workspace.tables import SCHEMAS

_PIECE = 2 * BATCH_BYTES  # characters in a file of documents
_SEATS = pa.schema({"piece": pa.int64(), "seat": pa.int64()})  # of each record; a copy has none
_DETAILS = [name for name in RECORDS.names if name not in ("text", "title", "newspaper", "category")]


@dataclass(frozen=True)
class Plan:
    """What a year's records come to, known before any is mended."""

    year: int
    content: str
    counts: dict[str, int]
    noisy: bool
    pieces: list[int]  # their characters
    files: list[tuple[str, int, int]]  # each file of records, the first of its rows in `seats`, and its characters
    seats: str
    copies: str | None


def plans(run: Run, records: Mapping[int, Sequence[str]]) -> list[Plan]:
    scratch, years = (
        run.draft.scratch,
        bundles({year: len(records[year]) for year in sorted(records)}, 200, run.engine.cores),
    )
    tasks = run.engine.spread([[(year, records[year]) for year in own] for own in years])
    return tasks.flatMap(lambda own: [_plan(scratch, *year) for year in own]).collect() if records else []


def write_documents(run: Run, years: Sequence[Plan]) -> list[Written]:
    engine, store, scratch, lexicon = run.engine, run.draft.store, run.draft.scratch, run.engine.lexicon
    recurring = _recurring(run, [plan for plan in years if plan.noisy])
    sizes = {(plan.year, piece): size for plan in years for piece, size in enumerate(plan.pieces)}
    groups = bundles(sizes, _PIECE, engine.cores)
    group_of = {piece: group for group, pieces in enumerate(groups) for piece in pieces}

    def split(files: Sequence[tuple[str, int, str]]) -> Iterator[tuple[int, pa.Table]]:
        rows = _seated(scratch, files)
        pieces = zip(rows["year"].to_pylist(), rows["piece"].to_pylist(), strict=True)
        return dealt(rows, np.array([group_of[piece] for piece in pieces], np.int64))

    def mend(group: tuple[int, list[pa.Table]]) -> Iterator[Written]:
        rows = ordered(pa.concat_tables(group[1]), "year", "seat")
        counted = lru_cache(1)(lambda year: (recurring[year][0], scratch.read(recurring[year][1], SUSPECTS)))
        documents = (mended(batch, lexicon.value, counted) for batch in text_batches(rows.to_batches()))
        return store.write_by("documents", "year", documents)

    written = regrouped(engine.spread(_shares(years, engine.cores)), split, len(groups)).flatMap(mend).collect()
    for plan in (plan for plan in years if plan.copies):
        with store.writer("skipped", plan.year) as copies:
            for batch in scratch.batches([str(plan.copies)], SCHEMAS["skipped"]):
                copies.add_table(pa.table(batch))
        written.append(copies.written)
    return written


def _plan(scratch: Store, year: int, names: Sequence[str]) -> Plan:
    parts = [scratch.read([name], RECORDS, _DETAILS) for name in names]
    records = pa.concat_tables(parts)
    found = year_of(records)
    documents = records.select(["words", "characters", "noise"]).take(found.order)
    characters = documents["characters"].to_numpy()
    pieces = np.unique(bounds_of(characters)[:-1] // _PIECE, return_inverse=True)[1]
    seats = np.full((2, len(records)), -1)
    seats[:, found.order] = pieces, np.arange(len(pieces))
    firsts = bounds_of(np.array([len(part) for part in parts])).tolist()
    return Plan(
        year,
        found.content,
        {"words": pc.sum(documents["words"]).as_py(), "origin": found.origin},
        bool(documents["noise"].to_numpy().any()),
        np.bincount(pieces, characters).astype(int).tolist(),
        [
            (name, first, pc.sum(part["characters"]).as_py())
            for name, first, part in zip(names, firsts, parts, strict=False)
        ],
        scratch.write("seats", year, pa.table(list(seats), _SEATS)).name,
        scratch.write("skipped", year, found.copies).name if len(found.copies) else None,
    )


def _shares(years: Sequence[Plan], cores: int) -> list[list[tuple[str, int, str]]]:
    sizes = {(name, first, plan.seats): size for plan in years for name, first, size in plan.files}
    return bundles(sizes, 2 * _PIECE, cores)


def _seated(scratch: Store, files: Sequence[tuple[str, int, str]]) -> pa.Table:
    """The records that are no copies, with their places in their year."""
    parts, seats_in = [], lru_cache(1)(lambda name: scratch.read([name], _SEATS))
    for name, first, seats in files:
        rows = scratch.read([name], RECORDS)
        parts.append(
            pa.table(
                [*rows.columns, *seats_in(seats)[first : first + len(rows)].columns], [*RECORDS.names, *_SEATS.names]
            )
        )
    rows = pa.concat_tables(parts)
    return rows.filter(pc.greater_equal(rows["seat"], 0))


def _recurring(run: Run, years: Sequence[Plan]) -> dict[int, tuple[int, list[str]]]:
    """Each year's words, and the scratch file of its suspect forms that occur more than once."""
    if not years:
        return {}
    engine, scratch = run.engine, run.draft.scratch
    groups = bundles({plan.year: plan.counts["words"] for plan in years}, 10_000_000, engine.cores)
    group_of = {year: group for group, own in enumerate(groups) for year in own}

    def add_up(group: tuple[int, list[pa.Table]]) -> list[Written]:
        sums = summed(joined(group[1], SUSPECTS), ["year", "form"], "count")
        sums = sums.filter(pc.greater(sums["count"], 1)).sort_by("year")
        return [scratch.write("suspects", year, own) for year, own in runs(sums, "year")]

    split = partial(_suspects, scratch, engine.lexicon, group_of)
    files = regrouped(engine.spread(_shares(years, engine.cores)), split, len(groups)).flatMap(add_up).collect()
    return {
        plan.year: (plan.counts["words"], [file.name for file in files if file.part == str(plan.year)])
        for plan in years
    }


def _suspects(
    scratch: Store, lexicon: Broadcast[Lexicon], group_of: Mapping[int, int], files: Sequence[tuple[str, int, str]]
) -> Iterator[tuple[int, pa.Table]]:
    rows = _seated(scratch, files)
    for batch in text_batches(rows.filter(pc.greater(rows["noise"], 0)).to_batches()):
        for year, own in runs(suspects(batch, lexicon.value), "year"):
            yield group_of[year], pa.table(own.take(np.arange(len(own))))  # a slice would be sent whole
