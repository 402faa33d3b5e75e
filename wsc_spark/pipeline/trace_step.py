"""The driver step that encodes a sample of each traced word's uses, finds its senses and tests them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.events.archive import Archive
from wsc_spark.events.tested import candidates, tested_events
from wsc_spark.events.word_record import TABLES
from wsc_spark.grouping import ordered, summed
from wsc_spark.measure.mentions import Mentions, occurrences
from wsc_spark.pipeline.keys import Keys, model_key
from wsc_spark.pipeline.run import Run
from wsc_spark.progress import counted, say, ticking
from wsc_spark.runtime.language import language
from wsc_spark.settings import EventSettings, TraceSettings
from wsc_spark.trace.find import Finder
from wsc_spark.trace.history import history
from wsc_spark.trace.listed import listed_uses
from wsc_spark.trace.sample import Use, quota, sample
from wsc_spark.trace.senses import Encoded
from wsc_spark.workspace.manifest import WHOLE, Manifest, Results, fingerprint
from wsc_spark.workspace.reader import Workspace
from wsc_spark.workspace.store import Written, results
from wsc_spark.workspace.tables import SCHEMAS

if TYPE_CHECKING:
    from wsc_spark.trace.encoder import Encoder

_WAITING = "encoded"  # the words that are encoded so far, for a run that is killed
_AT_ONCE = 1000  # uses
_VOTES = SCHEMAS["votes"].append(pa.field("weight", pa.float64()))


def trace(run: Run, keys: Keys) -> Iterator[Results]:
    workspace, settings = run.workspace, TraceSettings(**run.manifest.trace)
    lexicon, variants = language().lexicon(), language().load("variants")
    finder, cache = Finder(settings.words, lexicon, variants), _Cache(run, settings.model)
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for word in settings.words:
        counts = list(workspace.rows("use_counts", word))
        each_year = quota([row["uses"] for row in counts], settings.max_uses)
        uses = sample(workspace.rows("sightings", word), each_year, {row["year"]: row["documents"] for row in counts})
        if not uses:
            say(f"trace: {word} is nowhere in the archive")
            continue
        listed = listed_uses(workspace, word, finder)
        encoded = Encoded.of(cache.encodings(word, [*uses, *listed]), lexicon)
        for table, rows in history(uses, listed, encoded, lexicon, settings).items():
            tables[table] += rows
    # The lists have told of a tracked word's arrival already.
    untracked = [word for word in settings.words if not workspace.table("votes", word, ["word"])]
    tables["events"] = _events(workspace, tables, Mentions(lexicon, variants).keys(untracked))
    names = ["uses", "traced_senses", "use_shares", "events"]
    made = run.draft.write_tables(keys[WHOLE], names, [{name: tables[name] for name in names}])
    made[WHOLE].files["encodings"] = [file.name for file in cache.written]
    run.stages["trace"]["encoded"] = cache.encoded
    run.draft.manifest.stages.pop(_WAITING, None)
    yield made


class _Cache:
    """Encodings by what was encoded, so that they outlast new years, other samples and other words."""

    def __init__(self, run: Run, model: str) -> None:
        self._run, self._model, self._key = run, model, model_key(model)
        stages = {"published": run.manifest.results("trace")} | run.draft.manifest.stages
        kept = {
            stage: {part: own for part, own in stages.get(stage, {}).items() if run.draft.intact(own)}
            for stage in ("published", "trace", _WAITING)
        }
        self._earlier = Workspace(run.draft.root, Manifest(stages=kept))
        self._waiting = [
            Written("encodings", WHOLE, name, 0) for name in Manifest(stages={"": kept[_WAITING]}).files("encodings")
        ]
        self.written: list[Written] = []
        self.encoded = 0

    def encodings(self, word: str, uses: Sequence[Use]) -> pa.Table:
        keys = [fingerprint(self._key, word, use["before"], use["after"]) for use in uses]
        parts = [self._earlier.table("encodings", word)]
        known = set(parts[0]["key"].to_pylist())
        if missing := [(key, use) for key, use in dict(zip(keys, uses, strict=True)).items() if key not in known]:
            say(f"trace: encoding {counted(len(missing), 'use')} of {word}")
        for start in ticking("trace", range(0, len(missing), _AT_ONCE)):
            own, some = zip(*missing[start : start + _AT_ONCE], strict=True)
            parts.append(
                pa.table({"word": [word] * len(own), "key": own} | self._encoder.encode(some), SCHEMAS["encodings"])
            )
        table = pa.concat_tables(parts)
        table = table.take(pc.index_in(pa.array(keys), table["key"].combine_chunks()))
        self.written.append(self._run.draft.store.write("encodings", WHOLE, table))
        self.encoded += len(missing)
        self._run.draft.finish(**{_WAITING: results({WHOLE: ""}, ["encodings"], self._waiting + self.written)})
        return table

    @cached_property
    def _encoder(self) -> "Encoder":
        from wsc_spark.trace.encoder import Encoder

        return Encoder(self._model)


def _events(workspace: Workspace, rows: Mapping[str, list[dict[str, Any]]], keys: pa.Table) -> list[dict[str, Any]]:
    schemas = SCHEMAS | {"votes": _VOTES}
    tables = {name: pa.Table.from_pylist(rows[name], schemas[name]) for name in TABLES}
    found = [occurrences(pa.table(batch), keys) for batch in workspace.batches("mentions")] if len(keys) else []
    whole = pa.concat_tables(found) if found else SCHEMAS["occurrences"].empty_table()
    tables["occurrences"] = ordered(summed(whole, ["word", "year"], "documents"), "word", "year")
    documents, words = (workspace.manifest.by_year("ingest", count) for count in ("documents", "words"))
    archive, settings = Archive(documents, words, words), EventSettings(**workspace.manifest.settings.get("events", {}))
    tested = tested_events(
        [candidates(tables, archive, settings)], archive, SCHEMAS["clusters"].empty_table(), settings
    )
    broken = {row["year"] for row in workspace.rows("breaks")}
    attested = {sense["sense"]: sense["first"] for sense in rows["traced_senses"]}
    for event in tested["events"]:
        event |= {"evidence": "uses", "at_break": event["at_break"] or event["year"] in broken}
        if event["type"] != "new_word":  # a borderline use is no attestation
            event["first_attested"] = max(event["first_attested"], attested[event["sense"]])
    return tested["events"]
