"""The index, a section at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wsc_spark.common.arrays import Ints
from wsc_spark.corpus.documents import files_by_task, section_id
from wsc_spark.corpus.shelf import columns_of, files_of
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.reader import Workspace, file_batches, parquet_file, rows_between, select_columns
from wsc_spark.engine.workspace.seeking import SortedFile, rows_at
from wsc_spark.engine.workspace.tables import SCHEMAS

_LAST = chr(0x10FFFF)  # no term sorts after it
Groups = Callable[[Iterable[str]], Iterable[tuple[str, pa.Table]]]  # each term, and rows among which it would be


class Term(NamedTuple):
    positions: Ints
    lemmas: list[str]  # of which it is an inflection
    forms: list[str]  # its own inflections


@dataclass(frozen=True)
class Section:
    root: Location
    year: int
    number: int  # in its year
    documents: str  # its file
    # Its files of `term_positions` and `document_tokens`. Format 1 has none, and is indexed as it is read.
    index: tuple[str, str] | None

    @property
    def id(self) -> int:
        return int(section_id(self.year, self.number))

    def look_up(self, terms: Iterable[str], with_forms: bool) -> dict[str, Term]:
        """Those of the terms that it has, and perhaps their inflections."""
        if not self.index:
            return _look_up(lambda wanted: ((term, self._made[0]) for term in wanted), terms, with_forms)
        with parquet_file(self.root / self.index[0]) as file:
            return _look_up(SortedFile(self.index[0], file, SCHEMAS["term_positions"]).groups_of, terms, with_forms)

    def terms(self, *columns: str) -> pa.Table:
        return self._table("term_positions", 0, columns)

    def terms_between(self, first: str, end: str | None, *columns: str) -> pa.Table:
        """Up to but without `end`, or to the last."""
        if self.index:
            schema = select_columns(SCHEMAS["term_positions"], ["term", *columns])
            terms = pa.Table.from_batches(rows_between(self.root, self.index[0], schema, first, end or _LAST), schema)
        else:
            terms = self.terms("term", *columns).filter(pc.field("term") >= first)
        return terms.filter(pc.field("term") < end) if end else terms

    def tokens(self, *columns: str) -> pa.Table:
        """A row for each document."""
        return self._table("document_tokens", 1, columns)

    @cached_property
    def openings(self) -> Ints:
        """The position of each document's first token."""
        openings: Ints = self.tokens("position")[0].to_numpy()
        return openings

    @cached_property
    def document_numbers(self) -> Ints:
        numbers: Ints = self.tokens("document")[0].to_numpy()
        return numbers

    @cached_property
    def marks(self) -> NDArray[np.int8]:
        """By position."""
        return marks_by_position(self.tokens("marks"))

    def tokens_of(self, rows: Ints) -> Iterator[tuple[Ints, bytes]]:
        """For some of its documents: where each token starts, in code points, and their marks."""
        schema = select_columns(SCHEMAS["document_tokens"], ["starts", "marks"])
        for table in rows_at(self.root, self.index[1], schema, rows) if self.index else [self._made[1].take(rows)]:
            starts = table["starts"].combine_chunks()
            by_document = np.split(starts.flatten().to_numpy(), starts.offsets.to_numpy()[1:-1])
            yield from zip(by_document, table["marks"].to_pylist(), strict=True)

    def _table(self, table: str, which: int, columns: Sequence[str]) -> pa.Table:
        if not self.index:
            return self._made[which].select(columns)
        schema = select_columns(SCHEMAS[table], columns)
        return pa.Table.from_batches(file_batches(self.root, [self.index[which]], schema), schema)

    @cached_property
    def _made(self) -> tuple[pa.Table, pa.Table]:
        from wsc_spark.corpus.index.section import COLUMNS, index_section  # more than a concordance may take to load
        from wsc_spark.language import load_lexicon

        return index_section(columns_of(self.root, self.documents, COLUMNS), load_lexicon())


def sections_of(workspace: Workspace, years: Iterable[int | str]) -> Iterator[Section]:
    for year in map(int, years):
        made = workspace.manifest.results("index").get(str(year))
        for number, file in enumerate(files_of(workspace, year)):
            index = (made.files["term_positions"][number], made.files["document_tokens"][number]) if made else None
            yield Section(workspace.root, year, number, file, index)


def sections_by_task(workspace: Workspace, years: Collection[str], cores: int) -> list[list[Section]]:
    sections = sections_of(workspace, years)
    return [list(islice(sections, len(files))) for files in files_by_task(workspace.manifest, years, cores)]


def marks_by_position(tokens: pa.Table) -> NDArray[np.int8]:
    """From a section's rows of `document_tokens`."""
    return np.frombuffer(b"".join(tokens["marks"].to_pylist()), np.int8)


def _look_up(groups_of: Groups, terms: Iterable[str], with_forms: bool) -> dict[str, Term]:
    found = {}
    for term, rows in groups_of(terms):
        if (row := pc.index(rows["term"], term).as_py()) >= 0:
            positions = rows["positions"][row].values.to_numpy().astype(np.int64)
            found[term] = Term(positions, rows["lemmas"][row].as_py(), rows["forms"][row].as_py())
    forms = {form for term in found.values() for form in term.forms} - found.keys()
    return found | _look_up(groups_of, forms, False) if with_forms and forms else found
