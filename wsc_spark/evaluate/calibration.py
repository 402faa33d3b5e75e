"""Calibration: test altered copies of the samples. Nothing is published, and the screen is not run again."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np

from wsc_spark.common.arrays import bounds_of, scramble
from wsc_spark.common.grouping import Row
from wsc_spark.common.progress import say
from wsc_spark.common.sharing import bundles
from wsc_spark.corpus.index.marks import LOWER_CASE
from wsc_spark.corpus.index.section import document_number
from wsc_spark.engine.spark.jobs import Engine
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store
from wsc_spark.engine.workspace.writer import new_run_id
from wsc_spark.evaluate.plants import SIZES, Plant, choose_plants
from wsc_spark.events.archive import Archive
from wsc_spark.events.tested import Candidates, find_candidates, read_tables, select_events
from wsc_spark.language import encoder_revision, load_encoder, load_glosses, load_lexicon, load_word_vectors
from wsc_spark.senses.uses.describe import Description, Surroundings
from wsc_spark.senses.uses.examine import examine
from wsc_spark.senses.uses.glossing import read_entry
from wsc_spark.senses.uses.on_demand import use_of_row
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sampler, Use
from wsc_spark.settings import Settings

_RELIABLY = 0.8  # the share of a size's plants that must be found
_TASK_USES = 30_000


def calibration(workspace: Workspace, seed: int) -> dict[str, Any]:
    with closing(Engine(Store(workspace.root, ""), new_run_id(), {})) as engine, engine.job("calibrate"):
        settings = Settings.model_validate(workspace.manifest.settings)
        return {
            "shuffled": _shuffled(workspace, engine, settings, seed),
            "planted": _planted(workspace, engine, settings, seed),
        }


def _shuffled(workspace: Workspace, engine: Engine, settings: Settings, seed: int) -> dict[str, Any]:
    """Give each document the year of one drawn at random. Senses are found without dates, so they stay."""
    say("calibrate: shuffling dates")
    archive, sizes = Archive.of(workspace.manifest), {row["word"]: row["read"] for row in workspace.rows("samples")}
    years, documents_before = list(archive.documents), bounds_of(np.array(list(archive.documents.values())))

    def test(words: list[str]) -> Candidates:
        tables = read_tables(workspace, words)
        numbers = np.array([document_number(use["doc_key"]) for use in tables["uses"]], np.int64)
        drawn = scramble(numbers, np.array(seed)) % np.uint64(documents_before[-1])
        for use, place in zip(tables["uses"], np.searchsorted(documents_before, drawn, "right") - 1, strict=True):
            use["year"] = years[place]
        return find_candidates(tables, archive, settings)

    candidates = engine.spread(bundles(dict(sorted(sizes.items())), _TASK_USES)).map(test).collect()
    events = select_events(candidates, Candidates(), archive, settings.events)["events"]
    return {"tracked": len(sizes), "events": len(events), "words": sorted({event["word"] for event in events})}


def _planted(workspace: Workspace, engine: Engine, settings: Settings, seed: int) -> dict[str, Any]:
    say("calibrate: planting changes")
    plants, archive, revision = choose_plants(workspace, seed), Archive.of(workspace.manifest), encoder_revision()
    encoder, lexicon, glosses = engine.shared(load_encoder), engine.shared(load_lexicon), engine.shared(load_glosses)
    word_vectors = engine.shared(load_word_vectors)

    def test(plant: Plant) -> Candidates:
        donors, hosts = (
            [row for row in workspace.rows("uses", word) if row["weight"]] for word in (plant.donor, plant.host)
        )
        later = {row["doc_key"]: row for row in donors if row["year"] >= plant.year}
        given = random.Random(seed).sample(list(later.values()), plant.documents)
        uses = _as_uses([*hosts, *given], plant)
        documents = Counter({row["year"]: row["documents"] for row in workspace.rows("occurrences", plant.host)})
        documents.update(row["year"] for row in given)

        reader = Reader(encoder.value, revision, workspace.table("vectors", plant.host))
        sample = Sampler(reader, lexicon.value, settings.sift).sample(plant.host, [plant.host], uses, len(uses))
        entry = read_entry(plant.host, "close", glosses.value, reader)
        examined = examine(plant.host, "close", sample, entry, lexicon.value, word_vectors.value, settings.senses)
        description = Description(
            examined, {}, Surroundings(documents, [], []), lexicon.value, settings.senses.unrelated_fit
        )
        others = {"vectors": reader.used().to_pylist(), "screen": list(workspace.rows("screen", plant.host))}
        return find_candidates(description.rows() | others, archive, settings)

    candidates = engine.spread(plants).map(test).collect()
    others = Candidates(tests=len(workspace.table("samples", columns=["word"])))  # as in a run, every word counts
    events = select_events([*candidates, others], Candidates(), archive, settings.events)["events"]
    found_by_size, smallest, reliable = [], None, True
    for size in SIZES:
        if of_size := [plant for plant in plants if plant.documents == size]:
            hits = sum(plant.found_in(events) for plant in of_size)
            found_by_size.append({"documents": size, "planted": len(of_size), "found": hits})
            if reliable := reliable and hits >= _RELIABLY * len(of_size):
                smallest = size
    return {"year": plants[0].year if plants else None, "sizes": found_by_size, "smallest": smallest}


def _as_uses(rows: Sequence[Row], plant: Plant) -> list[Use]:
    """Rows of `uses`, with the host in the donor's place."""
    return [
        use if row["word"] == plant.host else use._replace(passage=use.passage._replace(form=plant.host))
        for row, use in zip(rows, (use_of_row(row)._replace(case=LOWER_CASE) for row in rows), strict=True)
    ]
