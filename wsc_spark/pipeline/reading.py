"""Read files on the executors, into scratch files of records by year."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
from pyspark import Broadcast

from wsc_spark.ingest.listing import LISTING, Source
from wsc_spark.ingest.stage import RECORDS, Row, read_records
from wsc_spark.ocr.noise import noise
from wsc_spark.pipeline.run import Run
from wsc_spark.settings import Settings
from wsc_spark.text.tokens import BATCH_BYTES
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.store import Store, runs

_TASK_BYTES = 32 << 20
_FILE_BYTES = 10_000  # what opening a file costs, as if it were so much longer


@dataclass
class Read:
    """Scratch files. Those of `sources` and `skipped` are in the order of the input files."""

    sources: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    records: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


def weight(source: Source) -> int:
    return _FILE_BYTES + (source.size or 0)


def read_files(run: Run, sources: Iterable[Source], total: int, years: Container[int] | None = None) -> Read:
    """`total` is about the files' weight. With `years`, the records of all others are passed over."""
    scratch, engine = run.draft.scratch, run.engine
    shares = _shares(sources, min(_TASK_BYTES, total // (2 * engine.cores)))
    listings = [scratch.write("listing", "files", pa.Table.from_pylist(own, LISTING)).name for own in shares]
    read, task = Read(), partial(_read, scratch, frozenset(run.manifest.inputs), run.settings, engine.lexicon, years)
    for own in engine.spread(listings).map(task).collect() if listings else ():
        read.sources += own.sources
        read.skipped += own.skipped
        for year, names in own.records.items():
            read.records[year] += names
    return read


def _shares(sources: Iterable[Source], most: int) -> Iterator[list[Row]]:
    rest = iter(sources)
    while share := list(islice(rest, 1)):
        size = weight(share[0])
        while size < most and (source := next(rest, None)):
            share.append(source)
            size += weight(source)
        yield [source._asdict() for source in share]


def _read(
    scratch: Store,
    inputs: frozenset[str],
    settings: Settings,
    lexicon: Broadcast[Lexicon],
    wanted: Container[int] | None,
    listing: str,
) -> Read:
    files = scratch.read([listing], LISTING).to_pylist()
    years: dict[str, set[int]] = {file["source"]: set() for file in files}
    records: dict[int, list[str]] = {}
    held: list[Row] = []

    def flush() -> None:
        rows = pa.Table.from_pylist(sorted(held, key=lambda row: row["year"]), RECORDS)
        if settings.ocr.repair and held:
            shares = np.round(noise(rows["text"].to_pylist(), lexicon.value), 9)
            rows = rows.drop_columns("noise").append_column("noise", pa.array(shares))
        for year, own in runs(rows, "year"):
            records.setdefault(year, []).append(scratch.write("records", year, own).name)
        held.clear()

    with scratch.writer("skipped", "files") as skipped:
        size = 0
        for row in read_records(files, inputs, settings):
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
    return Read([sources.written.name], [skipped.written.name], records)
