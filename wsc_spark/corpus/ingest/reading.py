"""Read files on the executors, into scratch files of records by year."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pyarrow as pa
from pyspark import Broadcast

from wsc_spark.common.grouping import Row
from wsc_spark.common.sharing import bundles
from wsc_spark.common.tokens import BATCH_BYTES
from wsc_spark.corpus.ingest.documents import reader_of
from wsc_spark.corpus.ingest.listing import LISTING, Source
from wsc_spark.corpus.ingest.stretches import STRETCH_BYTES, Stretch, Surveyed, count_stretches, joined
from wsc_spark.corpus.ingest.surroundings import Folder
from wsc_spark.corpus.ingest.year import RECORDS, read_records
from wsc_spark.corpus.ocr.noise import noise
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.store import Store, split_runs
from wsc_spark.language import Lexicon, load_lexicon
from wsc_spark.settings import Settings

_TASK_BYTES = 32 << 20
_FILE_BYTES = 10_000  # what opening a file costs, as if it were so much longer


@dataclass
class ScratchFiles:
    """Those of `sources` and `skipped` are in the order of the input files."""

    sources: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    records: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))  # by year


def read_files(
    work: Work, sources: Callable[[], Iterable[Source]], years: Container[int] | None = None
) -> ScratchFiles:
    """`sources` may be too many to hold, so it is called for each pass. With `years`, others are passed over."""
    scratch, engine = work.scratch, work.engine
    task_weight = min(_TASK_BYTES, sum(map(_weight, sources())) // (2 * engine.cores))
    listings = [
        (scratch.write("listing", "files", pa.Table.from_pylist(files, LISTING)).name, stretches)
        for files, stretches in _files_by_task(sources(), _cut_large_tables(work, sources()), task_weight)
    ]
    read = partial(_read, scratch, frozenset(work.manifest.inputs), work.settings, engine.shared(load_lexicon), years)
    written = ScratchFiles()
    for by_one_task in engine.spread(listings).map(read).collect() if listings else ():
        written.sources += by_one_task.sources
        written.skipped += by_one_task.skipped
        for year, names in by_one_task.records.items():
            written.records[year] += names
    return written


def _weight(source: Source) -> int:
    return _FILE_BYTES + (source.size or 0)


def _cut_large_tables(work: Work, sources: Iterable[Source]) -> dict[str, list[Stretch]]:
    """By address. A sheet, or a file that may give way to another edition, is read whole."""
    settings, inputs = work.settings.ingest, frozenset(work.manifest.inputs)
    plain = (source for source in sources if not (source.reason or source.describes or source.editions))
    counts = ((source, count_stretches(source.name, source.size or 0)) for source in plain)
    parts = [(source, number) for source, count in counts if count > 1 for number in range(count)]
    if not parts:
        return {}

    def survey(part: tuple[Source, int]) -> Surveyed | None:
        source, number = part
        reader, file = reader_of(source, settings, Folder(settings, inputs))
        return reader.survey(file, source.size or 0, number)

    tasks = bundles(dict.fromkeys(parts, STRETCH_BYTES), _TASK_BYTES, work.engine.cores)
    surveyed, by_file = work.engine.spread(tasks).flatMap(lambda task: map(survey, task)).collect(), defaultdict(list)
    for (source, _), found in zip(parts, surveyed, strict=True):
        by_file[source.source].append(found)
    return {address: joined(found) for address, found in by_file.items()}


def _files_by_task(
    sources: Iterable[Source], cut: Mapping[str, Sequence[Stretch]], task_weight: int
) -> Iterator[tuple[list[Row], dict[int, Stretch]]]:
    """A file that is `cut` is listed once for each stretch. Those are given by their places among the task's files."""
    files, stretches, weight = list[Row](), dict[int, Stretch](), 0
    for source in sources:
        its_stretches: Sequence[Stretch | None] = cut.get(source.source) or [None]
        for stretch in its_stretches:
            stretches |= {len(files): stretch} if stretch else {}
            files.append(source._asdict())
            weight += _weight(source) // len(its_stretches)
            if weight >= task_weight:
                yield files, stretches
                files, stretches, weight = [], {}, 0
    if files:
        yield files, stretches


def _read(
    scratch: Store,
    inputs: frozenset[str],
    settings: Settings,
    lexicon: Broadcast[Lexicon],
    wanted: Container[int] | None,
    task: tuple[str, Mapping[int, Stretch]],
) -> ScratchFiles:
    listing, stretches = task
    files = scratch.read([listing], LISTING).to_pylist()
    years: dict[str, set[int]] = {file["source"]: set() for file in files}
    records: dict[int, list[str]] = {}
    held: list[Row] = []

    def flush() -> None:
        rows = pa.Table.from_pylist(sorted(held, key=lambda row: row["year"]), RECORDS)
        if settings.ocr.repair and held:
            shares = np.round(noise(rows["text"].to_pylist(), lexicon.value), 9)
            rows = rows.drop_columns("noise").append_column("noise", pa.array(shares))
        for year, year_rows in split_runs(rows, "year"):
            records.setdefault(year, []).append(scratch.write("records", year, year_rows).name)
        held.clear()

    with scratch.writer("skipped", "files") as skipped:
        size = 0
        for row in read_records(files, stretches, inputs, settings):
            if "reason" in row:
                skipped.add([row])
                continue
            years[row["source"]].add(row["year"])
            if wanted is None or row["year"] in wanted:
                held.append(row)
                if (size := size + row["characters"] + 500) > BATCH_BYTES:
                    flush()
                    size = 0
        flush()
    with scratch.writer("sources", "files") as sources:
        sources.add(file | {"years": sorted(years[file["source"]])} for file in files)
    return ScratchFiles([sources.written.name], [skipped.written.name], records)
