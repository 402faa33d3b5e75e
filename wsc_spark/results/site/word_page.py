"""A word's history as the plain data that the site's scripts draw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.results.history import WordHistory
from wsc_spark.senses.model import CHARTED_TERMS, ByYear, Reading, Sense

Json = dict[str, Any]
_FACET_TERMS = 4


def word_page(history: WordHistory, spellings: Sequence[str]) -> Json:
    """A page has a chart for the senses in the word's `lists`, and one for those in all its `uses`."""
    charts = {chart_of(reading): reading for reading in history.readings if reading.senses}
    empty: Json = {"lists": [], "uses": []}
    return {
        "word": history.word,
        "forms": sorted({history.word, *spellings}),
        "senses": [_sense(sense, chart) for chart, reading in charts.items() for sense in reading.senses],
        "facets": list(_changing_facets(history)),
        "totals": empty | {chart: _pairs(reading.documents) for chart, reading in charts.items()},
        "read": empty | {chart: _pairs(reading.examined) for chart, reading in charts.items()},
        "uses": charts["uses"].seen if "uses" in charts else 0,
        "paths": [{"id": id, "units": units} for reading in history.readings for id, units in reading.paths.items()],
        "events": history.events,
    }


def chart_of(reading: Reading) -> str:
    return "uses" if reading.evidence == "uses" else "lists"


def spellings_of(workspace: Workspace, words: Sequence[str]) -> dict[str, list[str]]:
    """The forms that count as each word, which a page marks in its quotations."""
    vocabulary = workspace.table("vocabulary", columns=["form", "term"])
    spellings = defaultdict(list)
    for row in vocabulary.filter(pc.is_in(vocabulary["term"], pa.array(words, pa.string()))).to_pylist():
        spellings[row["term"]].append(row["form"])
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
        "verbs": sense.verbs,
        "substitutes": sense.substitutes,
        "related": sense.related,
        "unit_id": sense.same_as,
    }


def _changing_facets(history: WordHistory) -> Iterator[Json]:
    terms = {(event["sense"], event["facet"]): event["terms"] for event in history.events}
    for reading in history.readings:
        for (sense, number), facet in reading.facets.items():
            page = {"sense": sense, "facet": number, "terms": terms[sense, number][:_FACET_TERMS]}
            yield page | {"years": _pairs(facet.years), "quotes": facet.quotes}


def _pairs(by_year: ByYear) -> list[tuple[int, float]]:
    return [(year, round(count, 3)) for year, count in by_year.items()]
