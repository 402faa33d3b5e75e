"""The Spark step that finds every use, and writes each year's counts and index."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import bundles
from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import TASK_WORDS, document_files, words_by_year
from wsc_spark.engine.spark.shuffle import shuffle
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import load_lexicon
from wsc_spark.senses.uses.find import COLUMNS, COUNTS, Finder, find_uses, first_drawn
from wsc_spark.senses.uses.scope import Scope

Found = tuple[pa.Table, pa.Table]  # rows of `use_counts` and of `use_index`


def find(work: Work, keys: Keys) -> Iterator[Results]:
    engine, store, words = work.engine, work.store, words_by_year(work.manifest)
    lexicon, scope = engine.shared(load_lexicon), Scope.of(work.manifest)

    def write(received: tuple[int, list[Found]]) -> tuple[list[Written], dict[str, dict[str, int]]]:
        if not received[1]:
            return [], {}
        counts, index = map(pa.concat_tables, zip(*received[1], strict=True))
        counts = sort_rows(sum_by(counts, ["word", "year"], *COUNTS), "year", "word")
        written = [
            *store.write_by("use_counts", "year", counts.to_batches()),
            *store.write_by("use_index", "year", first_drawn(index, scope.indexed).to_batches()),
        ]
        totals = sum_by(counts, ["year"], *COUNTS).rename_columns({"uses": "found"}).to_pylist()
        return written, {str(row.pop("year")): row for row in totals}

    def make(wave: Keys) -> Results:
        years_by_task = bundles({int(year): words[year] for year in wave}, TASK_WORDS, engine.cores)

        def search(files: Sequence[str]) -> Iterator[tuple[int, Found]]:
            finder = Finder(lexicon.value, scope.sought, scope.is_whole, scope.indexed)
            for batch in text_batches(store.batches(files, SCHEMAS["documents"], COLUMNS)):
                counts, index = find_uses(batch, finder, scope.seed)
                for task, years in enumerate(years_by_task):
                    if set(years).intersection(batch["year"].to_pylist()):
                        in_task = pc.field("year").isin(years)
                        yield task, (counts.filter(in_task), index.filter(in_task))

        files = engine.spread(document_files(work.manifest, wave, engine.cores))
        made = shuffle(files, search, len(years_by_task)).map(write).collect()
        totals = {year: counts for _, task_totals in made for year, counts in task_totals.items()}
        return results(wave, ["use_counts", "use_index"], (file for written, _ in made for file in written), totals)

    return work.in_waves(keys, words, make)
