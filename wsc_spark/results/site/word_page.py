"""A word's history as the plain data that the site's scripts draw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.events.model import is_doubtful
from wsc_spark.results.history import WordHistory
from wsc_spark.senses.model import CHARTED_TERMS, ByYear, Reading, Sense
from wsc_spark.senses.sources import spellings_in

Json = dict[str, Any]
_FACET_TERMS = 4


def word_page(history: WordHistory, spellings: Sequence[str]) -> Json:
    """A page has a chart for the senses in the word's `lists`, and one for those in all its `uses`."""
    charts = {chart_of(reading): reading for reading in history.readings if reading.senses}
    uses = charts.get("uses")
    paths = {id: units for reading in history.readings for id, units in reading.paths.items()}
    empty: Json = {"lists": [], "uses": []}
    return {
        "word": history.word,
        "forms": sorted({history.word, *spellings}),
        "senses": [_sense(sense, chart) for chart, reading in charts.items() for sense in reading.senses],
        "facets": list(_changing_facets(history)),
        "totals": empty | {chart: _pairs(reading.documents) for chart, reading in charts.items()},
        "read": empty | {chart: _pairs(reading.examined) for chart, reading in charts.items()},
        "uses": uses.seen if uses else 0,
        "sample": uses and uses.look and {"look": uses.look, "read": uses.used, "left_out": uses.left_out},
        "unassigned": uses.unassigned_quotes if uses else [],
        "units": [_sense(unit, "lists") for unit in uses.units] if uses else [],
        "paths": [{"id": id, "units": units} for id, units in paths.items()],
        "events": [{**event, "doubtful": is_doubtful(event)} for event in history.events],
    }


def chart_of(reading: Reading) -> str:
    return "uses" if reading.evidence == "uses" else "lists"


def spellings_by_word(workspace: Workspace) -> dict[str, list[str]]:
    """The forms that count as each word, which a page marks in its quotations."""
    spellings = defaultdict(list)
    for form, word in spellings_in(workspace).items():
        spellings[word].append(form)
    return spellings


def _sense(sense: Sense, chart: str) -> Json:
    terms = sense.terms[:CHARTED_TERMS] if sense.term_years else sense.terms
    return {
        "id": sense.id,
        "label": sense.label,
        "evidence": chart,
        "name": sense.name,
        "terms": terms,
        "first": sense.first,
        "last": sense.last,
        "years": _pairs(sense.years),
        "term_years": [[term, sense.term_years.get(term, [])] for term in terms],
        "quotes": sense.quotes,
        "phrases": sense.phrases,
        "companions": sense.companions,
        "lacks_gloss": sense.lacks_gloss,
        "earliest": sense.examples.get("earliest", []),
        "related": sense.related,
        "unit_ids": sense.unit_ids,
    }


def _changing_facets(history: WordHistory) -> Iterator[Json]:
    terms = {(event["sense"], event["facet"]): event["terms"] for event in history.events}
    for reading in history.readings:
        for (sense, number), facet in reading.facets.items():
            page = {"sense": sense, "facet": number, "terms": terms[sense, number][:_FACET_TERMS]}
            yield page | {"years": _pairs(facet.years), "quotes": facet.quotes}


def _pairs(by_year: ByYear) -> list[tuple[int, float]]:
    return [(year, round(count, 3)) for year, count in by_year.items()]
