"""Turn years' records into their documents: in order, each once, and mended.

A year may be too large for one task. So its records are first planned without their text: each gets a position in its
year, and a section, which is one file of `documents`. Then the text goes to the sections' tasks, and is mended there.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import Broadcast

from wsc_spark.common.arrays import bounds_of
from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import bundles
from wsc_spark.common.tokens import BATCH_BYTES, text_batches
from wsc_spark.corpus.documents import SECTION, section_id, write_sections
from wsc_spark.corpus.fields import FIELDS
from wsc_spark.corpus.ingest.year import RECORDS, year_of
from wsc_spark.corpus.ocr.mend import SUSPECTS, count_suspects, mend_documents
from wsc_spark.engine.spark.shuffle import concat_tables, partition_by_word, partition_rows, shuffle
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.store import Store, Written, split_runs
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import Lexicon, load_lexicon

_SECTION_CHARACTERS = 2 * BATCH_BYTES
_TASK_FILES, _TASK_WORDS = 200, 10_000_000
_PLACES = pa.schema({SECTION: pa.int64(), "position": pa.int64()})  # of each record; a copy has -1
_WITHOUT_TEXT = [name for name in RECORDS.names if name not in ("text", "fields", *FIELDS)]


class RecordFile(NamedTuple):
    name: str
    places: str  # the scratch file with the places of its year's records
    first_place: int  # the row there of its first record


@dataclass(frozen=True)
class YearPlan:
    """What a year's records come to, known before any is mended."""

    year: int
    content: str  # a digest of what its documents say
    counts: dict[str, int]
    is_noisy: bool
    section_sizes: list[int]  # in characters
    file_sizes: dict[RecordFile, int]
    copies: str | None  # the scratch file with their rows of `skipped`


def plan_years(work: Work, records: Mapping[int, Sequence[str]]) -> list[YearPlan]:
    """`records` are each year's scratch files."""
    if not records:
        return []
    scratch = work.scratch
    tasks = bundles({year: len(records[year]) for year in sorted(records)}, _TASK_FILES, work.engine.cores)
    files_by_task = work.engine.spread([{year: records[year] for year in years} for years in tasks])
    return files_by_task.flatMap(
        lambda files: [_plan_year(scratch, year, files[year], _SECTION_CHARACTERS) for year in files]
    ).collect()


def write_documents(work: Work, plans: Sequence[YearPlan]) -> list[Written]:
    engine, store, scratch = work.engine, work.store, work.scratch
    lexicon = engine.shared(load_lexicon)
    recurring = _count_recurring_suspects(work, [plan for plan in plans if plan.is_noisy])
    sizes = {section_id(plan.year, number): size for plan in plans for number, size in enumerate(plan.section_sizes)}
    tasks = bundles(sizes, _SECTION_CHARACTERS, engine.cores)
    task_of = {section: task for task, sections in enumerate(tasks) for section in sections}

    def send_to_sections(files: Sequence[RecordFile]) -> Iterator[tuple[int, pa.Table]]:
        rows = _read_placed_records(scratch, files)
        return partition_rows(rows, np.array([task_of[section] for section in rows[SECTION].to_pylist()], np.int64))

    def mend(received: tuple[int, list[pa.Table]]) -> Iterator[Written]:
        @lru_cache(1)
        def suspects_of(year: int) -> tuple[int, pa.Table]:
            words, files = recurring[year]
            return words, scratch.read(files, SUSPECTS)

        rows = sort_rows(pa.concat_tables(received[1]), "year", "position")
        documents = (
            mend_documents(batch, lexicon.value, suspects_of).append_column(SECTION, batch[SECTION])
            for batch in text_batches(rows.to_batches())
        )
        return (file for _, file in write_sections(store, "documents", documents))

    files = engine.spread(_files_by_task(plans, engine.cores))
    written = shuffle(files, send_to_sections, len(tasks)).flatMap(mend).collect()
    for plan in (plan for plan in plans if plan.copies):
        with store.writer("skipped", plan.year) as copies:
            for batch in scratch.batches([str(plan.copies)], SCHEMAS["skipped"]):
                copies.add_table(pa.table(batch))
        written.append(copies.written)
    return written


