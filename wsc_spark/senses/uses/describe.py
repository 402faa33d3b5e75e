"""An examined word's rows: its senses with their names, its uses, and each sense's share of each year."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsc_spark.common.arrays import Flags, Reals
from wsc_spark.common.grouping import Row, first_of_each, group_rows
from wsc_spark.corpus.index.marks import ANY_CAPITAL, CAPITAL
from wsc_spark.language import Gloss, Lexicon
from wsc_spark.language.encoder import unit
from wsc_spark.senses.model import Quote
from wsc_spark.senses.uses.earliest import clear_uses
from wsc_spark.senses.uses.examine import TERMS, Examined
from wsc_spark.senses.uses.facets import facets_around, is_in_facet
from wsc_spark.senses.uses.induce import LEAST_FIT, UNASSIGNED
from wsc_spark.senses.uses.reader import packed
from wsc_spark.senses.uses.sample import Sample, Use
from wsc_spark.senses.uses.stage import TESTED_LOOKS
from wsc_spark.senses.uses.telling import Tally, phrases_around

_QUOTES, _PHRASES, _NAMING = 3, 5, 3
_LINKING = 2  # listed uses that it takes to tie a sense to a unit


@dataclass(frozen=True)
class Surroundings:
    """What the other tables know of the word."""

    documents: Mapping[int, int]  # that use it, by year
    units: Sequence[Row]
    paths: Sequence[Row]


@dataclass(frozen=True)
class Description:
    examined: Examined
    found: Mapping[int, Sample]  # early uses of some senses, from outside the sample
    surroundings: Surroundings
    lexicon: Lexicon
    unrelated_fit: float

    def rows(self) -> dict[str, list[Row]]:
        examined, sample = self.examined, self.examined.sample
        unassigned = int((examined.grouping.senses == UNASSIGNED).sum())
        counts = {name: sample.left_out[name] for name in ("repeats", "names", "other_words")}
        samples = [
            {"word": examined.word, "look": examined.look, "read": len(sample.uses), "unassigned": unassigned} | counts
        ]
        if not sample.uses:
            return {"samples": samples}
        uses = list(self._uses())
        uses = sorted([*uses, *self._left_out(uses)], key=lambda row: (row["year"], row["doc_key"], row["start"]))
        return {
            "samples": samples,
            "senses": sorted(map(self._sense, examined.senses), key=lambda row: (row["first"], row["sense"])),
            "uses": uses,
            "use_shares": list(_shares(uses)),
            "use_groups": list(self._groups()) if examined.look in TESTED_LOOKS else [],
        }

    def _sense(self, sense: int) -> Row:
        """No tie goes by the order of drawing, which a recount after a decision does not know."""
        examined, uses, gloss = self.examined, self.examined.sample.uses, self._glosses[sense]
        inside, clear = examined.grouping.senses == sense, self._clear[sense]
        terms, phrases = self._terms[sense], list(self._phrases.commonest(inside))[:_PHRASES]
        part, places = examined.part_of_speech(inside), np.flatnonzero(inside)
        lists = [set(uses[place].listed_with) - {examined.word} for place in places]
        companions = Counter(sorted(term for terms_listed in lists for term in terms_listed))
        unit_ids, clarity = self._units(lists), examined.clarity(examined.sample.vectors, sense)
        kin = [
            other for other in examined.senses if other != sense and self._later(sense, other) not in self._strangers
        ]
        return {
            "word": examined.word,
            "sense": self.ids[sense],
            "name": self._name(inside, gloss, terms),
            "hypernym": gloss and gloss.kind,
            "share": round(float(self._weights[inside].sum() / self._weights.sum()), 4),
            "part_of_speech": part,
            "gloss": gloss and gloss.definition,
            "uses": len(places),
            "first": clear[0].year,
            "last": clear[-1].year,
            "terms": terms,
            "phrases": phrases,
            "companions": [term for term, _ in companions.most_common(TERMS)],
            "related": [self.ids[other] for other in kin],
            "unit_ids": unit_ids,
            "path_ids": [path["path_id"] for path in self.surroundings.paths if set(path["unit_ids"]) & set(unit_ids)],
            "centre": packed(examined.centres[sense]),
            "earliest": _quote_each_document_once(clear),
            "typical": _quote_each_document_once(
                [uses[at] for at in sorted(places, key=lambda at: (-clarity[at], uses[at]))]
            ),
        }

    def _name(self, inside: Flags, gloss: Gloss | None, terms: Sequence[str]) -> str:
        """Its part of speech, and its gloss or else its phrases."""
        phrases = [*self._phrases.commonest(inside), *terms][:_NAMING]
        said = gloss.definition.partition(";")[0] if gloss else ", ".join(phrases)
        return f"({self.examined.part_of_speech(inside)}) {said}".strip()

    def _later(self, *senses: int) -> int:
        return max(senses, key=lambda sense: (self._clear[sense][0], sense))

    def _units(self, lists: Sequence[set[str]]) -> list[str]:
        """Each list falls in the unit that has most of its terms."""
        falls = Counter[str]()
        for terms in filter(None, lists):
            shared = {row["unit_id"]: len(terms.intersection(row["representative"])) for row in self.surroundings.units}
            if any(shared.values()):
                falls[max(shared, key=shared.__getitem__)] += 1
        least = _LINKING if self.examined.look in TESTED_LOOKS else 1
        return sorted((unit for unit in falls if falls[unit] >= least), key=lambda unit: (-falls[unit], unit))

    def _uses(self) -> Iterator[Row]:
        examined, (senses, facets, fits) = self.examined, self.examined.grouping
        for place, use in enumerate(examined.sample.uses):
            row = use.as_row(self.examined.word) | {
                "weight": round(float(self._weights[place]), 6),
                "fit": float(fits[place]),
            }
            row["vector"] = examined.sample.keys[place]
            if senses[place] == UNASSIGNED:
                yield row | {"sense": None, "facet": None}
            else:
                yield row | {"sense": self.ids[senses[place]], "facet": int(facets[place])}
        seen = set(examined.sample.uses) if self.found else set()
        for sense, found in self.found.items():  # they were sought out, so they have no part in any share
            for use, vector, key in zip(found.uses, found.vectors, found.keys, strict=True):
                if use in self._clear[sense] and use not in seen:
                    seen.add(use)
                    fit = round(float(vector @ examined.centres[sense]), 4)
                    row = use.as_row(self.examined.word) | {"sense": self.ids[sense], "weight": 0.0, "fit": fit}
                    yield row | {"facet": None, "vector": key}

    def _left_out(self, listed: Sequence[Row]) -> Iterator[Row]:
        """Each with the sense that it fits, if any. The search for early uses may have `listed` one already."""
        places = {(row["doc_key"], row["start"]) for row in listed}
        for use, reason, vector in self.examined.left_out:
            row = use.as_row(self.examined.word) | {
                "left_out": reason,
                "weight": 0.0,
                "sense": None,
                "fit": None,
                "facet": None,
            }
            if vector is not None and (fits := self.examined.centres @ vector).max() >= LEAST_FIT:
                row |= {"sense": self.ids[fits.argmax()], "fit": round(float(fits.max()), 4)}
            if (use.doc_key, use.start) not in places:
                yield row

    def _groups(self) -> Iterator[Row]:
        """What the tests need of each sense and facet."""
        examined = self.examined
        cases = np.array([use.case for use in examined.sample.uses])
        for sense, facet, inside in self._senses_and_facets():
            telling = max(1, np.sum(inside & (cases != ANY_CAPITAL)))
            terms = self._terms[sense] if facet is None else examined.terms(inside)
            name = self._name(inside, self._glosses[sense], terms) if facet is None else self._facet_name(inside, terms)
            yield {
                "word": examined.word,
                "sense": self.ids[sense],
                "facet": facet,
                "name": name,
                "terms": terms,
                "gloss_vectors": examined.entry.keys,
                "capitals": round(float(np.sum(inside & (cases == CAPITAL)) / telling), 3),
                "in_one_phrase": max(self._phrases.commonest(inside).values(), default=0.0),
            }

    def _facet_name(self, inside: Flags, terms: Sequence[str]) -> str:
        """Its gloss may be its whole sense's too, so its commonest phrases follow."""
        centre = unit(self.examined.sample.vectors[inside].sum(axis=0, keepdims=True))
        (gloss,) = self.examined.entry.choose(centre, [self.examined.part_of_speech(inside)])
        name, phrases = self._name(inside, gloss, terms), list(self._phrases.commonest(inside))[:_NAMING]
        return f"{name}, as in {', '.join(phrases)}" if gloss and phrases else name

    def _senses_and_facets(self) -> Iterator[tuple[int, int | None, Flags]]:
        senses, facets, _ = self.examined.grouping
        for sense in self.examined.senses:
            yield sense, None, senses == sense
            marks = set(facets[senses == sense].tolist())
            for facet in sorted({facet for mark in marks for facet in facets_around(mark)}):
                yield sense, facet, (senses == sense) & is_in_facet(facets, facet)

    @cached_property
    def _phrases(self) -> Tally:
        sample = self.examined.sample
        return Tally([phrases_around(use.passage) for use in sample.uses], sample.votes)

    @cached_property
    def _terms(self) -> list[list[str]]:
        return [self.examined.terms(self.examined.grouping.senses == sense) for sense in self.examined.senses]

    @cached_property
    def _glosses(self) -> list[Gloss | None]:
        examined = self.examined
        parts = [examined.part_of_speech(examined.grouping.senses == sense) for sense in examined.senses]
        return examined.entry.choose(examined.centres, parts)

    @cached_property
    def _strangers(self) -> set[int]:
        """Senses that are far from every meaning that the dictionary gives the word, and so related to no older one."""
        fits = enumerate(map(self.examined.entry.fits, self.examined.centres))
        return {sense for sense, to_glosses in fits if len(to_glosses) and to_glosses.max() < self.unrelated_fit}

    @cached_property
    def _clear(self) -> list[list[Use]]:
        return [clear_uses(self.examined, sense, self.found.get(sense), self.lexicon) for sense in self.examined.senses]

    @cached_property
    def ids(self) -> list[str]:
        """The word, the year of the sense's first attestation, and its most telling term: web~1996-site."""
        ids: list[str] = []
        for terms, clear in zip(self._terms, self._clear, strict=True):
            names = (f"{self.examined.word}~{clear[0].year}-{term}" for term in (*terms, *range(len(ids) + 1)))
            ids.append(next(name for name in names if name not in ids))
        return ids

    @cached_property
    def _weights(self) -> Reals:
        """The documents that each use stands for."""
        years, votes = self.examined.sample.years, self.examined.sample.votes
        sampled = np.bincount(years, votes)[years]
        weights: Reals = votes * [self.surroundings.documents[year] for year in years.tolist()] / sampled
        return weights


def _shares(uses: Sequence[Row]) -> Iterator[Row]:
    sampled = [use for use in uses if use["weight"]]
    totals = {year: sum(use["weight"] for use in rows) for year, rows in group_rows(sampled, "year").items()}
    for sense, sense_uses in group_rows(sampled, "sense").items():
        for year, rows in group_rows(sense_uses, "year").items():
            documents = sum(use["weight"] for use in rows)
            sizes = {"uses": len(rows), "documents": round(documents, 3), "share": round(documents / totals[year], 6)}
            yield {"word": rows[0]["word"], "sense": sense, "year": year} | sizes


def _quote_each_document_once(uses: Sequence[Use]) -> list[Quote]:
    chosen = first_of_each(uses, lambda use: use.doc_key)[:_QUOTES]
    return [{"year": use.year, "doc_id": use.doc_id, "quote": use.passage.quote} for use in chosen]
