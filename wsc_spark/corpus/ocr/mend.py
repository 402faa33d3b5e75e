"""Mend documents. A year's result depends only on that year's documents and on fixed lexicons."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Reals, distinct
from wsc_spark.corpus.ocr.edits import apply_edits
from wsc_spark.corpus.ocr.hyphens import divisions
from wsc_spark.corpus.ocr.repair import repairs
from wsc_spark.corpus.ocr.scan import Scan
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import Lexicon

SUSPECTS = pa.schema({"year": pa.int32(), "form": pa.string(), "count": pa.int64()})
_LEAST_WORDS = 1_000_000  # in a smaller year, a misreading that recurs would seem as frequent as a real word
# A year's number of words, and its SUSPECTS that recur.
Recurring = Callable[[int], tuple[int, pa.Table]]


def count_suspects(documents: pa.RecordBatch, lexicon: Lexicon) -> pa.RecordBatch:
    """How often each year of these documents has each form that repair might change."""
    scan = Scan(documents["text"].to_pylist(), lexicon)
    years, size = documents["year"].to_numpy()[scan.tokens.texts[scan.suspect]].astype(np.int64), len(scan.words.forms)
    keys, counts = np.unique(years * size + scan.words.ids[scan.suspect], return_counts=True)
    years, ids = np.divmod(keys, max(size, 1))
    return pa.record_batch([years, pa.array(scan.words.forms, pa.string()).take(ids), counts], SUSPECTS)


def mend_documents(documents: pa.RecordBatch, lexicon: Lexicon, recurring: Recurring) -> pa.RecordBatch:
    """`documents` with their `text` mended, and the `edits` that lead back. Those with `noise` are repaired."""
    texts, noise = documents["text"].to_pylist(), documents["noise"].to_numpy()
    edits = [[] if noisy else list(divisions(text, lexicon)) for text, noisy in zip(texts, noise, strict=True)]
    if rows := np.flatnonzero(noise).tolist():
        scan = Scan([texts[row] for row in rows], lexicon)
        frequency = _year_frequency(scan, documents["year"].take(rows), recurring)
        for row, repaired in zip(rows, repairs(scan, noise[rows], frequency), strict=True):
            edits[row] = repaired
    texts, records = zip(*map(apply_edits, texts, edits), strict=True)
    columns = dict(zip(documents.schema.names, documents.columns, strict=True)) | {"text": texts, "edits": records}
    return pa.RecordBatch.from_pydict(columns, SCHEMAS["documents"])


def _year_frequency(scan: Scan, years: pa.Array, recurring: Recurring) -> Reals:
    """For each token, how frequent its form is in the rest of its year."""
    forms, frequency = pa.array(scan.words.forms, pa.string()), np.zeros(len(scan.tokens))
    token_years = years.to_numpy()[scan.tokens.texts]
    for year in distinct(years.to_numpy()).tolist():
        words, counted = recurring(year)
        others = np.zeros(len(forms) + 1)
        others[pc.index_in(counted["form"], forms).fill_null(-1).to_numpy()] = counted["count"].to_numpy() - 1
        in_year = token_years == year
        frequency[in_year] = others[scan.words.ids[in_year]] / max(words, _LEAST_WORDS)
    return frequency
