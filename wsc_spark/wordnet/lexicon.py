"""What WordNet knows of a word form: its lemma as a noun, and how likely it is to be one."""

from functools import cached_property, lru_cache
from typing import Any


class Lexicon:
    def __init__(self, resource: dict[str, Any]) -> None:
        self._parts = resource
        self.nouns: dict[str, int] = resource["n"]["lemmas"]
        self.adjectives: dict[str, int] = resource["a"]["lemmas"]
        self.verbs: dict[str, int] = resource["v"]["lemmas"]
        self.noun_share = lru_cache(200_000)(self._noun_share)
        self.lemma = lru_cache(200_000)(self._lemma)

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[dict[str, Any]]]:
        return Lexicon, (self._parts,)

    def _lemma(self, form: str, tag: str) -> str:
        """The likeliest noun lemma, so *species* stays and *arms* is *arm*. An unknown form is kept."""
        bases = self._bases(form, "n")
        if not bases and "-" in form:
            stem, _, last = form.rpartition("-")
            return f"{stem}-{self.lemma(last, tag)}"
        if not bases or (form in bases and tag == "NNP"):
            return form
        return max(bases, key=lambda base: (self.nouns[base], (base != form) == tag.endswith("S")))

    def plurals(self, noun: str) -> set[str]:
        """Every form that morphy would take back to `noun`."""
        regular = {
            noun.removesuffix(end) + suffix for suffix, end in self._parts["n"]["suffixes"] if noun.endswith(end)
        }
        return regular | self._irregular_plurals.get(noun, set())

    @cached_property
    def _irregular_plurals(self) -> dict[str, set[str]]:
        plurals: dict[str, set[str]] = {}
        for form, bases in self._parts["n"]["irregular"].items():
            for base in bases:
                plurals.setdefault(base, set()).add(form)
        return plurals

    def could_be_verb(self, form: str) -> bool:
        return bool(self._bases(form, "v"))

    def _noun_share(self, form: str) -> float | None:
        """The share of the form's SemCor uses that are nouns, smoothed; None if WordNet lacks the form."""
        uses = {
            pos: max((part["lemmas"][base] + 1 for base in self._bases(form, pos)), default=0)
            for pos, part in self._parts.items()
        }
        return uses["n"] / total if (total := sum(uses.values())) else None

    def _bases(self, form: str, pos: str) -> list[str]:
        """WordNet's morphy: the form itself, and its irregular or else its regular base forms."""
        part = self._parts[pos]
        regular = [form.removesuffix(suffix) + ending for suffix, ending in part["suffixes"] if form.endswith(suffix)]
        return [base for base in (form, *part["irregular"].get(form, regular)) if base in part["lemmas"]]
