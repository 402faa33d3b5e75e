"""The test stage finds each word's candidates. The events stage picks among all, or follows the published method."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Results
from wsc_spark.engine.workspace.tables import FLAG, INT, QUOTES, REAL, REALS, TEXT, TEXTS, Table
from wsc_spark.senses.uses.stage import screens_vocabulary

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

_EVENTS = Table(
    {"word": TEXT, "sense": TEXT, "type": TEXT, "year": INT, "terms": TEXTS, "support": INT}
    | dict.fromkeys(("year_from", "year_to", "first_attested", "first_cluster"), INT)
    | dict.fromkeys(("share_before", "share_after", "effect", "q_value", "strength"), REAL)
    | {"thin_before": FLAG, "at_break": FLAG, "quotes_before": QUOTES, "quotes_after": QUOTES}
    | {"evidence": TEXT, "facet": INT, "name": TEXT, "sense_chance": REAL}
    | {"source_note": TEXT, "verdict": TEXT, "decided": TEXTS}
)


def _events(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.events.step import events

    return events(work, keys)


def _test(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.events.step import test_words

    return test_words(work, keys)


TEST = Stage(
    name="test",
    version=1,
    make=_test,
    reads=("attest", "measure"),
    resources=("lexicon", "variants"),
    settings=["events"],
    is_wanted=screens_vocabulary,
    uses_spark=False,
    reported={"candidates": "candidate"},
    tables={
        "candidates": Table({**_EVENTS.columns, "p": REAL, "clean": REAL}),
        "tests": Table({"word": TEXT, "tests": INT, "p_values": REALS}),
    },
)
EVENTS = Stage(
    name="events",
    version=12,
    make=_events,
    reads=("track", "test", "trace"),
    settings=["events"],
    uses_spark=False,
    reported={"events": "event"},
    tables={
        "events": _EVENTS,
        "breaks": Table({"year": INT, "unrelated": INT, "usual": REAL, "words": TEXTS}, words_in=["words"]),
    },
)
