"""The words whose senses differ most between some groups of documents."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from wsc_spark.common.grouping import Row, count_values
from wsc_spark.comparison.groups import Group
from wsc_spark.comparison.screen import company_differences
from wsc_spark.comparison.word import Comparison, compare_word
from wsc_spark.engine.processes import map_batches
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.language import load_glosses
from wsc_spark.senses.change_point import q_values
from wsc_spark.senses.uses.on_demand import require_senses
from wsc_spark.senses.uses.stage import TESTED_LOOKS

_READ_FOR_EACH = 5  # words are read for each that is asked for, since most only differ in their topics
_MOST_SENSES = 8
_TASK_WORDS = 5


class Ranking(NamedTuple):
    differences: list[tuple[Comparison, float]]  # each with its q-value, the greatest difference first
    screened: int  # words
    read: int

    def rows(self) -> list[Row]:
        """Of each word, the row of its surest difference."""
        return [
            row | {"q": q}
            for comparison, q in self.differences
            for row in comparison.rows()
            if (row["group"], row["sense"]) == comparison.contrasts[0][:2]
        ]


def rank_words(workspace: Workspace, by: str, groups: Sequence[Group], top: int) -> Ranking:
    require_senses(workspace)
    examined = workspace.table("screen", columns=["word", "spellings"]).to_pylist()
    numbers = {spelling: number for number, row in enumerate(examined) for spelling in row["spellings"]}
    if not numbers:
        return Ranking([], 0, 0)
    words, glosses = [row["word"] for row in examined], load_glosses()
    scores = company_differences(workspace, groups, numbers)
    screened = int((scores > 0).sum())
    scores *= np.clip([len(glosses.of(word)) for word in words], 1, _MOST_SENSES) ** 0.5
    scores[np.isin(words, _of_one_sense(workspace))] = 0
    chosen = sorted(words[at] for at in np.argsort(-scores, kind="stable")[: _READ_FOR_EACH * top] if scores[at] > 0)
    task = partial(_compare_words, workspace, by, groups)
    compared = [one for some in map_batches("compare", task, dict.fromkeys(chosen, 1), _TASK_WORDS) for one in some]
    rate = workspace.manifest.settings["events"]["false_discovery_rate"]
    return Ranking(ranked(compared, screened, rate)[:top], screened, len(chosen))


def ranked(compared: Sequence[Comparison], tests: int, rate: float) -> list[tuple[Comparison, float]]:
    """The discoveries. The screen saw the groups too, so a word that it let go counts among the `tests`."""
    q = q_values(np.array([comparison.p for comparison in compared]), tests).tolist() if compared else []
    found = [
        (comparison, float(f"{value:.3g}")) for comparison, value in zip(compared, q, strict=True) if value <= rate
    ]
    return sorted(found, key=lambda pair: -abs(pair[0].contrasts[0].difference))


def _of_one_sense(workspace: Workspace) -> list[str]:
    senses = count_values(workspace.table("senses", columns=["word"])["word"])
    return [
        row["word"]
        for row in workspace.rows("samples")
        if row["look"] in TESTED_LOOKS and senses.get(row["word"], 0) < 2
    ]


def _compare_words(workspace: Workspace, by: str, groups: Sequence[Group], words: list[str]) -> list[Comparison]:
    return [compare_word(workspace, word, by, groups) for word in words]
