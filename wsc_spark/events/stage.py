"""The events stage, and the trace stage, which finds the traced words' senses and their events."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import FLAG, INT, QUOTES, REAL, TEXT, TEXTS, Table
from wsc_spark.senses.uses.stage import TRACED_TABLES, has_traced_words, model_key

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

_EVENTS = Table(
    {"word": TEXT, "sense": TEXT, "type": TEXT, "year": INT, "terms": TEXTS, "support": INT}
    | dict.fromkeys(("year_from", "year_to", "first_attested", "first_cluster"), INT)
    | dict.fromkeys(("share_before", "share_after", "effect", "q_value", "strength"), REAL)
    | {"thin_before": FLAG, "at_break": FLAG, "quotes_before": QUOTES, "quotes_after": QUOTES}
    | {"evidence": TEXT, "facet": INT}
)


def _events(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.events.step import events

    return events(work, keys)


def _trace(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.events.traced import trace

    return trace(work, keys)


EVENTS = Stage(
    name="events",
    version=3,
    make=_events,
    reads=("track", "attest"),
    settings=["events"],
    uses_spark=False,
    reported={"events": "event"},
    tables={
        "senses": Table({"word": TEXT, "sense": TEXT, "name": TEXT, "hypernym": TEXT, "share": REAL}),
        "events": _EVENTS,
        "breaks": Table({"year": INT, "unrelated": INT, "usual": REAL, "words": TEXTS}, words_in=["words"]),
    },
)
TRACE = Stage(
    name="trace",
    version=1,
    make=_trace,
    reads=("find", "events"),
    settings=["events"],
    resources=["lexicon"],
    also_depends_on=lambda manifest: (manifest.trace, model_key(manifest.trace["model"])),
    is_wanted=has_traced_words,
    uses_spark=False,
    reported={"traced_senses": "sense"},
    tables=TRACED_TABLES | {"events": _EVENTS},
)
