"""The published method gives no list to a sense. To quote and link its units, each goes to the one most like it."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row
from wsc_spark.engine.workspace.reader import Workspace


def published_lists(workspace: Workspace, units: Sequence[Row]) -> Iterator[Row]:
    """Each list of these units' words, with its `word`, and the `sense` that has most of its terms, if any has."""
    by_word: dict[str, dict[str, set[str]]] = {}
    for unit in units:
        by_word.setdefault(unit["word"], {})[unit["unit_id"]] = set(unit["representative"]) - {unit["word"]}
    words = pa.array(list(by_word), pa.string())
    for batch in workspace.batches("lists", columns=["doc_id", "doc_key", "year", "start", "terms", "quote"]):
        naming = pc.list_parent_indices(batch["terms"]).filter(pc.is_in(batch["terms"].flatten(), words))
        for row in batch.take(naming.unique()).to_pylist():
            for word in by_word.keys() & row["terms"]:
                shared = {unit: len(terms.intersection(row["terms"])) for unit, terms in by_word[word].items()}
                sense = max(shared, key=shared.__getitem__)
                yield row | {"word": word, "sense": sense if shared[sense] else None, "fit": shared[sense]}
