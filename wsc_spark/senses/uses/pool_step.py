"""The Spark step that brings each word's uses together, screens it, and draws its sample."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsc_spark.common.arrays import Ints, changes
from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import YEARS, bundles
from wsc_spark.common.tokens import Forms
from wsc_spark.engine.spark.shuffle import partition_rows, shuffle, sum_by_word
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.store import Written, YearFile, files_by_rows, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import language, load_glosses, load_lexicon, load_word_vectors
from wsc_spark.senses.uses.company import EACH_SIDE, screening_vectors
from wsc_spark.senses.uses.find import COUNTS, INDEX
from wsc_spark.senses.uses.pool import choose_looks, drawing_order, examined_words, with_spare
from wsc_spark.senses.uses.screen import screen, varied_uses
from wsc_spark.senses.uses.stage import POOL

_TASK_ROWS = 800_000
_FOR_THE_MEAN = 20_000  # uses of a year, which give the company that all its words share
_TOTALS = pa.schema(field for field in SCHEMAS["use_counts"] if field.name != "year")
_ORDERING = ("year", "turn", "draw", "document", "position", "frame")
Placed = tuple[Ints, Ints]  # some rows, and their places in their word's sample


class _Part(NamedTuple):
    table: str
    rows: pa.Table  # with words as numbers


def pool(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, settings = work.engine, work.store, work.settings
    files = {
        table: files_by_rows(work.manifest, "find", table, _TASK_ROWS, engine.cores)
        for table in ("use_counts", "use_index")
    }

    def read(table: str, task: Sequence[YearFile]) -> pa.Table:
        return store.read((file.name for file in task), SCHEMAS[table])

    counted = engine.spread(files["use_counts"]).map(lambda task: _add_up(read("use_counts", task)))
    examined = examined_words(
        sum_by_word(counted, _TOTALS, _add_up), load_lexicon(), language().load("variants"), settings
    )
    words, glosses, vectors = list(examined), load_glosses(), engine.shared(load_word_vectors)
    numbers = {form: number for number, word in enumerate(words) for form in examined[word]["spellings"]}
    task_words = bundles(dict.fromkeys(words, 1), len(words) / max(len(files["use_index"]), 1) + 1, engine.cores)
    task_of_word = np.repeat(np.arange(len(task_words)), list(map(len, task_words)))
    listed_senses = [len(glosses.of(word)) for word in words]
    shared = engine.share((words, numbers, listed_senses, _usual_company(work, files["use_index"])))

    def send_by_word(item: tuple[str, Sequence[YearFile]]) -> Iterator[tuple[int, _Part]]:
        rows = read(*item)
        ids = Forms.of(rows["word"]).each(lambda form: shared.value[1].get(form, -1), np.int32)
        kept = np.flatnonzero(ids >= 0)
        by_task = partition_rows(rows.set_column(0, "word", pa.array(ids)), task_of_word[ids[kept]], kept)
        return ((task, _Part(item[0], part)) for task, part in by_task)

    def write(table: str, rows: pa.Table) -> Written:
        return store.write(
            table, WHOLE, rows.set_column(0, "word", Forms(shared.value[0], rows[0].to_numpy()).strings())
        )

    def screen_words(parts: Sequence[_Part]) -> tuple[dict[str, float], list[Written]]:
        names, _, senses, year_means = shared.value
        counts, uses = (pa.concat_tables(part.rows for part in parts if part.table == table) for table in files)
        columns = {name: uses[name].to_numpy() for name in _ORDERING}
        company, constructions = _neighbours(uses)
        scores, draws, probes = {}, list[Placed](), list[Placed]()
        for number, rows in _rows_by_word(uses["word"].to_numpy()):
            rows = rows[drawing_order(names[number], *(column[rows] for column in columns.values()))]
            years = columns["year"][rows]
            moved = screening_vectors(company[rows], constructions[rows], vectors.value) - year_means[years]
            scores[names[number]], *sides = screen(years, columns["document"][rows], moved, senses[number])
            drawn = rows[: with_spare(max(settings.pool.close_uses, settings.pool.brief_uses))]
            draws.append((drawn, np.arange(len(drawn))))
            for parity, side in enumerate(sides):  # the early uses in the even places, and the late ones in the odd
                chosen = varied_uses(side, moved, with_spare(settings.pool.first_uses) // 2)
                probes.append((rows[chosen], 2 * np.arange(len(chosen)) + parity))
        counts = sort_rows(sum_by(counts, ["word", "year"], "documents", "uses"), "word", "year")
        counts = counts.select(SCHEMAS["occurrences"].names).filter(counts["uses"].to_numpy() > 0)
        tables = {"draws": _placed(uses, draws), "probes": _placed(uses, probes), "occurrences": counts}
        return scores, [write(table, rows) for table, rows in tables.items()]

    items = engine.spread([(table, task) for table, tasks in files.items() for task in tasks])
    screened = shuffle(items, send_by_word, len(task_words)).values().filter(bool).map(screen_words).collect()
    scores = {word: score for task_scores, _ in screened for word, score in task_scores.items()}
    looks = choose_looks(scores, {word: row["uses"] for word, row in examined.items()}, settings.pool)
    rows = [row | {"score": scores[word], "look": looks[word]} for word, row in examined.items()]
    written = [store.write("screen", WHOLE, pa.Table.from_pylist(rows, SCHEMAS["screen"]))]
    yield results(keys, list(POOL.tables), written + [file for _, task_files in screened for file in task_files])


def _usual_company(work: Work, tasks: Sequence[Sequence[YearFile]]) -> NDArray[np.float32]:
    """(YEARS, dimensions): the mean of some uses of each year, which is the drift that all its words share."""
    store, vectors = work.store, work.engine.shared(load_word_vectors)
    files_in_year = Counter(file.year for task in tasks for file in task)

    def add_up(task: Sequence[YearFile]) -> Iterator[tuple[int, int, NDArray[np.float64]]]:
        for year, name in task:
            uses = store.read([name], INDEX, ["frame", "company", "construction"])
            some = np.argsort(uses["frame"].to_numpy(), kind="stable")[: _FOR_THE_MEAN // files_in_year[year] + 1]
            yield (
                year,
                len(some),
                screening_vectors(*_neighbours(uses.take(some)), vectors.value).sum(axis=0, dtype=float),
            )

    parts = work.engine.spread(tasks).flatMap(add_up).collect()
    sizes, sums = np.zeros(YEARS), np.zeros((YEARS, len(parts[0][2]) if parts else 0))
    for year, size, total in parts:
        sizes[year] += size
        sums[year] += total
    return (sums / np.maximum(sizes, 1)[:, None]).astype(np.float32)


def _rows_by_word(words: Ints) -> Iterator[tuple[int, Ints]]:
    order = np.argsort(words, kind="stable")
    for start, end in pairwise([*np.flatnonzero(changes(words[order])).tolist(), len(words)]):
        yield int(words[order[start]]), order[start:end]


def _placed(uses: pa.Table, chosen: Sequence[Placed]) -> pa.Table:
    rows, places = map(np.concatenate, zip(*chosen, strict=True))
    return uses.select(SCHEMAS["draws"].names[:-1]).take(rows).append_column("place", [places])


def _add_up(counts: pa.Table) -> pa.Table:
    return sum_by(counts, ["word"], *COUNTS).select(_TOTALS.names)


def _neighbours(uses: pa.Table) -> tuple[Ints, Ints]:
    """Their `company` and their `construction`, each with a row for each use."""
    company, constructions = (uses[name].combine_chunks().flatten().to_numpy() for name in ("company", "construction"))
    return company.reshape(-1, 2 * EACH_SIDE), constructions.reshape(-1, 3)
