"""Words that are new to the archive: absent from its whole text for longer than chance allows."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import Any

import pyarrow as pa

from wsc_spark.common.grouping import Row, group_rows
from wsc_spark.corpus.measure.mentions import load_mentions, occurrences
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.events.archive import LOOK_BACK, VISIBLE, Archive

_LEAST_READ = 4  # distinct uses of a new word
_EARLY = 20  # documents that show the word's rate on arrival
_MIN_EXPECTED = 10  # documents that the years before should have had at that rate


def arrivals(tables: Mapping[str, Sequence[Row]], archive: Archive) -> Iterator[Row]:
    """Candidate events, from some words' rows of `samples`, `occurrences` and `senses`."""
    by_year, senses = (group_rows(tables[name], "word") for name in ("occurrences", "senses"))
    for sample in tables["samples"]:
        word, left_out = sample["word"], sample["repeats"] + sample["names"] + sample["other_words"]
        if sample["read"] < max(_LEAST_READ, left_out):  # it came in an advertisement, or is someone's name
            continue
        if event := arrival({row["year"]: row["documents"] for row in by_year[word]}, archive):
            yield event | {"word": word} | described_by(senses[word][0])


def unmentioned(workspace: Workspace, candidates: Sequence[Row]) -> list[Row]:
    """A word is new only if it is absent as a name and in a compound too, and in every spelling."""
    if not candidates:
        return []
    new = {event["word"]: event for event in candidates}
    keys = load_mentions().keys(new)
    for year in workspace.manifest.results("measure"):
        if any(int(year) < event["year"] for event in new.values()):
            for batch in workspace.only(year).batches("mentions"):
                for word in occurrences(pa.table(batch), keys)["word"].to_pylist():
                    if word in new and int(year) < new[word]["year"]:
                        del new[word]
    return list(new.values())


def arrival(documents: Mapping[int, int], archive: Archive) -> dict[str, Any] | None:
    """A candidate event's dates and sizes, with its `p`. `documents` are those that have the word, by year.

    The rate is taken from the word's first documents, not from its heyday: a word that merely grows is then no
    surprise in having been missed before. The earlier text is measured in documents and in words, and the
    smaller measure counts, since it makes the absence less surprising.
    """
    year, seen, last = min(documents), 0, 0
    for last in sorted(documents):
        if (seen := seen + documents[last]) >= _EARLY:
            break

    def against_arrival(first: int) -> float:
        return min(
            archive.size(size, first, year - 1) / archive.size(size, year, last) for size in ("documents", "words")
        )

    if seen * against_arrival(0) < _MIN_EXPECTED:
        return None
    rate = seen / archive.size("words", year, last)
    earlier = sorted((when for when in archive.words if when < year), reverse=True)
    # It may have been in use, unseen, as long as the text since would hold under three of its documents.
    hidden = [when for when in earlier if rate * archive.size("words", when, year - 1) < VISIBLE]
    # Less one document, since the span was chosen to start on one; times the years it could have started in.
    among_documents = len(archive.documents) * (1 + against_arrival(0)) ** (1 - seen)
    # The chance that its years would all come so late, if whole years were dealt out at random.
    among_years = comb(archive.size("years", year), len(documents)) / comb(len(archive.documents), len(documents))
    return {
        "type": "new_word",
        "year": year,
        "year_from": earlier[len(hidden)] + 1 if len(hidden) < len(earlier) else earlier[-1],
        "year_to": year,
        "support": sum(documents.values()),
        "share_before": 0.0,
        "share_after": (share := round(sum(documents.values()) / archive.size("documents", year), 4)),
        "effect": share,
        "p": min(1.0, max(among_documents, among_years)),
        "thin_before": seen * against_arrival(year - LOOK_BACK) < VISIBLE,
    }


def described_by(earliest_sense: Mapping[str, Any]) -> dict[str, Any]:
    """What a new word's event takes from a row of `senses`."""
    described = {name: earliest_sense[name] for name in ("sense", "name", "terms")} | {"facet": None}
    quoted = {"quotes_before": [], "quotes_after": earliest_sense["earliest"]}
    return described | quoted | {"first_attested": earliest_sense["first"]}
