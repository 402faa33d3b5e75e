"""Remake the years that new, changed or removed files touch."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

from wsc_spark.corpus.ingest.changes import InputChanges
from wsc_spark.corpus.ingest.mending import YearPlan, plan_years, write_documents
from wsc_spark.corpus.ingest.reading import ScratchFiles, read_files
from wsc_spark.corpus.ingest.stage import mending_key
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results, fingerprint
from wsc_spark.engine.workspace.store import results
from wsc_spark.engine.workspace.tables import SCHEMAS


def read_changed_files(work: Work, changes: InputChanges) -> tuple[Results, Results]:
    """The results for the files and for the years. They are saved together, so that each answers to the other."""
    fresh = read_files(work, changes.to_read)
    touched_years = changes.outdated | set(fresh.records)
    records = dict(fresh.records)
    # A year is made from all its files, so the unchanged files of a touched year are read again.
    if old_years := {year for year in touched_years if str(year) in changes.old_years}:
        again = read_files(work, lambda: changes.sharing(old_years), old_years)
        records = {year: fresh.records[year] + again.records[year] for year in {*fresh.records, *again.records}}
    remade = _write_years(work, {str(plan.year): plan for plan in plan_years(work, records)})
    untouched = {year: result for year, result in changes.old_years.items() if int(year) not in touched_years}
    return _write_sources(work, changes, fresh), untouched | remade


def _write_years(work: Work, plans: Mapping[str, YearPlan]) -> Results:
    # A year's key depends on what its documents say, so a touched or moved file is not tagged again.
    keys = {year: fingerprint(plan.year, plan.content, mending_key(work.manifest)) for year, plan in plans.items()}
    done = {
        year: result
        for earlier in work.earlier()
        for year, result in earlier.items()
        if keys.get(year) == result.key and result.counts.get("origin") == plans[year].counts["origin"]
    }

    def mend(wave: Keys) -> Results:
        written = write_documents(work, [plans[year] for year in wave])
        return results(wave, ["documents", "skipped"], written, {year: plans[year].counts for year in wave})

    missing = {year: key for year, key in keys.items() if year not in done}
    work.summary["parts"] = list(missing)
    for made in work.in_waves(missing, {year: plan.counts["words"] for year, plan in plans.items()}, mend):
        done |= made
        work.hold(done)
    return done


def _write_sources(work: Work, changes: InputChanges, fresh: ScratchFiles) -> Results:
    def old_and_new_rows(table: str, scratch_files: list[str]) -> Iterator[Mapping[str, Any]]:
        new = (row for batch in work.scratch.batches(scratch_files, SCHEMAS[table]) for row in batch.to_pylist())
        return heapq.merge(changes.kept(table), new, key=itemgetter("source"))

    tables = {
        "sources": _each_file_once(old_and_new_rows("sources", fresh.sources)),
        "skipped": old_and_new_rows("skipped", fresh.skipped),
    }
    made = work.write_tables(changes.key, list(tables), [tables])
    counts = made[WHOLE].counts
    counts["bad"] = counts["left_out"] = 0
    for batch in work.store.batches(made[WHOLE].files["skipped"], SCHEMAS["skipped"], ["bad", "rows"]):
        counts["left_out"] += sum(batch["rows"].to_pylist())
        counts["bad"] += sum(batch["rows"].filter(batch["bad"]).to_pylist())
    return made


def _each_file_once(sources: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    """A large table has a row from each of its stretches."""
    for _, rows in groupby(sources, itemgetter("source")):
        first, *others = rows
        yield {**first, "years": sorted({year for row in (first, *others) for year in row["years"]})}
