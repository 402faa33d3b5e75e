"""What WordNet knows of a word form: its lemma as a noun, and how likely it is to be one."""

import pickle
from functools import cached_property, lru_cache
from typing import Any


class Lexicon:
    def __init__(self, resource: dict[str, Any]) -> None:
        self._parts = resource
        self.nouns: dict[str, int] = resource["n"]["lemmas"]
        self.adjectives: dict[str, int] = resource["a"]["lemmas"]
        self.verbs: dict[str, int] = resource["v"]["lemmas"]
        self._suffixes = {pos: tuple(suffix for suffix, _ in part["suffixes"]) for pos, part in resource.items()}
        self._any_suffix = tuple(set().union(*self._suffixes.values()))
        self._any_rules = {(suffix, ending) for part in resource.values() for suffix, ending in part["suffixes"]}
        self.noun_share = lru_cache(200_000)(self._noun_share)
        self.singulars = lru_cache(200_000)(self._singulars)
        self.lemma = lru_cache(200_000)(self._lemma)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_lexicon, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self._parts)

    def _lemma(self, form: str, tag: str) -> str:
        """The likeliest noun lemma, so *species* stays and *arms* is *arm*. An unknown form is kept."""
        bases = self._bases(form, "n")
        if not bases and "-" in form:
            stem, _, last = form.rpartition("-")
            return f"{stem}-{self.lemma(last, tag)}"
        if not bases or (form in bases and tag == "NNP"):
            return form
        return max(bases, key=lambda base: (self.nouns[base], (base != form) == tag.endswith("S")))

    def _singulars(self, form: str) -> list[str]:
        """The nouns that a form may be a plural of; by rule alone, if WordNet does not know it."""
        if self.noun_share(form) is None:
            return self._regular(form, "n")
        return [base for base in self._bases(form, "n") if base != form]

    def verb(self, form: str) -> str | None:
        return max(self._bases(form, "v"), key=self.verbs.__getitem__, default=None)

    def lemmas_by_part(self, form: str) -> dict[str, tuple[str, int]]:
        """The form's likeliest lemma in each part of speech that it can be, and SemCor's count of that."""
        found = {}
        for pos, part in self._parts.items():
            bases = self._bases(form, pos)
            if pos in "ar" and form in bases:  # *number* is not more numb
                bases = [form]
            if pos == "a" and form in self.nouns:
                bases = [base for base in bases if base == form]
            if bases:
                lemma = self.lemma(form, "NNS") if pos == "n" else max(bases, key=part["lemmas"].__getitem__)
                found[pos] = lemma, part["lemmas"][lemma]
        return found

    def uses(self, form: str) -> dict[str, int]:
        """How often SemCor has the form's likeliest lemma in each part of speech, plus one where there is any."""
        return {
            pos: max([part["lemmas"][base] + 1 for base in self._bases(form, pos)], default=0)
            for pos, part in self._parts.items()
        }

    def may_have(self, form: str) -> bool:
        """A quick test, which most of what OCR makes fails."""
        if form in self._listed:
            return True
        rules = self._any_rules if form.endswith(self._any_suffix) else ()
        return any(form[: -len(suffix)] + ending in self._listed for suffix, ending in rules if form.endswith(suffix))

    def _noun_share(self, form: str) -> float | None:
        """The share of the form's uses that are nouns; None if WordNet lacks the form."""
        if not self.may_have(form):
            return None
        uses = self.uses(form)
        return uses["n"] / total if (total := sum(uses.values())) else None

    @cached_property
    def _listed(self) -> set[str]:
        return set().union(*(part[kind] for part in self._parts.values() for kind in ("lemmas", "irregular")))

    def _bases(self, form: str, pos: str) -> list[str]:
        """WordNet's morphy: the form itself, and its irregular or else its regular base forms."""
        part = self._parts[pos]
        bases = part["irregular"].get(form) or self._regular(form, pos)
        return [base for base in (form, *bases) if base in part["lemmas"]]

    def _regular(self, form: str, pos: str) -> list[str]:
        if not form.endswith(self._suffixes[pos]):
            return []
        rules = self._parts[pos]["suffixes"]
        return [form.removesuffix(suffix) + ending for suffix, ending in rules if form.endswith(suffix)]


@lru_cache(1)
def _unpickle_lexicon(resource: bytes) -> Lexicon:
    """An executor keeps one from stage to stage, and with it all that it has looked up."""
    return Lexicon(pickle.loads(resource))
