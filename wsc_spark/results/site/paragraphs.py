"""The paragraphs around quotations, each kept once, in files small enough to load for one quotation."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row, group_rows
from wsc_spark.corpus.passage import REACH, paragraph_bounds
from wsc_spark.corpus.shelf import documents_named, years_of
from wsc_spark.engine.processes import map_batches
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.results.site.folder import Folder, text_hash
from wsc_spark.senses.model import Quote
from wsc_spark.senses.uses.source import USES

_SHARD_QUOTES, _TASK_QUOTES = 500, 100_000
_PLACES = ["word", "year", "doc_id", "doc_key", "start", "end", "offset"]


@dataclass(frozen=True, eq=False)
class _Quoted:
    """One year's quotations."""

    year: int
    uses: pa.Table
    others: list[Row]

    def __len__(self) -> int:
        return len(self.uses) + len(self.others)

    @property
    def shards(self) -> int:
        return math.ceil(len(self) / _SHARD_QUOTES)


def write_paragraphs(workspace: Workspace, folder: Folder, others: Sequence[Quote]) -> dict[int, int]:
    """Of every use that was read, and of `others`, which have no places. Gives each year's number of files."""
    has_places = USES.is_in(workspace.manifest)
    uses = workspace.table("uses", columns=_PLACES) if has_places else SCHEMAS["uses"].empty_table()
    others_by_year = group_rows(map(dict, others), "year")
    years = [_Quoted(year, uses.filter(pc.field("year") == year), others_by_year[year]) for year in years_of(workspace)]
    task = partial(_write_years, workspace, folder)
    list(map_batches("paragraphs", task, {quoted: len(quoted) for quoted in years}, _TASK_QUOTES))
    return {quoted.year: quoted.shards for quoted in years}


def _write_years(workspace: Workspace, folder: Folder, years: list[_Quoted]) -> None:
    for quoted in years:
        placed, sought = group_rows(quoted.uses.to_pylist(), "doc_id"), group_rows(quoted.others, "doc_id")
        files: dict[int, list[tuple[str, list[str]]]] = defaultdict(list)
        for document in documents_named(workspace, quoted.year, {*placed, *sought}, ["id", "key", "text"]):
            id, text = document["id"], document["text"]
            spans = [
                (use["start"] - use["offset"], use["end"] + REACH)
                for use in placed[id]
                if use["doc_key"] == document["key"]
            ]
            spans += [(at, at + len(row["quote"])) for row in sought[id] if (at := text.find(row["quote"])) >= 0]
            files[text_hash(id) % quoted.shards] += ((id, run) for run in _runs(text, spans))
        for number, runs in files.items():
            folder.put(f"text/{quoted.year}-{number}", runs)


def _runs(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[list[str]]:
    """The paragraphs that any span reaches into, with neighbours together."""
    bounds = list(paragraph_bounds(text))
    reached = {at for start, end in spans for at in range(bisect_right(bounds, start) - 1, bisect_left(bounds, end))}
    for is_reached, numbers in groupby(range(len(bounds) - 1), reached.__contains__):
        if is_reached:
            yield [text[bounds[number] : bounds[number + 1]] for number in numbers]
