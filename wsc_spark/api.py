"""The Python API. `run` needs Spark; all else needs no Java."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from wsc_spark.common.grouping import Row
from wsc_spark.common.periods import Years, as_period
from wsc_spark.common.words import as_term
from wsc_spark.comparison.groups import choose_groups
from wsc_spark.concordance.query import NEAR
from wsc_spark.corpus.fields import column_name
from wsc_spark.decisions.file import DecisionFile, plain
from wsc_spark.decisions.workspace import DecidedWorkspace, decision_file
from wsc_spark.engine.workspace import reader
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import UsageError
from wsc_spark.results.concordance import Concordance
from wsc_spark.results.document import documents_with_id
from wsc_spark.results.lookup import word_with_senses

if TYPE_CHECKING:
    import pandas
    from pyspark.sql import DataFrame, SparkSession

    from wsc_spark.comparison.word import Comparison

Address = str | PathLike[str]


@dataclass(frozen=True)
class History:
    """A word's senses and events. As a notebook cell's value, it draws the word's page."""

    word: str
    senses: list[Row] = field(repr=False)  # `id`, `name`, `terms`, `evidence`, `years` (with their documents), `quotes`
    events: list[Row] = field(repr=False)  # rows of `events`
    opening: str  # what changed and when, in plain words
    markdown: str = field(repr=False)  # its entry
    _page: tuple[Row, Row] = field(repr=False)

    def _repr_html_(self) -> str:
        from wsc_spark.results.site.notebook import frame

        return frame(*self._page)


class Workspace:
    """One version of a workspace. It stays that version, whatever is published meanwhile."""

    def __init__(self, address: Address, version: int | None = None, decisions: Address | bool = True) -> None:
        """The current version, or a kept one. It follows its own `decisions`, or those of another file, or none."""
        stored = reader.Workspace.open(fspath(address), version)
        self._file = decision_file(stored) if isinstance(decisions, bool) else DecisionFile.at(fspath(decisions))
        self._reader = DecidedWorkspace.over(stored, self._file.read() if decisions else ())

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
        from wsc_spark.comparison.earlier import SenseAtlas
        from wsc_spark.results.citations import Citations
        from wsc_spark.results.history import word_history
        from wsc_spark.results.site.pages import overview
        from wsc_spark.results.site.related import Related
        from wsc_spark.results.site.word_page import WordPage, spellings_by_word

        self._reader.require("events")
        history = word_history(self._reader, as_term(word), "page")
        if not history.senses:
            raise UsageError(history.why_none or f"{word!r} has no senses in {self._reader.root}. `wsc show` says why.")
        spellings = spellings_by_word(self._reader)[history.word]
        page = WordPage(history, Citations(self._reader)).data([as_term(word), *spellings], self._reader.manifest)
        if self._reader.manifest.has("tests"):
            Related(self._reader, [history.word], SenseAtlas(self._reader)).add_to(page, history)
        for quote in (quote for sense in page["senses"] for quote in (*sense["quotes"], *sense["dated"])):
            quote |= {name: page["sources"][quote["source"]][name] for name in ("citation", "link")}
        events, site = list(map(dict, history.events)), overview(self._reader, history.word)
        return History(history.word, page["senses"], events, page["opening"], page["markdown"], (site, page))

    def concordance(
        self,
        word: str,
        *,
        years: Years = None,
        sense: str | int | None = None,
        near: str | Sequence[str] = (),
        within: int = NEAR,
        where: Mapping[str, object] | None = None,
        exact: bool = False,
    ) -> Concordance:
        """Every use of a word or phrase. Iterate over it, or call its `lines(sort, limit)` or `count_rows(by)`."""
        return Concordance(self._reader, word, years, sense, near, within, where, exact)

    def document(self, id: str, as_scanned: bool = False) -> Row:
        """Its citation, link, fields and text. Where an id repeats, `documents` gives them all."""
        first, *others = self.documents(id, as_scanned)
        if others:
            raise UsageError(f"{1 + len(others)} documents have the id {id!r}. `documents` gives them all.")
        return first

    def documents(self, id: str, as_scanned: bool = False) -> list[Row]:
        return documents_with_id(self._reader, str(id), as_scanned)

    def compare(self, word: str, by: str, values: Sequence[str] = (), years: Years = None) -> "Comparison":
        """A word's senses by a field's `values`, by default its commonest; or by "years", in those periods."""
        from wsc_spark.comparison.word import compare_word

        groups = choose_groups(self._reader, by, values, as_period(years))
        return compare_word(self._reader, word_with_senses(self._reader, word), column_name(by), groups)

    def differences(self, by: str, values: Sequence[str] = (), years: Years = None, top: int = 10) -> list[Row]:
        """The words whose senses differ most between those groups."""
        from wsc_spark.comparison.ranking import rank_words

        groups = choose_groups(self._reader, by, values, as_period(years))
        return rank_words(self._reader, column_name(by), groups, top).rows()

    def earlier(self, word: str, sense: str | int | None = None, years: Years = None) -> list[Row]:
        """The words that had a sense's meaning in some years, by default those before it rose."""
        from wsc_spark.results.citations import Citations
        from wsc_spark.results.earlier import earlier_rows, find_earlier

        _, period, words = find_earlier(self._reader, word, sense, years)
        return earlier_rows(words, period, Citations(self._reader))

    def decide(self, word: str, action: str, *given: str | int, name: str = "", note: str = "", by: str = "") -> str:
        """As `wsc decide`: keep a decision in the file, and say what it did. This workspace follows it at once."""
        from wsc_spark.decisions.record import make_decision, record

        self._read_decisions()
        word = word_with_senses(self._reader.undecided, word)
        ruling = record(
            self._reader, self._file, make_decision(self._reader, word, action, given, name=name, note=note, by=by)
        )
        self._read_decisions()
        return ruling.text

    def decisions(self) -> list[Row]:
        """Each with its `number`, whether it `applies`, and its `outcome` or the reason why it has none."""
        return [
            {"number": number, "applies": applies, "outcome": text} | plain(decision)
            for number, decision, applies, text in self._reader.rulings()
        ]

    def undo(self, *numbers: int) -> None:
        self._file.remove(numbers)
        self._read_decisions()

    def _read_decisions(self) -> None:
        self._reader = DecidedWorkspace.over(self._reader, self._file.read())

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
    from wsc_spark.engine.spark.suitability import require_classic
    from wsc_spark.engine.workspace.notes import summary_file
    from wsc_spark.engine.workspace.writer import new_run_id
    from wsc_spark.pipeline.commands import run_all
    from wsc_spark.pipeline.frames import frame_folder, write_frame
    from wsc_spark.pipeline.request import Request, requested_settings
    from wsc_spark.pipeline.run import Run
    from wsc_spark.results.text.decisions import checked_rulings, lapsed_lines
    from wsc_spark.results.text.update import update_lines

    require_classic(documents, spark)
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
    rulings = checked_rulings(reader.Workspace.open(fspath(out)))
    for line in (*update_lines(summary, summary_file(root, run_id)), *lapsed_lines(rulings)):
        say(line)
    return Workspace(out)
