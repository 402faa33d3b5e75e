"""`wsc show DIR WORD`: a word's senses with their timelines, its paths, and its events with quotations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wsc_spark.common.progress import counted, listed
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.events.model import Event, is_tested
from wsc_spark.results.history import WordHistory
from wsc_spark.results.text.tested_findings import CAUTION, Wording, headline, quote_lines
from wsc_spark.results.text.timeline import Timeline
from wsc_spark.results.text.units import path_lines, unit_lines
from wsc_spark.senses.model import Reading, Sense

_TERMS = 8  # shown of each sense and event


@dataclass(frozen=True)
class WordText:
    manifest: Manifest
    whole: bool  # every term and quotation, and not an extract
    wording: Wording

    def lines(self, history: WordHistory, typed: str) -> Iterator[str]:
        labels = {id: sense.label for id, sense in history.senses.items()}
        if typed != history.word:
            yield f"{typed} counts as a spelling of {history.word}."
        tested = []
        for reading in history.readings:
            if is_tested(reading.evidence):
                tested.append(reading)
            else:
                events = [event for event in history.events if event["evidence"] == reading.evidence]
                yield from unit_lines(self.manifest, history.word, reading, events, self.whole)
        if not any(reading.senses for reading in tested):
            for reading in tested:
                yield f"{history.word} stands in {counted(reading.seen, 'list')}, and has no senses: {reading.why_none}"
            return
        for reading in (reading for reading in tested if reading.senses):
            yield from (*self._reading(history.word, reading, labels), "")
        yield from (Timeline(self.manifest, {}).legend, "", "Events")
        events = [event for event in history.events if is_tested(event["evidence"])]
        for event in events:
            yield from self._event(event, labels[event["sense"]])
        yield from ("", CAUTION) if events else ("  none",)

    def _reading(self, word: str, reading: Reading, labels: Mapping[str, str]) -> Iterator[str]:
        senses = counted(len(reading.senses), "sense")
        if reading.evidence == "uses":
            found = f"{counted(reading.seen, 'use')} in {counted(int(sum(reading.documents.values())), 'document')}"
            yield f"{word}, traced: {senses} in {found}, of which {reading.used:,} were read"
        else:
            unassigned = reading.seen - reading.used
            yield f"{word}: {senses} in {counted(reading.seen, 'list')}, of which {unassigned:,} fit none"
        timeline = Timeline(self.manifest, reading.documents)
        for sense in reading.senses:
            yield from ("", f"{sense.label}  {sense.name}  [{sense.id}]", *self._sense(sense, timeline, labels))
        if reading.paths:
            yield from path_lines(reading)

    def _sense(self, sense: Sense, timeline: Timeline, labels: Mapping[str, str]) -> Iterator[str]:
        """Whatever its source has given it."""
        if sense.substitutes:
            yield f"    beside: {self._list_terms(sense.terms)}"
            yield f"    like: {self._list_terms(sense.substitutes)}"
        else:
            yield f"    {self._list_terms(sense.terms)}"
        size = f"{counted(sense.documents, 'document')}, " if sense.documents is not None else ""
        facts = [f"{size}{sense.share:.0%}"]
        if sense.same_as in labels:
            facts.append(f"in lists, it is {labels[str(sense.same_as)]}")
        if sense.related:
            facts.append(f"related to {', '.join(labels[other] for other in sense.related)}")
        yield f"    {timeline(sense.years)}  {'; '.join(facts)}"
        for kind, quotes in sense.examples.items():
            shown = quotes[: None if self.whole else 1]
            if len(sense.examples) > 1:
                yield from (f"    {kind}:", *quote_lines(shown, " " * 6, self.wording))
            else:
                yield from quote_lines(shown, " " * 4, self.wording)

    def _event(self, event: Event, label: str) -> Iterator[str]:
        cluster = f", first cluster {event['first_cluster']}" if event["first_cluster"] else ""
        yield f"  {label}  {headline(event)}"
        yield f"      {self._list_terms(event['terms'])}; first attested {event['first_attested']}{cluster}"
        for side, quotes in (("before", event["quotes_before"]), ("after", event["quotes_after"])):
            if quotes:
                yield from (f"      {side}:", *quote_lines(quotes[: None if self.whole else 1], " " * 8, self.wording))

    def _list_terms(self, terms: list[str]) -> str:
        return listed(terms, None if self.whole else _TERMS)
