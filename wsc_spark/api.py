"""The Python API. `run` needs Spark; all else needs no Java."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from wsc_spark.common.grouping import Row
from wsc_spark.common.words import as_term
from wsc_spark.engine.workspace import reader
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import UsageError

if TYPE_CHECKING:
    import pandas
    from pyspark.sql import DataFrame, SparkSession

Address = str | PathLike[str]


@dataclass(frozen=True)
class History:
    """A word's senses and events. As a notebook cell's value, it draws the word's page."""

    word: str
    senses: list[Row] = field(repr=False)  # `id`, `name`, `terms`, `evidence`, `years` (with their documents), `quotes`
    events: list[Row] = field(repr=False)  # rows of `events`
    _page: tuple[Row, Row] = field(repr=False)

    def _repr_html_(self) -> str:
        from wsc_spark.results.site.notebook import frame

        return frame(*self._page)


class Workspace:
    """One version of a workspace. It stays that version, whatever is published meanwhile."""

    def __init__(self, address: Address, version: int | None = None) -> None:
        """The current version, or a kept one."""
        self._reader = reader.Workspace.open(fspath(address), version)

    def __repr__(self) -> str:
        return f"<Workspace {self._reader.root}, version {self.version}>"

    @property
    def version(self) -> int:
        return self._reader.manifest.number

    def arrow(self, table: str, word: str | None = None) -> pa.Table:
        """A table, or its rows that name `word`."""
        word = word and as_term(word)
        self._reader.require(table, word)
        return self._reader.table(table, word)

    def pandas(self, table: str, word: str | None = None) -> "pandas.DataFrame":
        return self.arrow(table, word).to_pandas()

    def history(self, word: str) -> History:
        from wsc_spark.results.history import word_history
        from wsc_spark.results.site.pages import overview
        from wsc_spark.results.site.word_page import spellings_by_word, word_page

        self._reader.require("events")
        history = word_history(self._reader, as_term(word), "page")
        if not history.senses:
            raise UsageError(f"{word!r} has no senses in {self._reader.root}. `wsc show` says why.")
        page = word_page(history, [as_term(word), *spellings_by_word(self._reader)[history.word]])
        return History(history.word, page["senses"], list(map(dict, history.events)), (overview(self._reader), page))

    def write_graphml(self, year: int, file: Address) -> None:
        """The graph of the slice that holds `year`, into a new file."""
        from wsc_spark.results.site.slice_graph import slice_graph

        graph = slice_graph(self._reader, year)
        with Path(file).open("xb") as out:
            graph.write_graphml(out)

    def write_report(self, folder: Address) -> Path:
        """Write the explorer, and give the path of its first page."""
        from wsc_spark.results.site.writer import write_report

        return write_report(self._reader, Path(folder).absolute())


def spark_settings() -> dict[str, str]:
    """What a session needs for `run`: `SparkSession.builder.config(map=spark_settings())`. It sets up if need be."""
    from wsc_spark.engine.spark.session import session_settings

    return session_settings()


def run(
    documents: "DataFrame | Address | Sequence[Address] | None",
    out: Address,
    *,
    spark: "SparkSession | None" = None,
    preset: str | None = None,
    settings: Mapping[str, object] | None = None,
    skip_bad: bool = False,
    add: bool = False,
    replace: bool = False,
    reset: bool = False,
    unset: Sequence[str] = (),
) -> Workspace:
    """As `wsc run`, on files or on a DataFrame with `text` and `date` or `year`. The caller's session is left running.

    With no `documents`, it reads the workspace's inputs again. `settings` are as for `--set`, such as
    {"graph.slice_years": 10, "trace.words": ["train"]}. The other arguments are the command's options of their names.
    """
    from pyspark.sql import DataFrame

    from wsc_spark.common.progress import say
    from wsc_spark.engine.workspace.notes import summary_file
    from wsc_spark.engine.workspace.writer import new_run_id
    from wsc_spark.pipeline.commands import run_all
    from wsc_spark.pipeline.frames import frame_folder, write_frame
    from wsc_spark.pipeline.request import Request, requested_settings
    from wsc_spark.pipeline.run import Run
    from wsc_spark.results.text.update import update_lines

    root, run_id = Location.of(fspath(out)), new_run_id()
    frame = documents if isinstance(documents, DataFrame) else None
    if add and (replace or frame):
        raise UsageError("add=True takes files or folders, and no replace=True. A DataFrame is the whole archive.")
    if isinstance(documents, DataFrame):
        inputs, spark = [frame_folder(root, run_id).address], documents.sparkSession
    elif isinstance(documents, str | PathLike):
        inputs = [fspath(documents)]
    else:
        inputs = [fspath(address) for address in documents or ()]
    if not inputs and documents is not None:
        raise UsageError("there are no documents: give files, folders or a DataFrame.")
    given = requested_settings(preset, values=settings or {}, reset=reset, unset=unset)
    with Run(Request(inputs, add, replace, **given), root, spark, run_id=run_id) as job:
        if frame:
            write_frame(job, frame)
        summary = run_all(job, skip_bad).summary
    for line in update_lines(summary, summary_file(root, run_id)):
        say(line)
    return Workspace(out)
