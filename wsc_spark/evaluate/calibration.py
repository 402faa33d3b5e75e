"""Calibration: run the last stages again on altered copies of the evidence. Nothing is published."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import RDD

from wsc_spark.common.arrays import Ints
from wsc_spark.common.grouping import sum_by
from wsc_spark.common.progress import say
from wsc_spark.common.tokens import Chunks, text_batches
from wsc_spark.corpus.documents import document_files
from wsc_spark.corpus.measure.mentions import load_mentions
from wsc_spark.engine.spark.jobs import Engine
from wsc_spark.engine.spark.object_store import s3_settings
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, as_tables
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.engine.workspace.writer import new_run_id
from wsc_spark.evaluate.plants import SIZES, choose_plants, lowest_draws, plant_hosts, random_draws
from wsc_spark.events.archive import Archive
from wsc_spark.events.tested import Candidates, find_candidates, select_events
from wsc_spark.senses.pooled import steps as pooled_steps
from wsc_spark.senses.pooled.tracking import PooledTracker
from wsc_spark.settings import Settings

_RELIABLY = 0.8  # the share of a size's plants that must be found
_NO_CLUSTERS = SCHEMAS["clusters"].empty_table()


class _Texts(NamedTuple):
    chunks: Chunks
    years: Ints


def calibration(workspace: Workspace, seed: int) -> dict[str, Any]:
    store = Store(workspace.root, "")
    with (
        closing(Engine(store, new_run_id(), s3_settings() if workspace.root.is_s3 else {})) as engine,
        engine.job("calibrate"),
    ):
        trial = _Trial(workspace, store, engine, seed)
        return {"shuffled": trial.shuffled(), "planted": trial.planted()}


class _Trial:
    def __init__(self, workspace: Workspace, store: Store, engine: Engine, seed: int) -> None:
        self._workspace, self._store, self._engine, self._seed = workspace, store, engine, seed
        self._settings = Settings.model_validate(workspace.manifest.settings)
        self._evidence = pooled_steps.evidence(engine, store, workspace.manifest)

    def shuffled(self) -> dict[str, Any]:
        """Give each document the year of one drawn at random. Senses are found without dates, so they stay."""
        say("calibrate: shuffling dates")
        workspace, engine, store, seed = self._workspace, self._engine, self._store, self._seed
        sizes, words = workspace.manifest.by_year("ingest", "documents"), pooled_steps.tracked_words(workspace)
        mentions = engine.shared(load_mentions)

        years: Ints = np.array(list(sizes))
        documents_so_far = np.cumsum(list(sizes.values()))

        def random_years(keys: pa.Array) -> Ints:
            places: Ints = np.searchsorted(documents_so_far, random_draws(keys, seed) * documents_so_far[-1])
            return years[places]

        def read_texts(files: Sequence[str]) -> Iterator[_Texts]:
            for batch in text_batches(store.batches(files, SCHEMAS["documents"], ["key", "text"])):
                yield _Texts(Chunks(batch["text"]), random_years(batch["key"]))

        def redate(lists: pa.Table) -> pa.Table:
            return lists.drop_columns("year").append_column("year", [random_years(lists["doc_key"])])

        files = document_files(workspace.manifest, list(map(str, sizes)), engine.cores)
        texts, evidence = engine.spread(files).flatMap(read_texts), self._evidence.map(redate)
        shuffled_archive = Archive(
            documents=_sum_by_year(texts.map(lambda batch: (batch.years, np.ones_like(batch.years)))),
            words=_sum_by_year(texts.map(lambda batch: (batch.years, batch.chunks.sizes))),
            evidence=_sum_by_year(evidence.map(lambda lists: (lists["year"], np.ones(len(lists), int)))),
        )
        tables = {name: workspace.table(name) for name in ("units", "paths", "facets")}
        mentioned = texts.map(lambda batch: mentions.value.in_texts(batch.chunks, batch.years))
        tables["occurrences"] = pooled_steps.occurring(engine, mentioned, words)
        events = self._events(evidence, words, tables, shuffled_archive)
        return {"tracked": len(words), "events": len(events), "words": sorted({event["word"] for event in events})}

    def planted(self) -> dict[str, Any]:
        say("calibrate: planting changes")
        plants, seed, events = choose_plants(self._workspace, self._seed), self._seed, []
        if plants:
            by_task = self._evidence.map(lambda lists: lowest_draws(lists, plants, seed)).collect()
            chosen = []
            for number, plant in enumerate(plants):
                draws = sorted(draw for task in by_task for draw in task[number])
                chosen.append(replace(plant, last_draw=draws[: plant.documents][-1]))
            evidence = self._evidence.map(lambda lists: plant_hosts(lists, chosen, seed))
            neighbours = pooled_steps.neighbours(self._engine, evidence, self._settings.pool).collect()
            tracker = PooledTracker(pa.concat_tables(neighbours), self._settings.track)
            tables = as_tables(tracker.track(tracker.words(), _NO_CLUSTERS))
            tables["occurrences"] = SCHEMAS["occurrences"].empty_table()
            sizes = pooled_steps.tracked_words(self._workspace)
            words = {word: sizes.get(word, 1) for word in tracker.words()}
            events = self._events(evidence, words, tables, Archive.of(self._workspace.manifest))
        found_by_size, smallest, reliable = [], None, True
        for size in SIZES:
            if of_size := [plant for plant in plants if plant.documents == size]:
                hits = sum(plant.found_in(events) for plant in of_size)
                found_by_size.append({"documents": size, "planted": len(of_size), "found": hits})
                if reliable := reliable and hits >= _RELIABLY * len(of_size):
                    smallest = size
        return {"year": plants[0].year if plants else None, "sizes": found_by_size, "smallest": smallest}

    def _events(
        self, evidence: "RDD[pa.Table]", words: Mapping[str, int], tables: Mapping[str, pa.Table], sizes: Archive
    ) -> list[dict[str, Any]]:
        shared, settings = self._engine.share(tables), self._settings.events

        def between(name: str, first: str, last: str) -> pa.Table:
            column = shared.value[name]["word"]
            return shared.value[name].filter(pc.and_(pc.greater_equal(column, first), pc.less_equal(column, last)))

        def test(counts: Iterator[tuple[str, pa.Table]]) -> Candidates:
            if not (counted := dict(counts)) or not len(counted["votes"]):
                return Candidates()
            first, last = (counted["votes"]["word"][row].as_py() for row in (0, -1))
            return find_candidates(
                counted | {name: between(name, first, last) for name in shared.value}, sizes, settings
            )

        votes = pooled_steps.attested(
            self._engine, evidence, words, lambda *ends: between("facets", *ends), ["votes", "companions"]
        )
        return select_events(votes.map(test).collect(), sizes, _NO_CLUSTERS, settings)["events"]


def _sum_by_year(sizes: "RDD[tuple[Any, Any]]") -> dict[int, int]:
    sums = sizes.map(lambda columns: sum_by(pa.table(list(columns), ["year", "size"]), ["year"], "size")).collect()
    whole = sum_by(pa.concat_tables(sums), ["year"], "size")
    return dict(sorted(zip(whole["year"].to_pylist(), whole["size"].to_pylist(), strict=True)))
