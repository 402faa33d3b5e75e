"""Teach the base model senses: `python -m wsc_spark.language.english.encoder.teach SEMCOR_FOLDER ADAPTER_FILE`.

Each tagged word's vector is drawn to the vector of its sense's gloss, and away from its other senses' glosses.
Only a low-rank change to each matrix is learned (LoRA, Hu et al. 2022), so the result is a small file.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize
from transformers import AutoModel

from wsc_spark.language.encoder import ROLES, Encoder, unit
from wsc_spark.language.english.encoder.base import ENCODER, REVISION
from wsc_spark.language.english.encoder.lessons import Sentence, Word, examples, semcor
from wsc_spark.language.english.encoder.model import build_encoder
from wsc_spark.language.english.glosses import gloss_text
from wsc_spark.language.english.resources import open_wordnet

_DIMENSIONS, _RANK = 384, 32
_PASSES, _BATCH_PIECES, _LEARNING_RATE, _WARM_UP = 3, 640, 1e-3, 0.04
_WINDOW_WORDS = 20  # about as much as the encoder reads of a use
_SHARPNESS = 16  # turns cosines into the odds of senses
_PULL, _ROLE_WEIGHT = 3.0, 0.5  # of the two lesser losses: the distance to the gloss, and the word's role
_RARITY = 0.5  # a sense's uses each weigh its count to the minus this, so that rare senses are learned too
# A word is sometimes replaced by another, and keeps its sense. That is how a sense looks that no dictionary has yet.
_DISGUISED, _DISGUISED_NAMES = 0.08, 0.25
_MISREAD = 0.03  # of words, as by OCR
_NO_ROLE = -100  # which PyTorch's loss ignores


class _Window(NamedTuple):
    pieces: list[int]
    words: list[Word]
    spans: list[range]  # each word's pieces


class _Adapted(nn.Module):
    """A frozen linear layer, plus a product of two thin matrices."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = frozen.weight, frozen.bias.requires_grad_()
        self.down = nn.Parameter(torch.randn(_RANK, frozen.in_features) / (3 * frozen.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, _RANK))

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        rows = hidden.flatten(0, 1)
        changed = torch.addmm(self.bias, rows, self.weight.T).addmm_(rows @ self.down.T, self.up.T)
        return changed.unflatten(0, hidden.shape[:2])


