"""Which words a workspace examines, and how closely."""

from dataclasses import dataclass

from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.language import language
from wsc_spark.senses.uses.stage import examines_vocabulary
from wsc_spark.settings import TraceSettings


@dataclass(frozen=True)
class Scope:
    is_whole: bool  # every word that is frequent enough
    chosen: tuple[str, ...]  # or only these
    traced: tuple[str, ...]
    spellings: dict[str, str]  # the dictionary's other spellings of those words
    max_uses: int  # of a traced word
    seed: int

    @staticmethod
    def of(manifest: Manifest) -> "Scope":
        trace, is_examined = TraceSettings(**manifest.trace), examines_vocabulary(manifest)
        chosen = tuple(manifest.settings["track"]["words"]) if is_examined else ()
        variants, named = language().load("variants"), {*chosen, *trace.words}
        by_group = {variants[word]: word for word in sorted(named) if word in variants}
        spellings = {form: by_group[group] for form, group in variants.items() if group in by_group}
        # The finder takes *motor-car* and *motorcar* for *motor car* as it is.
        spellings = {form: word for form, word in spellings.items() if _solid(form) not in map(_solid, named)}
        return Scope(is_examined and not chosen, chosen, trace.words, spellings, trace.max_uses, trace.seed)

    @property
    def sought(self) -> list[str]:
        return sorted({*self.chosen, *self.traced, *self.spellings})

    @property
    def indexed(self) -> dict[str, int]:
        """The words of which a year's index keeps more uses than usual."""
        return {word: self.max_uses for word in self.sought if self.spellings.get(word, word) in self.traced}


def _solid(term: str) -> str:
    return term.replace(" ", "").replace("-", "")
