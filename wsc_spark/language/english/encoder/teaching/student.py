"""Train the encoder to give the teacher's outputs, on far more text than has known senses.

python -m wsc_spark.language.english.encoder.teaching.student LESSONS.npz WEIGHTS.npz
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, cross_entropy, scaled_dot_product_attention
from transformers import AutoModel

from wsc_spark.language.encoder import DIMENSIONS, ROLES
from wsc_spark.language.english.encoder.base import ENCODER, REVISION
from wsc_spark.language.english.encoder.network import CONTEXT_LAYERS, HEADS, LAYERS, round_weights
from wsc_spark.language.english.encoder.teaching.teacher import DISGUISED, Teacher, taught_teacher
from wsc_spark.language.english.encoder.teaching.training import train
from wsc_spark.language.english.encoder.teaching.windows import CLOSE, DEVICE, OPEN, PAD, Lessons

_STEPS, _LEARNING_RATE, _MATRIX_RATE = 13_000, 6e-4, 1e-3
_TAGGED, _PLAIN = 384, 640  # windows in a batch
_SWAPPED = 0.14  # of the nouns, verbs and adjectives in plain text are disguised
_COMMON = 1e-4  # a piece that is more frequent than this weighs less
_USE_WEIGHT, _ROLE_WEIGHT = 6.0, 0.1


class Student(nn.Module):
    """BERT's first layers read the whole window. The later ones work on one word, and only look at that reading."""

    def __init__(self, name_or_folder: str) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(name_or_folder, revision=REVISION, hidden_dropout_prob=0.0)
        self.embeddings, self.layers = base.embeddings, base.encoder.layer[:LAYERS]
        self.embeddings.word_embeddings.requires_grad_(False)  # they stay the base model's, and are not shipped
        self.head = nn.Linear(base.config.hidden_size, DIMENSIONS + len(ROLES))

    def forward(self, pieces: Tensor) -> Tensor:
        hidden, is_seen = self.embeddings(pieces), (pieces != PAD)[:, None, None]
        for number, layer in enumerate(self.layers):
            if number <= CONTEXT_LAYERS:
                context = hidden
            attention = layer.attention.self
            parts = attention.query(hidden), attention.key(context), attention.value(context)
            query, key, value = (part.unflatten(2, (HEADS, -1)).transpose(1, 2) for part in parts)
            attended = scaled_dot_product_attention(query, key, value, is_seen).transpose(1, 2).flatten(2)
            hidden = layer.attention.output(attended, hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return self.head(hidden).float()

    def shipped(self) -> dict[str, NDArray[Any]]:
        learned = {name: values for name, values in self.named_parameters() if values.requires_grad}
        return round_weights({name: values.detach().cpu().numpy() for name, values in learned.items()})


def exercises(lessons: Lessons, teacher: Teacher) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Windows, the teacher's outputs for them, and the weight of each piece."""
    arrays, opens_word = lessons.arrays, lessons.arrays["opens_word"]
    counts = torch.bincount(arrays["plain"], minlength=len(opens_word))
    piece_weights = opens_word * (_COMMON * counts.sum() / counts).sqrt().clamp(max=1)
    disguise = _Disguise(lessons)
    for tagged in lessons.passes(_TAGGED, DISGUISED):
        plain = disguise(lessons.plain(_PLAIN))
        plain[:, 0], plain[:, -1] = OPEN, CLOSE
        pieces = torch.cat([tagged.pieces, plain])
        weights = piece_weights[pieces].scatter_(1, tagged.place[:, None], _USE_WEIGHT)
        with torch.no_grad():
            outputs = teacher(pieces)
        yield pieces, outputs, weights


class _Disguise:
    """Swaps some words of one piece for others of their part of speech and ending."""

    def __init__(self, lessons: Lessons) -> None:
        arrays = lessons.arrays
        is_one_piece = (arrays["end"] - arrays["start"] == 1) & (arrays["sense"] > 0)
        likeness, order = arrays["likeness"][is_one_piece].sort()
        self._pieces = arrays["pieces"][arrays["start"][is_one_piece][order]]  # in runs of one likeness
        of_piece = torch.full_like(arrays["opens_word"], -1)
        for kind in likeness.unique():
            counts = torch.bincount(self._pieces[likeness == kind], minlength=len(of_piece))
            of_piece[2 * counts > torch.bincount(self._pieces, minlength=len(of_piece))] = kind
        self._firsts = torch.searchsorted(likeness, of_piece)
        self._sizes = torch.searchsorted(likeness, of_piece, right=True) - self._firsts

    def __call__(self, pieces: Tensor) -> Tensor:
        swapped, chosen = torch.rand((2, *pieces.shape), device=DEVICE)
        others = self._pieces[self._firsts[pieces] + (chosen * self._sizes[pieces]).long()]
        return torch.where((swapped < _SWAPPED) & (self._sizes[pieces] > 0), others, pieces)


def _loss(student: Student, pieces: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    outputs = student(pieces)
    distances = 1 - cosine_similarity(outputs[..., :DIMENSIONS], wanted[..., :DIMENSIONS], dim=2)
    roles, wanted_roles = outputs[..., DIMENSIONS:].transpose(1, 2), wanted[..., DIMENSIONS:].transpose(1, 2)
    role_losses = cross_entropy(roles, wanted_roles.softmax(dim=1), reduction="none")
    return ((distances + _ROLE_WEIGHT * role_losses) * weights).sum() / weights.sum()


def taught_student(lessons: Lessons, teacher: Teacher, name_or_folder: str = ENCODER) -> Student:
    student: Student = Student(name_or_folder).to(DEVICE)
    batches = exercises(lessons, teacher)
    matrices = [values for values in student.layers.parameters() if values.ndim == 2]
    others = [values for values in student.parameters() if not any(values is matrix for matrix in matrices)]
    optimisers = [
        torch.optim.Muon(matrices, _MATRIX_RATE, weight_decay=0.01, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, _LEARNING_RATE, betas=(0.9, 0.98), fused=True),
    ]
    train(student, lambda: _loss(student, *next(batches)), optimisers, _STEPS)
    return student


def main(lessons_file: Path, weights_file: Path) -> None:
    torch.manual_seed(0)
    lessons = Lessons(np.load(lessons_file))
    student = taught_student(lessons, taught_teacher(lessons))
    np.savez_compressed(weights_file, allow_pickle=False, **student.shipped())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
