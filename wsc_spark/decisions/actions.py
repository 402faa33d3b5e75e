"""What each decision about senses and quotations does to a word's ledger."""

from collections import defaultdict

import numpy as np

from wsc_spark.common.arrays import Flags, Ints
from wsc_spark.common.progress import counted
from wsc_spark.decisions.kinds import Inapplicable
from wsc_spark.decisions.ledger import Ledger
from wsc_spark.decisions.model import Decision
from wsc_spark.language import load_lexicon
from wsc_spark.senses.uses.by_example import like_examples, with_remnants
from wsc_spark.senses.uses.company import near_and_wide
from wsc_spark.senses.uses.facets import WHOLE_SENSE
from wsc_spark.senses.uses.induce import UNASSIGNED
from wsc_spark.senses.uses.models import own_models
from wsc_spark.senses.uses.telling import lemmas_around


class Actions:
    """Each method takes a decision of its name, and says what it did. One that raises has changed nothing."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.is_regrouped = not ledger.stored_ids
        self.named: dict[int, Decision] = {}  # the last that named each sense
        self.made: dict[Decision, int] = {}  # the sense that each has named, merged or made
        self.vouched: set[int] = set()  # senses that are one meaning on a person's word, so their parts are not tested
        self.of_senses: dict[int, list[str]] = defaultdict(list)  # what was decided, in words
        self.of_uses: dict[int, list[str]] = defaultdict(list)
        self.regroupings: list[Decision] = []  # those that bear on every share

    def rename(self, decision: Decision) -> str:
        sense = self.ledger.sense_at(self.ledger.surviving(decision.sense))
        self._note(sense, decision, "named")
        return f"named a sense “{decision.name}”"

    def merge(self, decision: Decision) -> str:
        ledger = self.ledger
        sense, into = (ledger.sense_at(ledger.surviving(quotations)) for quotations in (decision.sense, decision.into))
        if sense != into:
            self.of_senses[into] += self.of_senses.pop(sense, [])
            self.made = {made: into if old == sense else old for made, old in self.made.items()}
            if sense in self.named:
                self.named.setdefault(into, self.named.pop(sense))
        self._make_one(np.isin(ledger.senses, [sense, into]), into, decision, "merged from two senses")
        return "merged two senses" if sense != into else "kept two senses merged, as the run has them too"

    def split(self, decision: Decision) -> str:
        examples = self._examples(decision)
        whole = self.ledger.senses == self.ledger.sense_at(examples)
        chosen = self._like(examples) & whole
        if not (self.ledger.counted & whole & ~chosen).any():
            raise Inapplicable("every use of their sense is like these examples, so nothing would be left of it")
        return f"split off {self._new_sense(chosen, examples, decision, 'split off')}"

    def define(self, decision: Decision) -> str:
        ledger, examples = self.ledger, self._examples(decision)
        chosen = with_remnants(
            ledger.vectors, ledger.senses, self._like(examples), ledger.reader.settings.senses.min_distance
        )
        before = set(ledger.senses[ledger.counted].tolist()) - {UNASSIGNED}
        told = f"defined {self._new_sense(chosen, examples, decision, 'defined')}"
        if before - set(ledger.senses[ledger.counted].tolist()):
            told += ". It takes in the whole of an earlier sense, of which split would take only a part"
        return told

    def move(self, decision: Decision) -> str:
        ledger, places = self.ledger, self._every_place(decision)
        ledger.put(places, ledger.sense_at(ledger.surviving(decision.into)))
        ledger.rejected.difference_update(places)
        ledger.placed.update(places)
        return self._note_uses(places, decision, "moved")

    def reject(self, decision: Decision) -> str:
        ledger, places = self.ledger, self._every_place(decision)
        if not np.delete(ledger.counted & (ledger.senses != UNASSIGNED), places).any():
            raise Inapplicable("it would leave the word no use at all")
        ledger.senses[places] = UNASSIGNED
        ledger.rejected.update(places)
        return self._note_uses(places, decision, "rejected")

    def _every_place(self, decision: Decision) -> list[int]:
        return [place for quotation in decision.quotations for place in self.ledger.places(quotation)]

    def _examples(self, decision: Decision) -> Ints:
        examples = np.setdiff1d(self.ledger.surviving(decision.quotations), list(self.ledger.rejected)).astype(int)
        if len(examples) < 2:
            raise Inapplicable("fewer than two of its examples are uses in this archive")
        return examples

    def _like(self, examples: Ints) -> Flags:
        ledger = self.ledger
        sides = [lemmas_around(ledger.reader.word, use.passage, load_lexicon()) for use in ledger.uses]
        return like_examples(ledger.vectors, near_and_wide(sides, own_models().word_vectors), ledger.senses, examples)

    def _new_sense(self, chosen: Flags, examples: Ints, decision: Decision, verb: str) -> str:
        ledger = self.ledger
        chosen[list(ledger.placed | ledger.rejected)] = False
        chosen[examples] = True
        if not (size := int((chosen & ledger.counted).sum())):
            raise Inapplicable(f"none of the {ledger.counted.sum():,} uses that were read is like these examples")
        sense = max(ledger.senses.max(), len(ledger.stored_ids) - 1, *self.made.values()) + 1
        self._make_one(chosen, int(sense), decision, f"{verb} from {counted(len(examples), 'example')}")
        ledger.placed.update(examples.tolist())
        for place in examples.tolist():
            self.of_uses[place].append(decision.told("given as an example"))
        name = f"“{decision.name}”" if decision.name else "a sense"
        return f"{name}, with {size:,} of the {ledger.counted.sum():,} uses that were read"

    def _make_one(self, chosen: Flags, sense: int, decision: Decision, what: str) -> None:
        self.ledger.senses[chosen], self.ledger.facets[chosen] = sense, WHOLE_SENSE
        self.vouched.add(sense)
        self.is_regrouped = True
        self.regroupings.append(decision)
        self._note(sense, decision, what)

    def _note(self, sense: int, decision: Decision, what: str) -> None:
        self.made[decision] = sense
        self.of_senses[sense].append(decision.told(what))
        if decision.name:
            self.named[sense] = decision

    def _note_uses(self, places: list[int], decision: Decision, what: str) -> str:
        self.is_regrouped = True
        for place in places:
            self.of_uses[place].append(decision.told(what))
        self.regroupings.append(decision)
        return f"{what} {counted(len(places), 'quotation')}"
