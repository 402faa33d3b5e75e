"""The two sides of the tagger: documents to excerpts with their windows, and tagged excerpts to lists."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import bounds_of, changes
from wsc_spark.common.tokens import Forms
from wsc_spark.corpus.documents import SECTION
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import CONTEXT, GAP, OPENING, Tagged, Tagging, as_asked, noun_lists, windows
from wsc_spark.lists.extract.quotes import REACH, passage, quote
from wsc_spark.settings import ExtractSettings

EXCERPTS = pa.schema(
    {
        SECTION: pa.int64(),
        "id": pa.string(),
        "year": pa.int32(),
        "key": pa.string(),
        "offset": pa.int64(),
        "text": pa.string(),
        "windows": pa.string(),  # their tokens with spaces between, which the JVM passes on at no cost
        "starts": pa.binary(),  # each token's, in `text`, as 32-bit integers
        "tokens": pa.list_(pa.string()),  # those that the tagger is asked about
    }
)
_EXCERPT = 20_000  # characters; the tagger holds a row's annotations in memory
_MARGIN = [GAP, OPENING] * 3  # lets a rule look past the last window


def excerpts(documents: pa.RecordBatch, tagging: Tagging, settings: ExtractSettings) -> pa.RecordBatch:
    texts = documents["text"].to_pylist()
    found = windows(texts, tagging.lexicon, settings.window)
    starts = found.starts - found.offsets[found.texts]
    firsts = np.flatnonzero(found.among((GAP,)))
    firsts = firsts[changes(found.texts[firsts], starts[firsts] // _EXCERPT)]
    sizes = np.diff(firsts, append=len(found))
    bounds, owners, offsets = bounds_of(sizes), found.texts[firsts], np.maximum(starts[firsts] - REACH, 0)
    ends = starts[bounds[1:] - 1] + 2 * REACH
    cuts = zip(owners.tolist(), offsets.tolist(), ends.tolist(), strict=True)
    within = (starts - np.repeat(offsets, sizes)).astype("<i4")

    # Each row closes with the next one's marks, so that no tag depends on what else is in the batch.
    closed = np.insert(found.ids, np.repeat(bounds[1:], CONTEXT), np.tile(_mark_ids(found), len(sizes)))
    tokens, closed_bounds = Forms(found.forms, closed).used(), bounds_of(sizes + CONTEXT)
    asked = tagging.asked(tokens)
    return pa.record_batch(
        [
            *(documents[name].take(owners) for name in (SECTION, "id", "year", "key")),
            offsets,
            [texts[owner][start:end] for owner, start, end in cuts],
            pc.binary_join(pa.ListArray.from_arrays(closed_bounds, tokens.strings()), " "),
            [part.tobytes() for part in np.split(within, bounds[1:])[:-1]],
            pa.ListArray.from_arrays(bounds_of(asked)[closed_bounds], tokens.mapped(as_asked).strings(asked)),
        ],
        EXCERPTS,
    )


def lists(tagged: pa.RecordBatch, tagging: Tagging, settings: ExtractSettings) -> pa.RecordBatch:
    """`tagged` has excerpts, with `tags` in place of their `tokens`. Gives rows of `lists`, each with its section."""
    by_row = pc.split_pattern(tagged["windows"], " ")
    tokens = Forms.of(pa.concat_arrays([by_row.flatten(), pa.array(_MARGIN)]))
    tags = tagging.tags(tokens, tagged["tags"].flatten())
    found = noun_lists(Tagged(tokens, tags, tagging.lexicon), settings.min_comma_terms, settings.phrase_words)

    rows = pc.list_parent_indices(by_row).to_numpy()[found.first]
    within = np.frombuffer(b"".join(tagged["starts"].to_pylist()), "<i4")
    starts = within[found.first - CONTEXT * rows]
    ends = within[found.last - CONTEXT * rows] + tokens.each(len, np.int32)[found.last]
    texts, offsets = tagged["text"].to_pylist(), tagged["offset"].to_numpy()[rows]
    quotes = list(map(quote, map(texts.__getitem__, rows.tolist()), starts.tolist(), ends.tolist()))
    columns = {
        "doc_id": tagged["id"].take(rows),
        "year": tagged["year"].take(rows),
        "terms": found.terms,
        "start": starts + offsets,
        "end": ends + offsets,
        "doc_key": tagged["key"].take(rows),
        "capitalised": found.capitalised,
        "hypernym": found.hypernym,
        "quote": quotes,
        "passage": list(map(passage, found.terms.to_pylist(), quotes)),
    }
    return pa.RecordBatch.from_pydict(columns, SCHEMAS["lists"]).append_column(SECTION, tagged[SECTION].take(rows))


def _mark_ids(tokens: Forms) -> list[int]:
    return [tokens.forms.index(mark) for mark in (GAP, OPENING)]
