"""A traced word's senses, described and counted by year as the tests want them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

import numpy as np

from wsc_spark.common.arrays import Reals
from wsc_spark.common.grouping import Row, group_rows
from wsc_spark.language import Lexicon
from wsc_spark.senses.uses.sample import Use, quotation
from wsc_spark.senses.uses.senses import Encoded, facets, induce, kinship
from wsc_spark.senses.uses.telling import companions, telling
from wsc_spark.settings import TraceSettings

_TERMS, _QUOTES = 15, 3
_LINKING = 2  # listed uses that it takes to tie a sense to a unit


def history(
    uses: Sequence[Use], listed: Sequence[Use], encoded: Encoded, lexicon: Lexicon, settings: TraceSettings
) -> dict[str, list[Row]]:
    """Rows of `uses`, `traced_senses` and `use_shares`, and of the tables that the tests read.

    `uses` are the sample, in time order. `listed` are uses in lists, with their `unit_id` and `path_id`.
    """
    similarities = encoded.similarities()
    labels, fits = induce(similarities, len(uses), settings)
    labels, links = labels[: len(uses)], labels[len(uses) :].tolist()
    words, verbs = zip(*(companions(use, lexicon) for use in uses), strict=True)
    around = list(map(set.union, words, verbs))
    votes, word, total = [use["vote"] for use in uses], uses[0]["word"], sum(use["weight"] for use in uses)
    rows = [use | {"fit": fits[at], "quote": quotation(use), "around": around[at]} for at, use in enumerate(uses)]

    senses: dict[int, Row] = {}
    for label in dict.fromkeys(labels.tolist()):
        places, flags = np.flatnonzero(labels == label), (labels == label).tolist()
        own = [rows[place] for place in places]
        sense = {"word": word, "substitutes": encoded.usual_substitutes(places, word, _TERMS)}
        sense |= {"terms": telling(words, votes, flags, _TERMS), "verbs": telling(verbs, votes, flags, 5)}
        sense |= _described(sense, own, total, {other["sense"] for other in senses.values()})
        senses[label] = sense | _link([use for use, link in zip(listed, links, strict=True) if link == label])
        alike = encoded.substitute_similarities(places)
        parts = facets(alike)
        for row, facet in zip(own, parts.tolist(), strict=True):
            row |= {"sense": sense["sense"], "facet": facet}
        senses[label]["facets"] = [
            {
                "facet": facet,
                "terms": telling(around, votes, np.isin(np.arange(len(uses)), places[parts == facet]).tolist(), _TERMS),
                "distinctness": _distinctness(np.delete(cosines, facet)),
            }
            for facet, cosines in enumerate(kinship(alike, parts))
        ]
    kin = kinship(similarities[: len(uses), : len(uses)], labels)
    for label, sense in senses.items():
        others = [other for other in senses if other != label]
        sense["related"] = [senses[other]["sense"] for other in others if kin[label, other] >= settings.min_kinship]
        sense["distinctness"] = _distinctness(kin[label, others])
    return {"uses": rows, "traced_senses": list(senses.values())} | _counted(rows, list(senses.values()))


def _described(sense: Row, uses: Sequence[Use], total: float, taken: set[str]) -> Row:
    """Its first attestation is the earliest use that is no borderline case: every use has been put somewhere."""
    clear = [use for use in uses if use["fit"] >= np.quantile([own["fit"] for own in uses], 0.25)]
    anchors = (f"{sense['word']}~{clear[0]['year']}-{term}" for term in (*sense["substitutes"], *range(len(taken) + 1)))
    name = ", ".join(sense["terms"][:3] or sense["substitutes"][:3])
    return {
        "sense": next(anchor for anchor in anchors if anchor not in taken),
        "name": name + (f"; to {', to '.join(sense['verbs'][:2])}" if sense["verbs"] else ""),
        "share": round(sum(use["weight"] for use in uses) / total, 4),
        "uses": len(uses),
        "first": clear[0]["year"],
        "last": clear[-1]["year"],
        "earliest": _each_document_once(clear),
        "typical": _each_document_once(sorted(uses, key=lambda use: -use["fit"])),
    }


def _link(listed: Sequence[Use]) -> Row:
    for (unit, path), count in Counter((use["unit_id"], use["path_id"]) for use in listed).most_common(1):
        if count >= _LINKING:
            return {"unit_id": unit, "path_id": path}
    return {}


def _distinctness(kin: Reals) -> float:
    return round(1 - float(kin.max()), 4) if len(kin) else 0.0


def _counted(uses: Sequence[Use], senses: Sequence[Row]) -> dict[str, list[Row]]:
    totals = {year: _sum(own, "weight") for year, own in group_rows(uses, "year").items()}
    tables: dict[str, list[Row]] = defaultdict(list)
    for sense in sorted(senses, key=itemgetter("sense")):
        named, terms = {"word": sense["word"], "sense": sense["sense"]}, sense["terms"] + sense["verbs"]
        tables["units"].append(sense | {"unit_id": sense["sense"], "cluster_ids": [], "representative": terms})
        tables["paths"].append(named | {"unit_ids": [sense["sense"], *sense["related"]]})
        of_sense = [use for use in uses if use["sense"] == sense["sense"]]
        for year, own in group_rows(of_sense, "year").items():
            sizes = {"uses": len(own), "documents": round(_sum(own, "weight"), 3)}
            tables["use_shares"].append(
                named | sizes | {"year": year, "share": round(_sum(own, "weight") / totals[year], 6)}
            )
        for facet in sense["facets"]:
            tables["facets"].append(named | facet)
            for year, own in group_rows(group_rows(of_sense, "facet")[facet["facet"]], "year").items():
                tables["votes"].append(
                    max(own, key=itemgetter("fit")) | {"votes": _sum(own, "vote"), "weight": _sum(own, "weight")}
                )
                dated = named | {"facet": facet["facet"], "year": year}
                tables["companions"] += (
                    dated | row for row in _companions(own, terms if len(sense["facets"]) == 1 else facet["terms"])
                )
    return tables


def _sum(uses: Iterable[Use], column: str) -> float:
    return float(sum(use[column] for use in uses))


def _companions(uses: Sequence[Use], terms: Sequence[str]) -> Iterator[Row]:
    for term in dict.fromkeys(terms):
        if votes := sum(use["vote"] for use in uses if term in use["around"]):
            yield {"term": term, "votes": votes}


def _each_document_once(uses: Sequence[Use]) -> list[Use]:
    first = {use["doc_key"]: use for use in reversed(uses)}
    return [use for use in uses if first[use["doc_key"]] is use][:_QUOTES]
