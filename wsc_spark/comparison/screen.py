"""Which words keep the most different company in some groups of documents. It needs no model, so it can see all."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
from scipy import sparse

from wsc_spark.common.arrays import Flags, Reals, is_first_of_its_value, scramble
from wsc_spark.common.tokens import text_batches
from wsc_spark.comparison.groups import Group
from wsc_spark.corpus.documents import DocumentFile, document_files
from wsc_spark.corpus.index.marks import USE, kind_of
from wsc_spark.corpus.index.section import COLUMNS, index_section
from wsc_spark.corpus.shelf import are_selected, field_of, years_of
from wsc_spark.engine.workspace.reader import Workspace, select_columns
from wsc_spark.engine.workspace.seeking import rows_at
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.company import EACH_SIDE, screening_vectors
from wsc_spark.senses.uses.models import own_models
from wsc_spark.senses.uses.stream import Stream

_GROUP_WORDS = 2_000_000  # that are read of each group
_STRETCH = 2_000  # tokens, of which one use of a word counts
_LEAST_USES, _SURE_USES = 10, 30


def company_differences(workspace: Workspace, groups: Sequence[Group], numbers: Mapping[str, int]) -> Reals:
    """(words,): how far one group's company is from the others', beyond chance. `numbers` are by spelling."""
    sizes, squares, sums = map(np.array, zip(*(_add_up(workspace, group, numbers) for group in groups), strict=True))
    scores = np.zeros(sizes.shape[1])
    for group in range(len(groups)):
        sides = [(values[group], values.sum(axis=0) - values[group]) for values in (sizes, squares, sums)]
        n, square, total = (np.array(side, float) for side in sides)  # (2, words), and (2, words, dimensions)
        n = np.maximum(n, 2)
        means = total / n[:, :, None]
        noise = ((square / n - (means**2).sum(axis=2)) / (n - 1)).sum(axis=0)
        least = n.min(axis=0)
        apart = (((means[0] - means[1]) ** 2).sum(axis=1) - noise) * least / (least + _SURE_USES)
        scores = np.maximum(scores, np.where(least >= _LEAST_USES, np.maximum(apart, 1e-9), 0))
    return scores


def _add_up(workspace: Workspace, group: Group, numbers: Mapping[str, int]) -> tuple[Reals, Reals, Reals]:
    """For each word: its uses, their squared lengths and their sum. The group's own style is taken off."""
    words, lexicon, word_vectors = max(numbers.values()) + 1, own_models().lexicon, own_models().word_vectors
    none = screening_vectors(np.zeros((0, 2 * EACH_SIDE), np.int64), np.zeros((0, 3), np.int64), word_vectors)
    sizes, squares, sums = np.zeros(words), np.zeros(words), np.zeros((words, none.shape[1]))
    for batch in text_batches(_some_documents(workspace, group)):
        stream = Stream(*index_section(batch, lexicon), lexicon)
        found, positions = stream.matches(numbers)
        ids = found.each(numbers.__getitem__, np.int64)
        at = np.flatnonzero(kind_of(stream.marks[positions]) == USE)
        at = at[is_first_of_its_value(positions[at] // _STRETCH * words + ids[at])]
        if len(uses := positions[at]):
            vectors = screening_vectors(stream.company(uses, uses), stream.constructions(uses), word_vectors)
            vectors -= vectors.mean(axis=0)
            sizes += np.bincount(ids[at], minlength=words)
            squares += np.bincount(ids[at], (vectors**2).sum(axis=1), words)
            sums += sparse.csr_array((np.ones(len(at)), (ids[at], np.arange(len(at)))), (words, len(at))) @ vectors
    return sizes, squares, sums


def _some_documents(workspace: Workspace, group: Group) -> Iterator[pa.RecordBatch]:
    """About _GROUP_WORDS of its text, drawn from all its years."""
    root, schema = workspace.root, select_columns(SCHEMAS["documents"], COLUMNS)
    files = list(document_files(workspace.manifest, (year for year in years_of(workspace) if group.years.has(year))))

    def selected(file: DocumentFile) -> Flags:
        if group.where:
            return are_selected(root, file.name, group.where)
        return np.ones(len(field_of(root, file.name, "date")), bool)

    words = sum(selected(file).mean() * file.words for file in files)
    for file in files:
        rows = np.flatnonzero(selected(file))
        rows = rows[scramble(rows, np.array(file.id)) / 2**64 * words < _GROUP_WORDS]
        for found in rows_at(root, file.name, schema, rows):
            yield from found.to_batches()
