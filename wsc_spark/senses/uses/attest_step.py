"""The Spark steps that choose the words to look at closely, find all words' senses, and seek their earliest uses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyspark import RDD, StorageLevel

from wsc_spark.common.grouping import Row
from wsc_spark.common.sharing import bundles
from wsc_spark.common.tokens import Forms
from wsc_spark.concordance.sections import Section, sections_by_task
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Manifest, Results
from wsc_spark.engine.workspace.store import Written, as_tables, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.uses.describe import Description, Surroundings
from wsc_spark.senses.uses.earliest import CANDIDATES, Candidates, Wanted, merge_candidates, search, wanted_senses
from wsc_spark.senses.uses.examine import Examined, examine
from wsc_spark.senses.uses.fetch_step import Fetched, fetch
from wsc_spark.senses.uses.glossing import read_entry
from wsc_spark.senses.uses.models import models_for_executors
from wsc_spark.senses.uses.pool import sample_size, with_spare
from wsc_spark.senses.uses.probe import probe, promising_words
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sampler, Use
from wsc_spark.senses.uses.stage import ATTEST, TESTED_LOOKS, Look

_TASK_USES = 6_000  # some seconds of encoding
_WAVE_TASKS = 6  # for each core, which is what a killed run loses
_HELD = ["probe_vectors", "vectors"]
Early = dict[tuple[str, int], list[Use]]  # candidates for a first attestation, by word and sense


class _Read(NamedTuple):
    """One task's words, after their samples were read."""

    words: list[Examined]
    vectors: Written
    encoded: int


def attest(work: Work, keys: Keys) -> Iterator[Results]:
    screened = {row["word"]: row for row in work.workspace.rows("screen")}
    steps = _Steps(work, screened)
    if screened:
        read = steps.read_samples(steps.probe()).persist(StorageLevel.DISK_ONLY)
        try:
            steps.describe(read, steps.search_for_earliest(steps.encode_in_waves(read)))
        finally:
            read.unpersist()
    yield results(keys, list(ATTEST.tables), steps.written)


