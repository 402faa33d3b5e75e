"""The driver step that encodes a sample of each traced word's uses, finds its senses and tests them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.progress import counted, say, with_progress
from wsc_spark.corpus.measure.mentions import Mentions, occurrences
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import WHOLE, Manifest, Results, fingerprint
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Written, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.events.archive import Archive
from wsc_spark.events.tested import find_candidates, select_events
from wsc_spark.events.word_record import TABLES
from wsc_spark.language import language
from wsc_spark.senses.uses.find import Finder
from wsc_spark.senses.uses.listed import listed_uses
from wsc_spark.senses.uses.sample import Use, quota, sample
from wsc_spark.senses.uses.senses import Encoded
from wsc_spark.senses.uses.senses_of_word import history
from wsc_spark.senses.uses.stage import model_key
from wsc_spark.settings import EventSettings, TraceSettings

if TYPE_CHECKING:
    from wsc_spark.senses.uses.encoder import Encoder

_AT_ONCE = 1000  # uses
_VOTES = SCHEMAS["votes"].append(pa.field("weight", pa.float64()))


def trace(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, settings = work.workspace, TraceSettings(**work.manifest.trace)
    lexicon, variants = language().lexicon(), language().load("variants")
    finder, cache = Finder(settings.words, lexicon, variants), _Cache(work, settings.model)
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
    made = work.write_tables(keys[WHOLE], names, [{name: tables[name] for name in names}])
    made[WHOLE].files["encodings"] = [file.name for file in cache.written]
    work.summary["encoded"] = cache.encoded
    yield made


class _Cache:
    """Encodings by what was encoded, so that they outlast new years, other samples and other words."""

    def __init__(self, work: Work, model: str) -> None:
        self._work, self._model, self._key = work, model, model_key(model)
        earlier = {str(number): results for number, results in enumerate(work.earlier())}
        self._earlier = Workspace(work.workspace.root, Manifest(stages=earlier))
        held = Manifest(stages={"held": work.held()}).files("encodings")
        self._waiting = [Written("encodings", WHOLE, name, 0) for name in held]
        self.written: list[Written] = []
        self.encoded = 0

    def encodings(self, word: str, uses: Sequence[Use]) -> pa.Table:
        keys = [fingerprint(self._key, word, use["before"], use["after"]) for use in uses]
        parts = [self._earlier.table("encodings", word)]
        known = set(parts[0]["key"].to_pylist())
        if missing := [(key, use) for key, use in dict(zip(keys, uses, strict=True)).items() if key not in known]:
            say(f"trace: encoding {counted(len(missing), 'use')} of {word}")
        starts = range(0, len(missing), _AT_ONCE)
        for start in with_progress("trace", starts, len(starts)):
            own, some = zip(*missing[start : start + _AT_ONCE], strict=True)
            parts.append(
                pa.table({"word": [word] * len(own), "key": own} | self._encoder.encode(some), SCHEMAS["encodings"])
            )
        table = pa.concat_tables(parts)
        table = table.take(pc.index_in(pa.array(keys), table["key"].combine_chunks()))
        self.written.append(self._work.store.write("encodings", WHOLE, table))
        self.encoded += len(missing)
        self._work.hold(results({WHOLE: ""}, ["encodings"], self._waiting + self.written))
        return table

    @cached_property
    def _encoder(self) -> "Encoder":
        from wsc_spark.senses.uses.encoder import Encoder

        return Encoder(self._model)


def _events(workspace: Workspace, rows: Mapping[str, list[dict[str, Any]]], keys: pa.Table) -> list[dict[str, Any]]:
    schemas = SCHEMAS | {"votes": _VOTES}
    tables = {name: pa.Table.from_pylist(rows[name], schemas[name]) for name in TABLES}
    found = [occurrences(pa.table(batch), keys) for batch in workspace.batches("mentions")] if len(keys) else []
    whole = pa.concat_tables(found) if found else SCHEMAS["occurrences"].empty_table()
    tables["occurrences"] = sort_rows(sum_by(whole, ["word", "year"], "documents"), "word", "year")
    documents, words = (workspace.manifest.by_year("ingest", count) for count in ("documents", "words"))
    archive, settings = Archive(documents, words, words), EventSettings(**workspace.manifest.settings.get("events", {}))
    tested = select_events(
        [find_candidates(tables, archive, settings)], archive, SCHEMAS["clusters"].empty_table(), settings
    )
    broken = {row["year"] for row in workspace.rows("breaks")}
    attested = {sense["sense"]: sense["first"] for sense in rows["traced_senses"]}
    for event in tested["events"]:
        event |= {"evidence": "uses", "at_break": event["at_break"] or event["year"] in broken}
        if event["type"] != "new_word":  # a borderline use is no attestation
            event["first_attested"] = max(event["first_attested"], attested[event["sense"]])
    return tested["events"]
