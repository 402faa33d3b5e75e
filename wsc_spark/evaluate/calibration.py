"""Calibration: run the last stages again on altered copies of the evidence. Nothing is published."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import RDD

from wsc_spark.arrays import Ints
from wsc_spark.evaluate.plants import SIZES, choose_plants, drawn, lots, planted
from wsc_spark.events.archive import Archive
from wsc_spark.events.tested import Candidates, candidates, tested_events
from wsc_spark.grouping import summed
from wsc_spark.measure.mentions import Mentions
from wsc_spark.pipeline import pooled_steps
from wsc_spark.pipeline.driver_steps import archive, as_tables
from wsc_spark.pipeline.engine import Engine
from wsc_spark.pipeline.text_steps import document_files
from wsc_spark.progress import say
from wsc_spark.runtime.language import language
from wsc_spark.runtime.object_store import s3_settings
from wsc_spark.settings import Settings
from wsc_spark.text.tokens import Chunks, text_batches
from wsc_spark.track.pooled import PooledTracker
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.store import Store
from wsc_spark.workspace.tables import SCHEMAS
from wsc_spark.workspace.writer import new_run_id

_RELIABLY = 0.8  # the share of a size's plants that must be found
_NO_CLUSTERS = SCHEMAS["clusters"].empty_table()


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
        mentions = engine.share(Mentions(engine.lexicon.value, language().load("variants")))

        def dealt(keys: pa.Array) -> Ints:
            return np.array(list(sizes))[
                np.searchsorted(np.cumsum(list(sizes.values())), lots(keys, seed) * sum(sizes.values()))
            ]

        def documents(files: Sequence[str]) -> Iterator[tuple[Chunks, Ints]]:
            for batch in text_batches(store.batches(files, SCHEMAS["documents"], ["key", "text"])):
                yield Chunks(batch["text"]), dealt(batch["key"])

        texts = engine.spread(document_files(workspace.manifest, list(map(str, sizes)), engine.cores)).flatMap(
            documents
        )
        evidence = self._evidence.map(
            lambda own: own.drop_columns("year").append_column("year", [dealt(own["doc_key"])])
        )
        dealt_archive = Archive(
            _by_year(texts.map(lambda own: (own[1], np.ones_like(own[1])))),
            _by_year(texts.map(lambda own: (own[1], own[0].sizes))),
            _by_year(evidence.map(lambda own: (own["year"], np.ones(len(own), int)))),
        )
        tables = {name: workspace.table(name) for name in ("units", "paths", "facets")}
        tables["occurrences"] = pooled_steps.occurring(
            engine, texts.map(lambda own: mentions.value.in_texts(*own)), words
        )
        events = self._events(evidence, words, tables, dealt_archive)
        return {"tracked": len(words), "events": len(events), "words": sorted({event["word"] for event in events})}

    def planted(self) -> dict[str, Any]:
        say("calibrate: planting changes")
        plants, seed, events = choose_plants(self._workspace, self._seed), self._seed, []
        if plants:
            found = self._evidence.map(lambda own: drawn(own, plants, seed)).collect()
            cuts = [sorted(chain(*own))[: plant.documents][-1] for plant, *own in zip(plants, *found, strict=True)]
            chosen = [replace(plant, last_lot=cut) for plant, cut in zip(plants, cuts, strict=True)]
            evidence = self._evidence.map(lambda own: planted(own, chosen, seed))
            neighbours = pooled_steps.neighbours(self._engine, evidence, self._settings.pool).collect()
            tracker = PooledTracker(pa.concat_tables(neighbours), self._settings.track)
            tables = as_tables(tracker.track(tracker.words(), _NO_CLUSTERS))
            tables["occurrences"] = SCHEMAS["occurrences"].empty_table()
            sizes = pooled_steps.tracked_words(self._workspace)
            words = {word: sizes.get(word, 1) for word in tracker.words()}
            events = self._events(evidence, words, tables, archive(self._workspace.manifest))
        found_by_size, smallest, reliable = [], None, True
        for size in SIZES:
            if own := [plant for plant in plants if plant.documents == size]:
                hits = sum(plant.found_in(events) for plant in own)
                found_by_size.append({"documents": size, "planted": len(own), "found": hits})
                if reliable := reliable and hits >= _RELIABLY * len(own):
                    smallest = size
        return {"year": plants[0].year if plants else None, "sizes": found_by_size, "smallest": smallest}

    def _events(
        self, evidence: "RDD[pa.Table]", words: Mapping[str, int], tables: Mapping[str, pa.Table], sizes: Archive
    ) -> list[dict[str, Any]]:
        shared, settings = self._engine.share(tables), self._settings.events

        def between(name: str, first: str, last: str) -> pa.Table:
            own = shared.value[name]["word"]
            return shared.value[name].filter(pc.and_(pc.greater_equal(own, first), pc.less_equal(own, last)))

        def test(counts: Iterator[tuple[str, pa.Table]]) -> Candidates:
            if not (own := dict(counts)) or not len(own["votes"]):
                return Candidates()
            first, last = (own["votes"]["word"][row].as_py() for row in (0, -1))
            return candidates(own | {name: between(name, first, last) for name in shared.value}, sizes, settings)

        counted = pooled_steps.attested(
            self._engine, evidence, words, lambda *ends: between("facets", *ends), ["votes", "companions"]
        )
        return tested_events(counted.map(test).collect(), sizes, _NO_CLUSTERS, settings)["events"]


def _by_year(sizes: "RDD[tuple[Any, Any]]") -> dict[int, int]:
    sums = sizes.map(lambda own: summed(pa.table(list(own), ["year", "size"]), ["year"], "size")).collect()
    whole = summed(pa.concat_tables(sums), ["year"], "size")
    return dict(sorted(zip(whole["year"].to_pylist(), whole["size"].to_pylist(), strict=True)))
