"""The Spark step that indexes each section."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import pyarrow as pa

from wsc_spark.common.sharing import bundle_bounds
from wsc_spark.corpus.documents import DocumentFile, files_by_task, words_by_year
from wsc_spark.corpus.index.section import COLUMNS, index_section
from wsc_spark.corpus.index.stage import INDEX
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Store, Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import load_lexicon

_GROUP_POSITIONS, _TERM_POSITIONS = 40_000, 12  # in a row group; and that a term itself takes as long to read as


def index(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, lexicon = work.engine, work.store, work.engine.shared(load_lexicon)

    def index_files(files: Sequence[DocumentFile]) -> Iterator[Written]:
        for file in files:
            terms, tokens = index_section(store.read([file.name], SCHEMAS["documents"], COLUMNS), lexicon.value)
            yield _write_terms(store, file.year, terms)._replace(
                counts={"tokens": int(terms["count"].to_numpy().sum())}
            )
            yield store.write("document_tokens", file.year, tokens)

    def make(wave: Keys) -> Results:
        files = engine.spread(files_by_task(work.manifest, wave, engine.cores))
        return results(wave, list(INDEX.tables), files.flatMap(index_files).collect())

    return work.in_waves(keys, words_by_year(work.manifest), make)


def _write_terms(store: Store, year: int, terms: pa.Table) -> Written:
    """A look-up reads a row group of each file. So they are small, and *the* has one to itself."""
    bounds = bundle_bounds(terms["count"].to_numpy() + _TERM_POSITIONS, _GROUP_POSITIONS)
    with store.writer("term_positions", year) as writer:
        for start, end in pairwise(bounds.tolist()):
            writer.add_table(terms[start:end])
    return writer.written
