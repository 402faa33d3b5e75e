"""The trace stage: a part for each word that is traced, or that `--word` names."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from wsc_spark.engine.stage import Keys, Stage
from wsc_spark.engine.workspace.manifest import Manifest, Results, fingerprint
from wsc_spark.events.stage import TEST
from wsc_spark.senses.uses.stage import ATTEST, FIND, POOL, Look, examines_vocabulary, is_pooled

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

PREFIX = "word:"  # of a part's name, since *all* and *1900* can be traced too
_READS = ("index", "measure", "extract", "track", "pool")


class Named(NamedTuple):
    word: str
    look: Look
    size: int  # of its sample
    seed: int


def named_words(manifest: Manifest) -> dict[str, Named]:
    """By part, in order."""
    settings, trace = manifest.settings, manifest.trace
    chosen = settings["track"]["words"] if examines_vocabulary(manifest) else ()
    named = {word: Named(word, "close", settings["pool"].get("close_uses"), 0) for word in chosen}
    named |= {word: Named(word, "traced", trace["max_uses"], trace["seed"]) for word in trace.get("words", ())}
    return {PREFIX + word: named[word] for word in sorted(named)}


def _parts(manifest: Manifest) -> dict[str, object]:
    """A word depends on no other named word, unless that may be one of its spellings."""
    from wsc_spark.language import skeletons

    read = fingerprint([result.key for stage in _READS for result in manifest.results(stage).values()])
    named = named_words(manifest)
    letters = dict(zip(named, skeletons([each.word for each in named.values()]), strict=True))
    return {part: (read, named[part], [other for other in named if letters[other] == letters[part]]) for part in named}


def _is_wanted(manifest: Manifest) -> bool:
    return bool(manifest.trace.get("words") or (is_pooled(manifest) and manifest.settings["track"]["words"]))


def _make(work: "Work", keys: Keys) -> Iterable[Results]:
    from wsc_spark.tracing.step import trace

    return trace(work, keys)


TRACE = Stage(
    name="trace",
    version=4,
    make=_make,
    reads=_READS,
    settings=("senses", "sift.reprints", "sift.names", "events"),
    resources=("lexicon", "dictionary", "variants", "glosses", "encoder"),
    part="word",
    parts=_parts,
    is_wanted=_is_wanted,
    reported={"traced": "named word"},
    tables={"use_counts": FIND.tables["use_counts"]}
    | {name: POOL.tables[name] for name in ("screen", "occurrences")}
    | dict(ATTEST.tables)
    | dict(TEST.tables),
)
