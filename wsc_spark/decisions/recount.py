"""Describe and test a word's senses anew, once decisions have regrouped its uses. It is a run's own code that does."""

from dataclasses import replace

import numpy as np

from wsc_spark.common.grouping import Row
from wsc_spark.decisions.actions import Actions
from wsc_spark.decisions.ledger import Ledger
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.events.archive import Archive
from wsc_spark.events.first_cluster import add_first_clusters
from wsc_spark.events.new_words import described_by
from wsc_spark.events.tested import event_order, find_candidates, select_again
from wsc_spark.language import load_lexicon
from wsc_spark.senses.uses.describe import Description, Surroundings
from wsc_spark.senses.uses.earliest import wanted_senses
from wsc_spark.senses.uses.examine import Examined
from wsc_spark.senses.uses.induce import UNASSIGNED, Grouping, centres
from wsc_spark.senses.uses.on_demand import use_of_row
from wsc_spark.senses.uses.sample import LeftOut, Sample
from wsc_spark.senses.uses.telling import lemmas_around, nearest_terms

Tables = dict[str, list[Row]]


def recount(actions: Actions) -> tuple[Tables, dict[int, str]]:
    """The word's rows by table, and the id of each of the ledger's senses that still has uses."""
    ledger, reader = actions.ledger, actions.ledger.reader
    workspace, word = reader.workspace, reader.word
    senses = sorted(set(ledger.senses[ledger.counted].tolist()) - {UNASSIGNED})
    examined = _examined(ledger, senses)
    is_sought = np.arange(len(ledger.uses)) >= ledger.sampled
    found = {number: ledger.part(is_sought & (ledger.senses == sense)) for number, sense in enumerate(senses)}
    # A run has searched for the senses that it found itself.
    wanted = [
        sense for sense in wanted_senses(examined, load_lexicon()) if senses[sense.sense] >= len(ledger.stored_ids)
    ]
    for number, early in reader.early_uses(wanted).items():
        found[number] = _joined(found[number], early, ledger)

    documents = {row["year"]: row["documents"] for row in workspace.rows("occurrences", word)}
    # A quotation alone may pass a use that its whole document showed to be a name, and so a year that has no count.
    documents = dict.fromkeys(examined.sample.years.tolist(), 1) | documents
    surroundings = Surroundings(documents, *(list(workspace.rows(table, word)) for table in ("units", "paths")))
    description = Description(examined, found, surroundings, load_lexicon(), reader.settings.senses.unrelated_fit)
    ids, tables = dict(zip(senses, description.ids, strict=True)), description.rows()
    tables["vectors"] = sorted(
        {row["key"]: row for row in (*reader.kept.to_pylist(), *reader.reader.used().to_pylist())}.values(),
        key=lambda row: row["key"],
    )
    vouched = {ids[sense] for sense in actions.vouched & ids.keys()}
    candidates = find_candidates(
        tables | {"screen": list(workspace.rows("screen", word))},
        Archive.of(workspace.manifest),
        reader.settings,
        vouched,
    )
    others = [row for row in workspace.rows("tests") if row["word"] != word]
    events = select_again(candidates, others, list(workspace.rows("breaks")), reader.settings.events)
    events += _other_events(workspace, word, tables["senses"][0])
    add_first_clusters(workspace, [event for event in events if event["evidence"] == "uses"])
    return tables | {"events": sorted(events, key=event_order)}, ids


def _examined(ledger: Ledger, senses: list[int]) -> Examined:
    reader, sample = ledger.reader, ledger.part(ledger.counted)
    numbers = np.array(
        [senses.index(sense) if sense in senses else UNASSIGNED for sense in ledger.senses[ledger.counted]]
    )
    to_centres = sample.vectors @ centres(sample.vectors, numbers).T
    fits = np.where(numbers == UNASSIGNED, to_centres.max(axis=1), to_centres[np.arange(len(numbers)), numbers])
    grouping = Grouping(numbers, ledger.facets[ledger.counted], np.round(fits.astype(float), 4))
    around = [nearest_terms(lemmas_around(reader.word, use.passage, load_lexicon())) for use in sample.uses]
    examined = Examined(reader.word, ledger.look, sample, reader.entry, grouping, around)
    return replace(examined, left_out=_left_out(ledger), vouched={ledger.uses[place] for place in ledger.placed})


def _left_out(ledger: Ledger) -> list[LeftOut]:
    """What was rejected, and what the run left out of a traced word."""
    reader, decided = ledger.reader, {(use.doc_key, use.start) for use in map(ledger.uses.__getitem__, ledger.rejected)}
    left_out = [LeftOut(ledger.uses[place], "rejected", None) for place in sorted(ledger.rejected)]
    for row in reader.workspace.rows("uses", reader.word):
        if row["left_out"] and (row["doc_key"], row["start"]) not in decided:
            use = use_of_row(row)
            vector = reader.sampler.encode(reader.word, [use])[0][0] if row["sense"] else None
            left_out.append(LeftOut(use, row["left_out"], vector))
    return left_out


def _joined(known: Sample, early: Sample, ledger: Ledger) -> Sample:
    """Without those of `early` that the ledger has placed already."""
    placed = {(use.doc_key, use.start) for use in ledger.uses}
    new = [place for place, use in enumerate(early.uses) if (use.doc_key, use.start) not in placed]
    return replace(
        known,
        uses=known.uses + [early.uses[place] for place in new],
        vectors=np.vstack([known.vectors, early.vectors[new]]),
        roles=np.vstack([known.roles, early.roles[new]]),
        keys=known.keys + [early.keys[place] for place in new],
    )


def _other_events(workspace: Workspace, word: str, earliest_sense: Row) -> list[Row]:
    """Those that no grouping bears on: the word's arrival, and the published method's."""
    stored = list(workspace.rows("events", word))
    published = [event for event in stored if event["evidence"] != "uses"]
    arrivals = [event for event in stored if event["evidence"] == "uses" and event["type"] == "new_word"]
    return published + [event | described_by(earliest_sense) for event in arrivals]
