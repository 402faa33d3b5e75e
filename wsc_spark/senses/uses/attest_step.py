"""The Spark steps that read each word's sample, find its senses, and look for their earliest uses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
from pyspark import RDD, StorageLevel

from wsc_spark.common.grouping import Row
from wsc_spark.common.sharing import bundles
from wsc_spark.common.tokens import text_batches
from wsc_spark.corpus.documents import document_files
from wsc_spark.engine.spark.shuffle import concat_tables, partition_rows, shuffle
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Written, as_tables, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import encoder_revision, load_encoder, load_glosses, load_lexicon, load_word_vectors
from wsc_spark.senses.uses.describe import Description, Surroundings
from wsc_spark.senses.uses.earliest import CANDIDATES, Candidates, Wanted, merge_candidates, search, wanted_senses
from wsc_spark.senses.uses.examine import Examiner
from wsc_spark.senses.uses.fetch import DOCUMENT_COLUMNS, LIST_COLUMNS, Drawn, fetch_uses
from wsc_spark.senses.uses.find import Finder
from wsc_spark.senses.uses.glossing import Glossed, with_glosses
from wsc_spark.senses.uses.pool import sample_sizes
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sampler
from wsc_spark.senses.uses.scope import Scope
from wsc_spark.senses.uses.stage import ATTEST, TESTED_LOOKS

_TASK_USES = 4_000  # some seconds of encoding
_WAVE_TASKS = 6  # for each core, which is what a killed run loses


class _Read(NamedTuple):
    """One task's words, after their samples were read."""

    words: list[Glossed]
    vectors: Written
    encoded: int


def attest(work: Work, keys: Keys) -> Iterator[Results]:
    screened = {row["word"]: row for row in work.workspace.rows("screen")}
    written: list[Written] = []
    if screened:
        steps = _Steps(work, screened)
        read = steps.read_samples(steps.fetch()).persist(StorageLevel.DISK_ONLY)
        try:
            wanted = steps.encode_in_waves(read, written)
            written += steps.describe(read, steps.search_for_earliest(wanted))
        finally:
            read.unpersist()
    yield results(keys, list(ATTEST.tables), written)