class _Steps:
    """Each method's inner functions run on the executors, so they name nothing of `self`."""

    def __init__(self, work: Work, screened: dict[str, Row]) -> None:
        self._work, self._engine, self._screened = work, work.engine, work.engine.share(screened)
        self._models = self._engine.shared(models_for_executors)
        self._earlier = work.earlier_tables()
        held = Manifest(stages={"": work.held()})
        self._held = [Written(table, WHOLE, name, 0) for table in _HELD for name in held.files(table)]
        self.written: list[Written] = []
        work.summary["encoded"] = 0

    def probe(self) -> dict[str, Look]:
        """Each word's look, once the first looks have chosen the close ones."""
        store, settings, earlier = self._work.store, self._work.settings, self._earlier
        screened, shared_models = self._screened, self._models
        looks: dict[str, Look] = {word: row["look"] for word, row in screened.value.items()}
        size = settings.pool.first_uses

        def read(fetched: Fetched) -> tuple[dict[str, float | None], Written, int]:
            models = shared_models.value
            reader = Reader(
                models.encoder, models.revision, earlier.between("probe_vectors", min(fetched), max(fetched))
            )
            sampler = Sampler(reader, models.lexicon, settings.sift)
            moved = {
                word: probe(word, screened.value[word]["spellings"], probes, sampler, size)
                for word, probes in fetched.items()
            }
            return moved, store.write("probe_vectors", WHOLE, reader.used()), reader.encoded

        moved: dict[str, float | None] = {}
        sizes = {word: size for word, look in looks.items() if look == "first"}
        for distances, vectors, encoded in self._fetch("probes", sizes).filter(bool).map(read).collect():
            moved |= distances
            self._keep(vectors, encoded)
        self._hold()
        scores, uses = ({word: row[name] for word, row in screened.value.items()} for name in ("score", "uses"))
        return looks | dict.fromkeys(promising_words(scores, moved, uses, settings.pool), "close")

    def read_samples(self, looks: Mapping[str, Look]) -> "RDD[_Read]":
        store, settings, earlier = self._work.store, self._work.settings, self._earlier
        screened, shared_models = self._screened, self._models
        shared_looks = self._engine.share(looks)

        def read(fetched: Fetched) -> _Read:
            models = shared_models.value
            reader = Reader(models.encoder, models.revision, earlier.between("vectors", min(fetched), max(fetched)))
            sampler, words = Sampler(reader, models.lexicon, settings.sift), []
            for word, drawn in fetched.items():
                look, spellings, uses = shared_looks.value[word], screened.value[word]["spellings"], [*drawn.values()]
                sample = sampler.sample(word, spellings, uses, sample_size(look, settings.pool))
                entry = read_entry(word, look, models.glosses, reader)
                words.append(examine(word, look, sample, entry, models.lexicon, models.word_vectors, settings.senses))
            return _Read(words, store.write("vectors", WHOLE, reader.used()), reader.encoded)

        return self._fetch("draws", {word: sample_size(look, settings.pool) for word, look in looks.items()}).map(read)

    def encode_in_waves(self, read: "RDD[_Read]") -> list[Wanted]:
        models, tasks, wanted = self._models, range(read.getNumPartitions()), list[Wanted]()

        def report(made: Iterable[_Read]) -> Iterator[tuple[Written, int, list[Wanted]]]:
            for words, vectors, encoded in made:
                tested = (word for word in words if word.look in TESTED_LOOKS)
                yield (
                    vectors,
                    encoded,
                    [one for examined in tested for one in wanted_senses(examined, models.value.lexicon)],
                )

        wave = _WAVE_TASKS * self._engine.cores
        for start in tasks[::wave]:
            for vectors, encoded, senses in read.context.runJob(read, report, list(tasks[start : start + wave])):
                self._keep(vectors, encoded)
                wanted += senses
            self._hold()
            self._engine.watcher.progress.update(min(start + wave, len(tasks)), len(tasks), "batches of words")
        return wanted

    def search_for_earliest(self, wanted: Sequence[Wanted]) -> Early:
        if not wanted:
            return {}
        work, engine, models, by_spelling = self._work, self._engine, self._models, defaultdict(list)
        for sense in wanted:
            for spelling in self._screened.value[sense.word]["spellings"]:
                by_spelling[spelling].append(sense)
        shared = engine.share(dict(by_spelling))

        def search_sections(sections: Sequence[Section]) -> Candidates:
            return reduce(merge_candidates, (search(one, models.value.lexicon, shared.value) for one in sections))

        tasks = engine.spread(sections_by_task(work.workspace, work.manifest.results("ingest"), engine.cores))
        draws = [
            {"word": word, "year": use.year, "section": use.section, "position": use.first, "place": place}
            for (word, sense), uses in tasks.map(search_sections).treeReduce(merge_candidates).items()
            for place, use in enumerate(uses, sense * CANDIDATES)
        ]
        rows, words = pa.Table.from_pylist(draws, SCHEMAS["draws"]), sorted({sense.word for sense in wanted})
        early: Early = defaultdict(list)
        for word, uses in fetch(work, engine.spread([rows]), [words], with_lists=False).collect()[0].items():
            for place, use in uses.items():
                early[word, place // CANDIDATES].append(use)
        return early

    def describe(self, read: "RDD[_Read]", candidates: Early) -> None:
        workspace, store, settings, earlier = self._work.workspace, self._work.store, self._work.settings, self._earlier
        screened, shared_models = self._screened, self._models
        shared = self._engine.share(candidates)

        def write(made: _Read) -> tuple[list[Written], int]:
            words = [examined.word for examined in made.words]
            known = {name: workspace.rows_by_word(name, words) for name in ("occurrences", "units", "paths")}
            models = shared_models.value
            reader = Reader(models.encoder, models.revision, earlier.between("early_vectors", words[0], words[-1]))
            sampler, rows = Sampler(reader, models.lexicon, settings.sift), []
            for word, examined in zip(words, made.words, strict=True):
                found = {}
                for sense in examined.senses:
                    if uses := sorted(shared.value.get((word, sense), ())):
                        found[sense] = sampler.sample(word, screened.value[word]["spellings"], uses, CANDIDATES)
                documents = {row["year"]: row["documents"] for row in known["occurrences"][word]}
                surroundings = Surroundings(documents, known["units"][word], known["paths"][word])
                rows.append(
                    Description(examined, found, surroundings, models.lexicon, settings.senses.unrelated_fit).rows()
                )
            tables = as_tables(rows) | {"early_vectors": reader.used()}
            return [store.write(name, WHOLE, table) for name, table in tables.items()], reader.encoded

        for files, encoded in read.map(write).collect():
            self.written += files
            self._work.summary["encoded"] += encoded

    def _fetch(self, table: str, sizes: Mapping[str, int]) -> "RDD[Fetched]":
        """`sizes` are the uses that are to be read of each word."""
        costs = {word: min(size, self._screened.value[word]["uses"]) for word, size in sizes.items()}
        store, wanted = self._work.store, self._engine.share(sizes)

        def read(name: str) -> pa.Table:
            draws = store.read([name], SCHEMAS["draws"])
            places = Forms.of(draws["word"]).each(lambda word: with_spare(wanted.value.get(word, 0)), np.int64)
            return draws.filter(draws["place"].to_numpy() < places)

        draws = self._engine.spread(self._work.workspace.manifest.files(table)).map(read)
        # A probe's lists are of no use.
        return fetch(self._work, draws, bundles(costs, _TASK_USES, self._engine.cores), with_lists=table == "draws")

    def _keep(self, vectors: Written, encoded: int) -> None:
        self.written.append(vectors)
        self._work.summary["encoded"] += encoded

    def _hold(self) -> None:
        """The vectors so far, in case the run is killed."""
        self._work.hold(results({WHOLE: ""}, _HELD, self._held + self.written))
