"""Calibration: run the last stages again on altered copies of the evidence. Nothing is published."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.attest import stage as attesting
from wsc_spark.attest.occurrences import occurrences
from wsc_spark.evaluate.plants import SIZES, choose_plants, planted
from wsc_spark.events.archive import Archive
from wsc_spark.events.tested import tested_events
from wsc_spark.events.word_record import TABLES, WordRecord
from wsc_spark.pipeline.driver_steps import archive
from wsc_spark.pipeline.engine import Engine
from wsc_spark.pipeline.spark_steps import word_search
from wsc_spark.pool.stage import neighbours
from wsc_spark.progress import say
from wsc_spark.settings import Settings
from wsc_spark.track.pooled import PooledTracker
from wsc_spark.workspace.by_word import by_word
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.tables import SCHEMAS
from wsc_spark.workspace.writer import Draft

Rows = Iterable[dict[str, Any]]
_RELIABLY = 0.8  # the share of a size's plants that must be found


def calibration(workspace: Workspace, seed: int) -> dict[str, Any]:
    with ExitStack() as stack:
        draft = Draft(workspace.root)
        stack.callback(draft.clear_scratch)
        engine = stack.enter_context(closing(Engine(draft, {})))
        with engine.job("calibrate"):
            trial = _Trial(workspace, engine, seed)
            return {"shuffled": trial.shuffled(), "planted": trial.planted()}


class _Trial:
    def __init__(self, workspace: Workspace, engine: Engine, seed: int) -> None:
        self._workspace, self._engine, self._seed = workspace, engine, seed
        self._settings = Settings.model_validate(workspace.manifest.settings)

    def shuffled(self) -> dict[str, Any]:
        """Deal the documents' years out at random. Senses are found without dates, so they stay as they are."""
        say("calibrate: shuffling dates")
        workspace, documents = self._workspace, self._table("documents")
        by_chance, by_key = (
            Window.orderBy(order, "key") for order in (F.xxhash64("key", F.lit(self._seed)), F.col("year"))
        )
        seats = documents.select("key", F.row_number().over(by_chance).alias("seat"))
        years = documents.select("year", F.row_number().over(by_key).alias("seat"))
        dealt = self._engine.kept(seats.join(years, "seat", "inner").drop("seat"), "dealt")
        documents = documents.drop("year").join(dealt, "key", "inner")
        evidence = (
            self._table("evidence").drop("year").join(dealt.withColumnRenamed("key", "doc_key"), "doc_key", "inner")
        )

        sizes = documents.groupBy("year").agg(F.count("*"), F.sum(F.size(F.split("text", r"\s+")))).collect()
        lists = {row.year: row["count"] for row in evidence.groupBy("year").count().collect()}
        dealt_archive = Archive({row[0]: row[1] for row in sizes}, {row[0]: row[2] for row in sizes}, lists)
        tracked = {row["word"] for row in workspace.rows("paths")}
        tables: dict[str, Rows] = {name: workspace.rows(name) for name in ("units", "paths", "facets")}
        tables["occurrences"] = self._engine.rows(occurrences(documents, word_search(workspace)), "occurrences")
        events = self._events("shuffled", evidence, self._table("facets"), tables, dealt_archive)
        return {"tracked": len(tracked), "events": len(events), "words": sorted({event["word"] for event in events})}

    def planted(self) -> dict[str, Any]:
        say("calibrate: planting changes")
        plants = choose_plants(self._workspace, self._seed)
        events = []
        if plants:
            evidence = self._engine.kept(planted(self._table("evidence"), plants, self._seed), "planted")
            batches = self._engine.batches(neighbours(evidence, self._settings.pool), "neighbours", ["word", "term"])
            words = list(PooledTracker(pa.Table.from_batches(batches), [], self._settings.track).track())
            tables = {name: [row for word in words for row in word[name]] for name in ("units", "paths", "facets")}
            facets = self._engine.spark.createDataFrame(tables["facets"], from_arrow_schema(SCHEMAS["facets"]))
            events = self._events("planted", evidence, facets, tables, archive(self._workspace.manifest))
        sizes, smallest, reliable = [], None, True
        for size in SIZES:
            if own := [plant for plant in plants if plant.documents == size]:
                found = sum(plant.found_in(events) for plant in own)
                sizes.append({"documents": size, "planted": len(own), "found": found})
                if reliable := reliable and found >= _RELIABLY * len(own):
                    smallest = size
        return {"year": plants[0].year if plants else None, "sizes": sizes, "smallest": smallest}

    def _events(
        self, name: str, evidence: DataFrame, facets: DataFrame, tables: Mapping[str, Rows], sizes: Archive
    ) -> list[dict[str, Any]]:
        uses = self._engine.kept(attesting.uses(evidence, facets), f"{name}-uses")
        counted = {
            "votes": self._engine.rows(attesting.votes(uses), f"{name}-votes"),
            "companions": self._engine.rows(attesting.companions(uses), f"{name}-companions"),
        }
        rows = by_word({table: {**tables, **counted}.get(table, ()) for table in TABLES})
        records = (WordRecord(word, own) for word, own in rows)
        return tested_events(records, sizes, {}, self._settings.events)["events"]

    def _table(self, name: str) -> DataFrame:
        return self._engine.whole(name, self._workspace.manifest)
