"""The Python API. `run` needs Spark; all else needs no Java."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from wsc_spark.errors import UsageError
from wsc_spark.views.unknown import unknown_word
from wsc_spark.words import as_term
from wsc_spark.workspace import reader
from wsc_spark.workspace.location import Location

if TYPE_CHECKING:
    import pandas
    from pyspark.sql import DataFrame, SparkSession

Address = str | PathLike[str]
Row = dict[str, Any]


@dataclass(frozen=True)
class History:
    """A word's senses and events. As a notebook cell's value, it draws the word's page."""

    word: str
    senses: list[Row] = field(repr=False)  # `id`, `name`, `terms`, `evidence`, `years` (with their documents), `quotes`
    events: list[Row] = field(repr=False)  # rows of `events`
    _page: tuple[Row, Row] = field(repr=False)

    def _repr_html_(self) -> str:
        from wsc_spark.report.notebook import frame

        return frame(*self._page)


class Workspace:
    """One version of a workspace. It stays that version, whatever is published meanwhile."""

    def __init__(self, address: Address) -> None:
        self._reader = reader.Workspace.open(fspath(address))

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
        from wsc_spark.report.histories import histories
        from wsc_spark.report.pages import overview

        self._reader.require("events")
        word = as_term(word)
        for own in (word, *self._reader.between("vocabulary", word, word)["term"].to_pylist()):
            if (page := next(histories(self._reader, [own])))["senses"]:
                return History(own, page["senses"], page["events"], (overview(self._reader), page))
        if len(self._reader.between("vocabulary", word, word)):
            raise UsageError(f"{word!r} has no senses in {self._reader.root}. `wsc show` says why.")
        raise unknown_word(self._reader, word)

    def write_graphml(self, year: int, file: Address) -> None:
        """The graph of the slice that holds `year`, into a new file."""
        from wsc_spark.report.slice_graph import slice_graph

        graph = slice_graph(self._reader, year)
        with Path(file).open("xb") as out:
            graph.write_graphml(out)

    def write_report(self, folder: Address) -> Path:
        """Write the explorer, and give the path of its first page."""
        from wsc_spark.report.writer import write_report

        return write_report(self._reader, Path(folder).absolute())


def spark_settings() -> dict[str, str]:
    """What a session needs for `run`: `SparkSession.builder.config(map=spark_settings())`. It sets up if need be."""
    from wsc_spark.runtime.session import session_settings

    return session_settings()


def run(
    documents: "DataFrame | Address | Sequence[Address]",
    out: Address,
    *,
    spark: "SparkSession | None" = None,
    preset: str = "default",
    settings: Mapping[str, object] | None = None,
    skip_bad: bool = False,
) -> Workspace:
    """As `wsc run`, on files or on a DataFrame with `text` and `date` or `year`. The caller's session is left running.

    `settings` are as for `--set`, such as {"graph.slice_years": 10, "trace.words": ["train"]}.
    """
    from pyspark.sql import DataFrame

    from wsc_spark.pipeline.commands import run_all
    from wsc_spark.pipeline.frames import frame_folder, write_frame
    from wsc_spark.pipeline.run import Run, prepared
    from wsc_spark.settings import load_settings

    chosen, root = load_settings(preset, values=settings or {}), Location.of(fspath(out))
    frame = documents if isinstance(documents, DataFrame) else None
    addresses: Any = () if frame else [documents] if isinstance(documents, str | PathLike) else documents
    inputs = sorted({Location.of(fspath(address)) for address in addresses}, key=str)
    if not frame and not inputs:
        raise UsageError("there are no documents: give files, folders or a DataFrame.")
    job = Run(inputs, root, preset, prepared(chosen, inputs, root), frame.sparkSession if frame else spark)
    job.inputs = inputs or [frame_folder(root, job.id)]
    with job:
        if frame:
            write_frame(job, frame)
        run_all(job, skip_bad)
    return Workspace(out)