class _Teacher:
    def __init__(self, sentences: Sequence[Sentence], base: Encoder) -> None:
        self._sentences, self._base, self._random = sentences, base, random.Random(0)
        tagged = [word for sentence in sentences for word in sentence.words if word.synset]
        self._counts = Counter((word.lemma, word.synset) for word in tagged)
        self._numbers = {synset: number for number, synset in enumerate(sorted({word.synset for word in tagged}))}
        self._senses: dict[str | None, list[int]] = defaultdict(list)
        for lemma, synset in self._counts:
            self._senses[lemma].append(self._numbers[synset])
        self._disguises: dict[str | None, list[Word]] = defaultdict(list)
        for word in tagged:
            self._disguises[_likeness(word)].append(word)
        glosses = base.read_glosses([gloss_text(synset) for synset in self._numbers])
        self.mean_gloss = glosses.mean(axis=0)
        self._glosses = torch.from_numpy(unit(glosses - self.mean_gloss))

    def batches(self) -> list[list[_Window]]:
        """One pass. Windows of like length go together, so that little is padding."""
        windows = [window for sentence in self._sentences for window in self._windows(sentence.words)]
        self._random.shuffle(windows)
        batches: list[list[_Window]] = [[]]
        for window in sorted(windows, key=lambda window: len(window.pieces)):
            if (len(batches[-1]) + 1) * len(window.pieces) > _BATCH_PIECES:
                batches.append([])
            batches[-1].append(window)
        self._random.shuffle(batches)
        return batches

    def loss(self, model: Any, batch: Sequence[_Window]) -> torch.Tensor:
        pieces = nn.utils.rnn.pad_sequence([torch.tensor(window.pieces) for window in batch], batch_first=True)
        words = [word for window in batch for word in window.words]
        means = torch.zeros(len(words), *pieces.shape)  # of each word's pieces
        for number, (row, span) in enumerate((row, span) for row, window in enumerate(batch) for span in window.spans):
            means[number, row, span.start : span.stop] = 1 / len(span)
        hidden = model(pieces, attention_mask=pieces > 0).last_hidden_state
        outputs = model.head(means.flatten(1) @ hidden.flatten(0, 1))
        roles = torch.tensor([ROLES.index(word.role) if word.role else _NO_ROLE for word in words])
        loss = _ROLE_WEIGHT * cross_entropy(outputs[:, _DIMENSIONS:], roles)
        if tagged := [number for number, word in enumerate(words) if word.synset]:
            loss += self._sense_loss(normalize(outputs[tagged, :_DIMENSIONS]), [words[number] for number in tagged])
        return loss

    def _sense_loss(self, vectors: torch.Tensor, words: Sequence[Word]) -> torch.Tensor:
        right = [self._numbers[word.synset] for word in words]
        rivals = sorted({*right, *(sense for word in words for sense in self._senses[word.lemma])})
        columns = torch.searchsorted(torch.tensor(rivals), torch.tensor(right))
        cosines = vectors @ self._glosses[rivals].T
        losses = cross_entropy(_SHARPNESS * cosines, columns, reduction="none")
        losses = losses + _PULL * (1 - cosines[range(len(words)), columns])
        usual = 10  # the count that a disguised word's sense is given
        weights = torch.tensor([(self._counts[word.lemma, word.synset] or usual) ** -_RARITY for word in words])
        return losses @ weights / weights.sum()

    def _windows(self, words: Sequence[Word]) -> Iterator[_Window]:
        count = -(-len(words) // _WINDOW_WORDS)
        for part in range(count):
            part_words = words[part * len(words) // count : (part + 1) * len(words) // count]
            pieces, taught, spans = list[int](), [], []
            for word in map(self._disguise, part_words):
                is_misread = not word.synset and self._random.random() < _MISREAD
                word_pieces = self._base.pieces(self._misread(word.form) if is_misread else word.form)
                if word.role and word_pieces and not is_misread:
                    taught.append(word)
                    spans.append(range(len(pieces) + 1, len(pieces) + len(word_pieces) + 1))
                pieces += word_pieces
            if taught:
                yield _Window(self._base.framed(pieces), taught, spans)

    def _disguise(self, word: Word) -> Word:
        if word.role == "name" and self._random.random() < _DISGUISED_NAMES:  # as in Mr. Gay
            return word._replace(form=self._random.choice(self._disguises["noun"]).form)
        if word.synset and self._random.random() < _DISGUISED:
            other = self._random.choice(self._disguises[_likeness(word)])
            return word._replace(form=other.form, lemma=other.lemma)
        return word

    def _misread(self, form: str) -> str:
        place = self._random.randrange(len(form) + 1)
        return form[:place] + self._random.choice("ilcefnrt1 .-") + form[place + 1 :]


def _likeness(word: Word) -> str:
    """Words can stand in for each other if they have one part of speech and one ending."""
    ending = next((ending for ending in ("s", "ed", "ing") if word.form.endswith(ending)), "")
    return f"{word.role}{ending if word.form.lower() != word.lemma else ''}"


def _student() -> Any:
    model = AutoModel.from_pretrained(ENCODER, revision=REVISION, add_pooling_layer=False).requires_grad_(False).eval()
    for parent in list(model.encoder.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, _Adapted(child))
            elif isinstance(child, nn.LayerNorm):
                child.requires_grad_()
    model.head = nn.Linear(_DIMENSIONS, _DIMENSIONS + len(ROLES))
    nn.init.eye_(model.head.weight)
    nn.init.zeros_(model.head.bias)
    return model


def teach(semcor_folder: Path, adapter_file: Path) -> None:
    torch.manual_seed(0)
    wordnet, _ = open_wordnet()
    untaught = {"mean_gloss": np.zeros(_DIMENSIONS), "head.weight": np.eye(_DIMENSIONS), "head.bias": np.zeros(1)}
    teacher = _Teacher([*semcor(semcor_folder, wordnet, held_out=False), *examples(wordnet)], build_encoder(untaught))
    batches = [batch for _ in range(_PASSES) for batch in teacher.batches()]
    model = _student()
    learned = {name: values for name, values in model.named_parameters() if values.requires_grad}
    optimiser = torch.optim.AdamW(learned.values(), _LEARNING_RATE, fused=True)
    losses = []
    for step, batch in enumerate(batches, 1):
        done = step / len(batches)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        loss = teacher.loss(model, batch)
        loss.backward()
        nn.utils.clip_grad_norm_(learned.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 200 == 0 or step == len(batches):
            print(f"{done:.0%}: loss {np.mean(losses[-200:]):.3f}", flush=True)
            arrays = {name: values.detach().numpy().astype(np.float16) for name, values in learned.items()}
            np.savez_compressed(adapter_file, allow_pickle=False, mean_gloss=teacher.mean_gloss, **arrays)


if __name__ == "__main__":
    teach(Path(sys.argv[1]), Path(sys.argv[2]))