def _plan_year(scratch: Store, year: int, names: Sequence[str], section_size: int) -> YearPlan:
    tables = [scratch.read([name], RECORDS, _WITHOUT_TEXT) for name in names]
    records = pa.concat_tables(tables)
    sorted_year = year_of(records)
    documents = records.select(["words", "characters", "noise"]).take(sorted_year.order)

    characters = documents["characters"].to_numpy()
    characters_before = bounds_of(characters)[:-1]
    sections = np.unique(characters_before // section_size, return_inverse=True)[1]  # numbered without gaps
    places = np.full((2, len(records)), -1)
    places[:, sorted_year.order] = section_id(year, 0) + sections, np.arange(len(sections))
    places_file = scratch.write("places", year, pa.table(list(places), _PLACES)).name

    first_rows = bounds_of(np.array([len(table) for table in tables])).tolist()
    file_sizes = {
        RecordFile(name, places_file, first_row): pc.sum(table["characters"]).as_py()
        for name, first_row, table in zip(names, first_rows, tables, strict=False)
    }
    return YearPlan(
        year,
        sorted_year.content,
        counts={"words": pc.sum(documents["words"]).as_py(), "origin": sorted_year.origin},
        is_noisy=bool(documents["noise"].to_numpy().any()),
        section_sizes=np.bincount(sections, characters).astype(int).tolist(),
        file_sizes=file_sizes,
        copies=scratch.write("skipped", year, sorted_year.copies).name if len(sorted_year.copies) else None,
    )


def _files_by_task(plans: Sequence[YearPlan], cores: int) -> list[list[RecordFile]]:
    sizes = {file: size for plan in plans for file, size in plan.file_sizes.items()}
    return bundles(sizes, 2 * _SECTION_CHARACTERS, cores)


def _read_placed_records(scratch: Store, files: Sequence[RecordFile]) -> pa.Table:
    """The records that are no copies, each with its `section` and `position`."""
    read_places = lru_cache(1)(lambda name: scratch.read([name], _PLACES))
    tables = []
    for file in files:
        records = scratch.read([file.name], RECORDS)
        places = read_places(file.places).slice(file.first_place, len(records))
        tables.append(pa.table([*records.columns, *places.columns], [*RECORDS.names, *_PLACES.names]))
    rows = pa.concat_tables(tables)
    return rows.filter(pc.greater_equal(rows["position"], 0))


def _count_recurring_suspects(work: Work, plans: Sequence[YearPlan]) -> dict[int, tuple[int, list[str]]]:
    """Each year's number of words, and the scratch files of its suspect forms that occur more than once."""
    if not plans:
        return {}
    engine, scratch = work.engine, work.scratch
    words = {plan.year: plan.counts["words"] for plan in plans}
    senders = _files_by_task(plans, engine.cores)
    tasks = max(engine.cores, sum(words.values()) // _TASK_WORDS)

    def add_up(received: tuple[int, list[pa.Table]]) -> list[Written]:
        sums = sum_by(concat_tables(received[1], SUSPECTS), ["year", "form"], "count")
        sums = sums.filter(pc.greater(sums["count"], 1)).sort_by("year")
        return [scratch.write("suspects", year, rows) for year, rows in split_runs(sums, "year")]

    count = partial(_count_suspects, scratch, engine.shared(load_lexicon), tasks)
    written = shuffle(engine.spread(senders), count, tasks).flatMap(add_up).collect()
    return {year: (words[year], [file.name for file in written if file.part == str(year)]) for year in words}


def _count_suspects(
    scratch: Store, lexicon: Broadcast[Lexicon], tasks: int, files: Sequence[RecordFile]
) -> Iterator[tuple[int, pa.Table]]:
    rows = _read_placed_records(scratch, files)
    for batch in text_batches(rows.filter(pc.greater(rows["noise"], 0)).to_batches()):
        yield from partition_by_word(pa.table(count_suspects(batch, lexicon.value)), "form", tasks)