class _Steps:
    """Each method's inner functions run on the executors, so they name nothing of `self`."""

    def __init__(self, work: Work, screened: dict[str, Row]) -> None:
        self._work, self._engine, self._screened = work, work.engine, work.engine.share(screened)
        self._sizes = sample_sizes(Scope.of(work.manifest), work.settings.pool)
        costs = {word: min(row["uses"], self._sizes[row["look"]]) for word, row in screened.items()}
        self._task_words = bundles(costs, _TASK_USES, self._engine.cores)
        self._files = document_files(work.manifest, work.manifest.results("ingest"), self._engine.cores)
        self._lexicon, self._encoder = self._engine.shared(load_lexicon), self._engine.shared(load_encoder)
        earlier = {str(number): made for number, made in enumerate(work.earlier())}
        self._earlier = Workspace(work.workspace.root, Manifest(stages=earlier))
        work.summary["encoded"] = 0

    def fetch(self) -> "RDD[tuple[int, list[list[Drawn]]]]":
        """The drawn uses with their text, for each task's words."""
        manifest, store, files = self._work.manifest, self._work.store, self._files
        year_of = {file: year for year, made in manifest.results("ingest").items() for file in made.files["documents"]}
        task_years = [sorted({year_of[file] for file in task_files}) for task_files in files]
        extracted = manifest.results("extract")
        list_files = [
            [name for year in years if year in extracted for name in extracted[year].files["lists"]]
            for years in task_years
        ]
        tasks_of_year = defaultdict(list)
        for task, years in enumerate(task_years):
            for year in years:
                tasks_of_year[int(year)].append(task)
        task_of_word = self._engine.share({word: task for task, words in enumerate(self._task_words) for word in words})

        def send_to_documents(name: str) -> Iterator[tuple[int, pa.Table]]:
            draws = store.read([name], SCHEMAS["draws"])
            for year, year_draws in partition_rows(draws, draws["year"].to_numpy()):
                yield from ((task, year_draws) for task in tasks_of_year[year])

        def send_to_words(received: tuple[int, list[pa.Table]]) -> Iterator[tuple[int, list[Drawn]]]:
            task, draws = received[0], concat_tables(received[1], SCHEMAS["draws"]).combine_chunks()
            lists, by_task = store.read(list_files[task], SCHEMAS["lists"], LIST_COLUMNS), defaultdict(list)
            for batch in text_batches(store.batches(files[task], SCHEMAS["documents"], DOCUMENT_COLUMNS)):
                for drawn in fetch_uses(batch, draws, lists):
                    by_task[task_of_word.value[drawn[0]]].append(drawn)
            yield from by_task.items()

        at_documents = shuffle(self._engine.spread(manifest.files("draws")), send_to_documents, len(files))
        return shuffle(at_documents, send_to_words, len(self._task_words))

    def read_samples(self, fetched: "RDD[tuple[int, list[list[Drawn]]]]") -> "RDD[_Read]":
        store, settings, sizes, earlier = self._work.store, self._work.settings, self._sizes, self._earlier
        screened, lexicon, encoder, revision = self._screened, self._lexicon, self._encoder, encoder_revision()
        glosses, word_vectors = self._engine.shared(load_glosses), self._engine.shared(load_word_vectors)

        def read(received: tuple[int, list[list[Drawn]]]) -> _Read:
            drawn = defaultdict(list)
            for word, _, use in sorted(row for rows in received[1] for row in rows):
                drawn[word].append(use)
            reader = Reader(encoder.value, revision, earlier.between("vectors", min(drawn), max(drawn)))
            sampler = Sampler(reader, lexicon.value, settings.sift)
            examiner, words = (
                Examiner(sampler, lexicon.value, word_vectors.value, sizes, settings.senses.min_distance),
                [],
            )
            for word, uses in drawn.items():
                examined = examiner.examine(word, screened.value[word]["spellings"], uses, screened.value[word]["look"])
                words.append(with_glosses(examined, glosses.value, reader))
            return _Read(words, store.write("vectors", WHOLE, reader.used()), reader.encoded)

        return fetched.map(read)

    def encode_in_waves(self, read: "RDD[_Read]", written: list[Written]) -> list[Wanted]:
        """Adds each task's file of vectors to `written`, and holds those so far, in case the run is killed."""
        work, lexicon, tasks, wanted = self._work, self._lexicon, range(len(self._task_words)), list[Wanted]()
        held = [Written("vectors", WHOLE, name, 0) for name in Manifest(stages={"": work.held()}).files("vectors")]

        def report(made: Iterable[_Read]) -> Iterator[tuple[Written, int, list[Wanted]]]:
            for words, vectors, encoded in made:
                tested = (word.examined for word in words if word.examined.look in TESTED_LOOKS)
                yield vectors, encoded, [one for examined in tested for one in wanted_senses(examined, lexicon.value)]

        wave = _WAVE_TASKS * self._engine.cores
        for start in tasks[::wave]:
            for vectors, encoded, senses in read.context.runJob(read, report, list(tasks[start : start + wave])):
                written.append(vectors)
                wanted += senses
                work.summary["encoded"] += encoded
            work.hold(results({WHOLE: ""}, ["vectors"], held + written))
            self._engine.watcher.progress.update(len(written), len(tasks), "batches of words")
        return wanted

    def search_for_earliest(self, wanted: Sequence[Wanted]) -> Candidates:
        if not wanted:
            return {}
        store, lexicon, by_spelling = self._work.store, self._lexicon, defaultdict(list)
        for sense in wanted:
            for spelling in self._screened.value[sense.word]["spellings"]:
                by_spelling[spelling].append(sense)

        def search_files(files: Sequence[str]) -> Iterator[Candidates]:
            finder = Finder(lexicon.value, by_spelling, with_all=False)
            for batch in text_batches(store.batches(files, SCHEMAS["documents"], DOCUMENT_COLUMNS)):
                yield search(batch, finder, by_spelling)

        return (
            self._engine.spread(self._files).flatMap(search_files).treeAggregate({}, merge_candidates, merge_candidates)
        )

    def describe(self, read: "RDD[_Read]", candidates: Candidates) -> list[Written]:
        workspace, store, settings, earlier = self._work.workspace, self._work.store, self._work.settings, self._earlier
        screened, lexicon, encoder, revision = self._screened, self._lexicon, self._encoder, encoder_revision()
        shared = self._engine.share(candidates)

        def write(made: _Read) -> tuple[list[Written], int]:
            words = [glossed.examined.word for glossed in made.words]
            known = {name: workspace.rows_by_word(name, words) for name in ("occurrences", "units", "paths")}
            reader = Reader(encoder.value, revision, earlier.between("early_vectors", words[0], words[-1]))
            sampler, rows = Sampler(reader, lexicon.value, settings.sift), []
            for word, glossed in zip(words, made.words, strict=True):
                found = {}
                for sense in glossed.examined.senses:
                    if uses := sorted(use for _, use in shared.value.get((word, sense), ())):
                        found[sense] = sampler.sample(word, screened.value[word]["spellings"], uses, CANDIDATES)
                documents = {row["year"]: row["documents"] for row in known["occurrences"][word]}
                surroundings = Surroundings(documents, known["units"][word], known["paths"][word])
                rows.append(
                    Description(glossed, found, surroundings, lexicon.value, settings.senses.unrelated_fit).rows()
                )
            tables = as_tables(rows) | {"early_vectors": reader.used()}
            return [store.write(name, WHOLE, table) for name, table in tables.items()], reader.encoded

        made = read.map(write).collect()
        self._work.summary["encoded"] += sum(encoded for _, encoded in made)
        return [file for files, _ in made for file in files]
