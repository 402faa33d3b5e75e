"""A word's history. The text, the site and the Python API only draw it."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import UsageError
from wsc_spark.events.model import Event
from wsc_spark.senses.model import Detail, Query, Reading, Sense
from wsc_spark.senses.sources import sources_in, spellings_in
from wsc_spark.senses.uses.source import USES


@dataclass(frozen=True)
class WordHistory:
    word: str
    readings: list[Reading]  # one for each source of senses that knows the word
    events: list[Event]  # by year

    @property
    def senses(self) -> dict[str, Sense]:
        """By their ids."""
        return {sense.id: sense for reading in self.readings for sense in reading.senses}


def word_histories(workspace: Workspace, words: Sequence[str], detail: Detail) -> Iterator[WordHistory]:
    """`words` are in order. Neighbouring words are read together at little more than the cost of one."""
    events = cast("dict[str, list[Event]]", workspace.rows_by_word("events", words))
    facets = {
        word: [(event["sense"], event["facet"]) for event in events[word] if event["facet"] is not None]
        for word in words
    }
    by_source = [source.read(Query(workspace, words, detail, facets)) for source in sources_in(workspace.manifest)]
    for word in words:
        readings = [source_readings[word] for source_readings in by_source if word in source_readings]
        yield WordHistory(word, readings, sorted(events[word], key=lambda event: event["year"]))


def word_history(workspace: Workspace, form: str, detail: Detail) -> WordHistory:
    """Of a word as it was typed, or else of the spelling that it counts as."""
    spellings = [next(word_histories(workspace, [form], detail))]
    usual = form if spellings[0].senses else spellings_in(workspace).get(form, form)
    spellings += word_histories(workspace, [usual], detail) if usual != form else []
    readings = []
    for source in sources_in(workspace.manifest):
        found = [
            reading for history in spellings for reading in history.readings if reading.evidence == source.evidence
        ]
        readings += [reading for reading in found if reading.senses][:1] or found[-1:]
    if not readings:
        raise _unknown_word(workspace, form)
    ids = {sense.id for reading in readings for sense in reading.senses}
    events = [event for history in spellings for event in history.events if event["sense"] in ids]
    return WordHistory(usual, readings, sorted(events, key=lambda event: event["year"]))


def words_with_senses(workspace: Workspace) -> list[str]:
    return sorted({word for source in sources_in(workspace.manifest) for word in source.words(workspace)})


def _unknown_word(workspace: Workspace, word: str) -> UsageError:
    """It suggests near spellings, from the words that have most to show."""
    message = f"{word!r} is in no list or cluster of {workspace.root}."
    if workspace.manifest.has("vocabulary"):
        message = f"{word!r} is not in two lists or more of {workspace.root}."
    if USES.is_in(workspace.manifest) or "track" not in workspace.manifest.stages:
        message = f"{word!r} has no known use in {workspace.root}. `wsc trace` looks for any word or term."
    if word in workspace.manifest.trace.get("words", ()):
        message = f"{word!r} has no traced uses in {workspace.root}."
    for table, column in (("senses", "word"), ("units", "word"), ("clusters", "members"), ("terms", "term")):
        known: set[str] = set()
        for batch in workspace.batches(table, columns=[column]):
            known.update((batch[0].flatten() if table == "clusters" else batch[0]).unique().to_pylist())
        if near := difflib.get_close_matches(word, known, n=5, cutoff=0.75):
            return UsageError(f"{message} Did you mean {', '.join(near)}?")
    return UsageError(message)
