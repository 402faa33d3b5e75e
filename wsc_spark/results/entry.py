"""A word's history as a historical dictionary gives it: what changed, and numbered senses with dated quotations."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from wsc_spark.common.grouping import first_of_each
from wsc_spark.common.progress import counted
from wsc_spark.events.model import Event, is_change_of_sense, is_doubtful, is_tested
from wsc_spark.results.history import WordHistory
from wsc_spark.senses.model import Quote, Reading, Sense
from wsc_spark.senses.uses.stage import TESTED_LOOKS

_TOLD = 3  # changes, in the opening
_PERIODS = 3  # each gives a quotation, after the first attestation
_PLAIN_WORD = re.compile(r"(?<!\S)[“\"(]?[A-Za-z][a-z]*+(?:[-’'][a-z]+)?[,.;:!?”\")]*(?!\S)")
_VERBS = {
    "new_unrelated": "gained the sense {name}",
    "new_related": "gained the sense {name}",
    "broadening": "came to be used more as {name}",
    "narrowing": "came to be used less as {name}",
    "loss": "lost the sense {name}",
}


class EventQuotes(NamedTuple):
    before: list[Quote]
    after: list[Quote]
    first: Quote | None  # the first attestation of its sense


def opening(history: WordHistory) -> str:
    """What changed and when, in plain words."""
    arrivals = [event for event in history.events if event["type"] == "new_word"]
    changes = [event for event in history.events if is_change_of_sense(event["type"])]
    strongest = sorted(changes, key=lambda event: (not event["verdict"], -(event["strength"] or 0), -event["support"]))
    told = sorted(strongest[:_TOLD], key=itemgetter("year"))
    clauses = [f"first appears in {event['year']}" for event in arrivals[:1]]
    clauses += [_clause(event, history.senses[event["sense"]]) for event in told]
    sentences = [f"In this archive, “{history.word}” {clauses[0]}."] if clauses else []
    sentences += [f"It {clause}." for clause in clauses[1:]]
    if len(changes) > len(told):
        sentences.append(f"It has {counted(len(changes) - len(told), 'weaker change')} too.")
    if not changes:
        sentences.append(_no_change(history))
    if any(not is_tested(event["evidence"]) for event in (*arrivals, *told)):
        sentences.append("This follows the published method, which tests nothing.")
    return " ".join(sentences)


def attested(sense: Sense, reading: Reading) -> str:
    """When it is first found, and how large it is, as far as what was read can say."""
    if not is_tested(reading.evidence):
        return f"It is found from {sense.first} to {sense.last}."
    if _is_brief(reading):
        return f"The earliest of the few uses that were read is of {sense.first}."
    size = f" It has {sense.share:.0%} of the word's documents." if sense.share is not None else ""
    return f"First attested in {sense.first}.{size}" + " No definition in WordNet fits it well." * sense.lacks_gloss


def dated_quotes(sense: Sense) -> list[Quote]:
    """Its first attestation, and then the clearest use of each part of its life."""
    first = sense.examples.get("earliest", [])[:1]
    later = [quote for quote in sense.quotes or sense.examples.get("typical", []) if quote["year"] >= sense.first]
    years = max((quote["year"] for quote in later), default=0) - sense.first + 1
    clearest = sorted((quote for quote in later if quote not in first), key=lambda quote: -quote.get("fit", 0))
    # A sense that has died out is left only with other senses' strays, so a period may have none worth quoting.
    clearest = sorted(clearest[: max(_PERIODS, len(clearest) // 4)], key=_garbled_share)
    chosen = first_of_each(clearest, lambda quote: (quote["year"] - sense.first) * _PERIODS // years)
    return [*first, *sorted(chosen, key=itemgetter("year"))]


def event_quotes(history: WordHistory, event: Event) -> EventQuotes:
    """Where the event has none of a side, the word's clearest uses of that side stand in."""
    sense = history.senses[event["sense"]]
    everything = [quote for other in history.senses.values() for quote in other.quotes]
    whole = {(quote["doc_id"], quote["quote"]): quote for quote in everything}

    def side(kept: Sequence[Quote] | None, is_later: bool) -> list[Quote]:
        if kept:
            return [whole.get((quote["doc_id"], quote["quote"]), quote) for quote in kept]
        of_side = [quote for quote in everything if (quote["year"] >= event["year"]) == is_later]
        is_its_own = is_later == (event["type"] not in ("loss", "narrowing"))
        return sorted(of_side, key=lambda quote: ((quote in sense.quotes) != is_its_own, -quote.get("fit", 0)))[:2]

    first = next(iter(sense.examples.get("earliest") or sorted(sense.quotes, key=itemgetter("year"))), None)
    return EventQuotes(side(event["quotes_before"], False), side(event["quotes_after"], True), first)


def cautions(event: Event) -> Iterator[str]:
    """What a reader should know before citing it."""
    yield from ["may be a change of topic"] * is_doubtful(event)
    yield from ["too little text just before to have seen it earlier"] * bool(event["thin_before"])
    yield from ["at a break in the archive"] * bool(event["at_break"])
    yield from filter(None, [event["source_note"]])


def _garbled_share(quote: Quote) -> float:
    """To the nearest tenth, so that a stray mark does not outweigh a good fit."""
    words, plain = len(quote["quote"].split()), len(_PLAIN_WORD.findall(quote["quote"]))
    return round((words - plain) / words, 1)


def _clause(event: Event, sense: Sense) -> str:
    gloss = re.sub(r"^\(\w+\) ", "", event["name"] or ", ".join(event["terms"][:3]))
    name = f"“{textwrap.shorten(gloss, 80, placeholder='…')}” ({'part of ' * bool(event['facet'])}{sense.label})"
    clause = _VERBS[event["type"]].format(name=name)
    if not is_tested(event["evidence"]):
        return f"{clause} around {event['year']}"
    when = f"in {event['year']}"
    if event["year_from"] != event["year_to"]:
        when = f"in about {event['year']}, between {event['year_from']} and {event['year_to']}"
    shares = f"from {event['share_before']:.0%} to {event['share_after']:.0%} of the documents that use the word"
    remarks = "; ".join([*(["accepted by a reader"] if event["verdict"] else []), *cautions(event)])
    return f"{clause} {when}: {shares}" + f" ({remarks})" * bool(remarks)


def _is_brief(reading: Reading) -> bool:
    return reading.look is not None and reading.look not in TESTED_LOOKS


def _no_change(history: WordHistory) -> str:
    if brief := [reading for reading in history.readings if _is_brief(reading)]:
        read = f"only {brief[0].used:,} of its {counted(brief[0].seen, 'use')} were read"
        return (
            f"“{history.word}” showed no sign of a change, so {read}, and it was not tested. `wsc trace` looks closer."
        )
    judged = sum(event["verdict"] in ("topic", "artefact") for event in history.events)
    if judged:
        return f"No change of sense stands for “{history.word}”: a reader has set aside {counted(judged, 'finding')}."
    return f"No change of sense was found for “{history.word}” in this archive, which does not prove that it had none."
