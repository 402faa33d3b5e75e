"""What a word's page has from beyond its own history: comparisons between sources, and other words' near senses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from wsc_spark.common.grouping import Row, group_rows
from wsc_spark.comparison.earlier import LEAST_LIKENESS, SenseAtlas, period_before
from wsc_spark.comparison.ranking import ranked
from wsc_spark.comparison.word import Comparison, sample_comparisons
from wsc_spark.corpus.shelf import years_of
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.results.history import WordHistory
from wsc_spark.results.text.comparison import difference, verdict

_NEAR_SENSES = 8


class Related:
    """Of some neighbouring words. It uses only what the run read, since a site is written for every word."""

    def __init__(self, workspace: Workspace, words: Sequence[str], atlas: SenseAtlas) -> None:
        self._years, self._senses = years_of(workspace), workspace.rows_by_word("senses", words)
        uses = workspace.between("uses", words[0], words[-1])
        has_fields = any(len(chunk.keys) for chunk in uses["fields"].chunks)
        self._uses = group_rows(uses.to_pylist() if has_fields else (), "word")
        senses = [row for word in words for row in self._senses[word]]
        self._near = {
            row["sense"]: [(atlas.words[at], atlas.ids[at], cosine) for at, cosine in near if cosine >= LEAST_LIKENESS]
            for row, near in zip(senses, atlas.nearest(senses, _NEAR_SENSES), strict=True)
        }

    def add_to(self, page: Row, history: WordHistory) -> list[Comparison]:
        for sense in page["senses"]:
            sense["near"] = self._near.get(sense["id"], [])
            sense["period_before"] = period_before(sense["id"], history.events, self._years)
        comparisons = list(sample_comparisons(history.word, self._senses[history.word], self._uses[history.word]))
        page["comparisons"] = [
            {
                "by": each.by,
                "verdict": verdict(each),
                "groups": list(each.documents.items()),
                "shares": list(each.shares.values()),
            }
            for each in comparisons
        ]
        return [replace(each, quotes={}) for each in comparisons]


def rankings(comparisons: Iterable[Comparison], rate: float) -> Iterator[Row]:
    for by, of_field in groupby(sorted(comparisons, key=lambda each: each.by), lambda each: each.by):
        compared = list(of_field)
        words = [
            {"word": each.word, "text": difference(each, each.contrasts[0]), "q": q}
            for each, q in ranked(compared, len(compared), rate)
        ]
        yield {"by": by, "compared": len(compared), "words": words}
