"""Remake the years that new, changed or removed files touch."""

import heapq
from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any

from wsc_spark.pipeline.input_changes import InputChanges
from wsc_spark.pipeline.keys import Keys, mending_salt
from wsc_spark.pipeline.mending import Plan, plans, write_documents
from wsc_spark.pipeline.reading import Read, read_files, weight
from wsc_spark.pipeline.run import Run
from wsc_spark.workspace.manifest import WHOLE, Results, fingerprint
from wsc_spark.workspace.store import results
from wsc_spark.workspace.tables import SCHEMAS

# Years that are mended wait here until all are, since `ingest` must always answer to `sources`.
_WAITING = "mended"


def read_changed_files(run: Run, changes: InputChanges) -> None:
    fresh = read_files(run, changes.to_read(), sum(map(weight, changes.to_read())))
    years, old_years = changes.outdated | set(fresh.records), changes.old_years
    records = dict(fresh.records)
    if shared := {year for year in years if str(year) in old_years}:
        again = read_files(run, changes.sharing(shared), sum(map(weight, changes.sharing(shared))), shared)
        records = {year: fresh.records[year] + again.records[year] for year in {*fresh.records, *again.records}}
    made = _documents(run, {str(plan.year): plan for plan in plans(run, records)})
    sources = _sources(run, changes, fresh)
    run.manifest.stages.pop(_WAITING, None)
    run.draft.finish(
        sources=sources, ingest={year: result for year, result in old_years.items() if int(year) not in years} | made
    )


def _documents(run: Run, years: Mapping[str, Plan]) -> Results:
    # A year's key depends on what its documents say, so a touched or moved file is not tagged again.
    keys = {part: fingerprint(plan.year, plan.content, mending_salt(run.manifest)) for part, plan in years.items()}
    done = {
        part: result
        for stage in ("ingest", _WAITING)
        for part, result in run.draft.current(stage, keys).items()
        if result.counts.get("origin") == years[part].counts["origin"]
    }

    def mend(wave: Keys) -> Results:
        written = write_documents(run, [years[part] for part in wave])
        return results(wave, ["documents", "skipped"], written, {part: years[part].counts for part in wave})

    missing = {part: key for part, key in keys.items() if part not in done}
    run.stages["ingest"]["parts"] = list(missing)
    for made in run.in_waves(missing, {part: years[part].counts["words"] for part in missing}, mend):
        done |= made
        run.draft.finish(**{_WAITING: done})
    return done


def _sources(run: Run, changes: InputChanges, fresh: Read) -> Results:
    def merged(table: str, kept: Iterator[Mapping[str, Any]], names: list[str]) -> Iterator[Mapping[str, Any]]:
        new = (row for batch in run.draft.scratch.batches(names, SCHEMAS[table]) for row in batch.to_pylist())
        return heapq.merge(kept, new, key=itemgetter("source"))

    tables = {
        "sources": merged("sources", changes.kept("sources"), fresh.sources),
        "skipped": merged("skipped", changes.kept("skipped"), fresh.skipped),
    }
    made = run.draft.write_tables(changes.key, list(tables), [tables])
    counts = made[WHOLE].counts
    counts["bad"] = counts["left_out"] = 0
    for batch in run.draft.store.batches(made[WHOLE].files["skipped"], SCHEMAS["skipped"], ["bad", "rows"]):
        counts["left_out"] += sum(batch["rows"].to_pylist())
        counts["bad"] += sum(batch["rows"].filter(batch["bad"]).to_pylist())
    return made
