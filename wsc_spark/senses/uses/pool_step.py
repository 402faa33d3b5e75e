"""The Spark step that brings each word's uses together, screens it, and draws its sample."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsc_spark.common.arrays import Ints
from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import YEARS, bundles
from wsc_spark.common.tokens import Forms
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle, sum_by_word
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Results
from wsc_spark.engine.workspace.store import Written, results, split_runs, years_by_task
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import language, load_glosses, load_lexicon, load_word_vectors
from wsc_spark.senses.uses.company import screening_vectors
from wsc_spark.senses.uses.find import COUNTS, INDEX
from wsc_spark.senses.uses.pool import choose_looks, examined_words, in_drawing_order, sample_sizes, with_spare
from wsc_spark.senses.uses.scope import Scope
from wsc_spark.senses.uses.screen import screen, varied_uses
from wsc_spark.senses.uses.stage import POOL

_TASK_ROWS = 800_000
_FOR_THE_MEAN = 20_000  # uses of a year, which give the company that all its words share
_TOTALS = pa.schema(field for field in SCHEMAS["use_counts"] if field.name != "year")
_NUMBERED = INDEX.set(0, pa.field("word", pa.int32()))
_PLACED = _NUMBERED.append(pa.field("place", pa.int64()))
Received = tuple[int, list[tuple[pa.Table, pa.Table]]]  # rows of `use_counts` and `use_index`, with words as numbers


def pool(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, settings, scope = work.engine, work.store, work.settings, Scope.of(work.manifest)
    years, index_files = years_by_task(work.manifest, "find", "use_index", _TASK_ROWS, engine.cores)
    found = work.manifest.results("find")
    count_files = [[file for year in task for file in found[str(year)].files["use_counts"]] for task in years]

    counted = engine.spread(count_files).map(lambda files: _add_up(store.read(files, SCHEMAS["use_counts"])))
    totals = sum_by_word(counted, _TOTALS, _add_up)
    examined = examined_words(totals, scope, load_lexicon(), language().load("variants"), settings)
    words, glosses = list(examined), load_glosses()
    numbers = {form: number for number, word in enumerate(words) for form in examined[word]["spellings"]}
    listed_senses = [len(glosses.of(word)) for word in words]
    groups = max(engine.cores, len(years))
    task_words = bundles(dict.fromkeys(range(len(words)), 1), len(words) / groups + 1, engine.cores)
    task_of_word = np.repeat(np.arange(len(task_words)), list(map(len, task_words)))
    vectors = engine.shared(load_word_vectors)

    def usual_company(files: Sequence[str]) -> Iterator[tuple[int, NDArray[np.float32]]]:
        for year, uses in split_runs(store.read(files, INDEX, ["year", "frame", "company", "construction"]), "year"):
            some = uses.take(np.argsort(uses["frame"].to_numpy(), kind="stable")[:_FOR_THE_MEAN])
            yield year, _vectors(some, vectors.value).mean(axis=0)

    means = engine.spread(index_files).flatMap(usual_company).collect()
    drift = np.zeros((YEARS, len(means[0][1]) if means else 0), np.float32)
    for year, mean in means:
        drift[year] = mean
    shared = engine.share((words, numbers, listed_senses, drift))

    def send_by_word(files: tuple[list[str], list[str]]) -> Iterator[tuple[int, tuple[pa.Table, pa.Table]]]:
        parts = []
        for table, names in zip(("use_counts", "use_index"), files, strict=True):
            rows = store.read(names, SCHEMAS[table])
            ids = Forms.of(rows["word"]).each(lambda form: shared.value[1].get(form, -1), np.int32)
            rows = rows.set_column(0, "word", pa.array(ids)).filter(ids >= 0)
            parts.append(dict(partition_rows(rows, task_of_word[ids[ids >= 0]])))
        return ((task, (counts, parts[1].get(task, _NUMBERED.empty_table()))) for task, counts in parts[0].items())

    def uses_by_word(received: Received) -> Iterator[tuple[int, pa.Table]]:
        uses = concat_tables([index for _, index in received[1]], _NUMBERED)
        for number, word_uses in partition_rows(uses, uses["word"].to_numpy()):
            word = shared.value[0][number]
            yield number, in_drawing_order(word_uses, word, word in scope.traced)

    def with_words(rows: pa.Table) -> pa.Table:
        return rows.set_column(0, "word", Forms(shared.value[0], rows["word"].to_numpy()).strings())

    def screen_words(received: Received) -> tuple[dict[str, float], Written]:
        names, _, senses, year_means = shared.value
        scores, probes = {}, []
        for number, uses in uses_by_word(received):
            use_years = uses["year"].to_numpy()
            company = _vectors(uses, vectors.value) - year_means[use_years]
            scores[names[number]], *sides = screen(use_years, uses["document"].to_numpy(), company, senses[number])
            count = with_spare(settings.pool.first_uses) // 2
            probes.append(_probes(uses, [varied_uses(side, company, count) for side in sides]))
        return scores, store.write("probes", WHOLE, with_words(concat_tables(probes, _PLACED)))

    pooled = shuffle(engine.spread(list(zip(count_files, index_files, strict=True))), send_by_word, len(task_words))
    screened = pooled.map(screen_words).collect()
    scores = {word: score for task_scores, _ in screened for word, score in task_scores.items()}
    looks, sizes = choose_looks(scores, scope, settings.pool), sample_sizes(scope, settings.pool)
    drawn = [with_spare(sizes["close" if looks[word] == "first" else looks[word]]) for word in words]

    def write(received: Received) -> Iterator[Written]:
        samples = [uses[: drawn[number]] for number, uses in uses_by_word(received)]
        if samples:
            draws = pa.concat_tables(uses.append_column("place", [np.arange(len(uses))]) for uses in samples)
            counts = sum_by(pa.concat_tables(rows for rows, _ in received[1]), ["word", "year"], "documents", "uses")
            counts = sort_rows(counts.select(SCHEMAS["occurrences"].names), "word", "year")
            yield store.write("draws", WHOLE, with_words(draws))
            yield store.write("occurrences", WHOLE, with_words(counts.filter(counts["uses"].to_numpy() > 0)))

    rows = [row | {"score": scores[word], "look": looks[word]} for word, row in examined.items()]
    written = [store.write("screen", WHOLE, pa.Table.from_pylist(rows, SCHEMAS["screen"]))]
    written += [probes for _, probes in screened] + pooled.flatMap(write).collect()
    yield results(keys, list(POOL.tables), written)


def _probes(uses: pa.Table, chosen: Sequence[Ints]) -> pa.Table:
    """The early uses in the even places, and the late ones in the odd."""
    places = np.concatenate([2 * np.arange(len(side)) + parity for parity, side in enumerate(chosen)])
    return uses.take(np.concatenate(chosen)).append_column("place", [places])


def _add_up(counts: pa.Table) -> pa.Table:
    return sum_by(counts, ["word"], *COUNTS).select(_TOTALS.names)


def _vectors(uses: pa.Table, word_vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    company, constructions = (
        uses[name].combine_chunks().flatten().to_numpy().reshape(len(uses), -1) for name in ("company", "construction")
    )
    return screening_vectors(company, constructions, word_vectors)
