"""Make uses of a concordance's lines, and go to the lists for their companions."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.concordance.lines import Line
from wsc_spark.corpus.fields import source_fields
from wsc_spark.corpus.index.marks import KINDS_OF_MATCH, case_of, kind_of
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import file_batches, select_columns
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.sample import Use

_LISTS = select_columns(SCHEMAS["lists"], ["doc_key", "start", "end", "terms"])


def as_uses(lines: Iterable[Line]) -> Iterator[Use]:
    last, fields = None, tuple[tuple[str, str], ...]()
    for document, start, end, passage, marks in lines:
        if document is not last:
            last, fields = document, source_fields(document)
        place = document["date"], document["year"], document["id"], document["key"], start, end
        yield Use(*place, case_of(marks), passage, (), KINDS_OF_MATCH[kind_of(marks)], fields)


def list_files(manifest: Manifest, year: int, section: int) -> list[str]:
    """Lists that are older than the documents may be in any of their year's files."""
    made = manifest.results("extract").get(str(year))
    files = made.files["lists"] if made else []
    is_by_section = len(files) == len(manifest.results("ingest")[str(year)].files["documents"])
    return [files[section]] if is_by_section else files


def with_companions(uses: Sequence[Use], words: Sequence[str], root: Location, files: Iterable[str]) -> list[Use]:
    """Each use with the terms of the list that it stands in, if its word is one of them."""
    found, keys = list(uses), pa.array([use.doc_key for use in uses], pa.string())
    documents = pc.index_in(keys, keys).to_numpy().astype(np.int64)
    places = documents << 32 | np.array([use.start for use in uses], np.int64)
    for batch in file_batches(root, files, _LISTS):
        batch = batch.filter(pc.is_in(batch["doc_key"], keys))
        its_documents = pc.index_in(batch["doc_key"], keys).to_numpy().astype(np.int64) << 32
        starts, ends = (its_documents | batch[edge].to_numpy() for edge in ("start", "end"))
        if len(order := np.argsort(starts, kind="stable")):
            before = order[np.maximum(np.searchsorted(starts[order], places, "right") - 1, 0)]
            inside = np.flatnonzero((starts[before] <= places) & (places < ends[before]))
            for at, terms in zip(inside.tolist(), batch["terms"].take(before[inside]).to_pylist(), strict=True):
                if words[at] in terms:
                    found[at] = found[at]._replace(listed_with=tuple(terms))
    return found
