"""Teach senses to a model that knows much more English than the encoder, and is too slow to be it.

A use's vector is drawn to that of its sense's definition, and to the word's other uses of that sense.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from transformers import AutoModel

from wsc_spark.language.encoder import DIMENSIONS, ROLES
from wsc_spark.language.english.encoder.teaching.training import train
from wsc_spark.language.english.encoder.teaching.windows import (
    CLOSE,
    DEVICE,
    NO_SENSE,
    OPEN,
    PAD,
    Lessons,
    Windows,
)

TEACHER = "sentence-transformers/all-mpnet-base-v2"
DISGUISED = 0.3  # uses, for each that is not
_PASSES, _BATCH, _LEARNING_RATE = 3, 768, 1.5e-4
_SHARPNESS = 12  # turns cosines into the odds of senses
_PULL, _PAIRS, _ROLES = 3.0, 6.0, 1.0  # the weights of the other losses
_APART, _SHADES_APART = 0.3, 0.75  # the cosine that two senses of a word should be under


class Teacher(nn.Module):
    def __init__(self, name_or_folder: str) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(name_or_folder, add_pooling_layer=False)
        self.body.embeddings.requires_grad_(False)
        self.head = nn.Linear(self.body.config.hidden_size, DIMENSIONS + len(ROLES))
        own_pieces = torch.arange(self.body.config.vocab_size) + 4  # MPNet has BERT's, after four of its own
        own_pieces[[OPEN, PAD, CLOSE]] = torch.arange(3)
        self.register_buffer("own_pieces", own_pieces)

    def hidden(self, pieces: Tensor) -> Tensor:
        return self.body(self.own_pieces[pieces], attention_mask=pieces != PAD).last_hidden_state

    def forward(self, pieces: Tensor) -> Tensor:
        """(windows, pieces) to (windows, pieces, DIMENSIONS + ROLES)."""
        return self.head(self.hidden(pieces)).float()


def taught_teacher(lessons: Lessons, name_or_folder: str = TEACHER) -> Teacher:
    teacher: Teacher = Teacher(name_or_folder).to(DEVICE).eval()
    with torch.no_grad():
        definitions = _place_definitions(teacher, lessons.arrays["definitions"])
    batches = lessons.passes(_BATCH, DISGUISED)
    steps = _PASSES * len(lessons.one_pass(_BATCH, DISGUISED))
    optimiser = torch.optim.AdamW(teacher.parameters(), _LEARNING_RATE, betas=(0.9, 0.98), fused=True)
    train(teacher, lambda: _loss(teacher, next(batches), definitions), [optimiser], steps)
    teacher.body.bfloat16()  # it only answers from now on
    return teacher


def _place_definitions(teacher: Teacher, definitions: Tensor) -> Tensor:
    """The untaught model's sentence vectors, on their main axes. The head starts as that projection."""
    framed = nn.functional.pad(definitions, (1, 1), value=PAD)
    framed[:, 0] = OPEN
    framed[range(len(framed)), (framed != PAD).sum(dim=1)] = CLOSE
    with torch.autocast(DEVICE, torch.bfloat16):
        sums = [(teacher.hidden(part) * (part != PAD)[..., None]).sum(dim=1) for part in framed.split(2048)]
    vectors = normalize(torch.cat(sums).float())
    vectors -= vectors.mean(dim=0)
    axes = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -DIMENSIONS:]
    teacher.head.weight[:DIMENSIONS], teacher.head.bias[:] = axes.T, 0
    return normalize(vectors @ axes)


def _loss(teacher: Teacher, batch: Windows, definitions: Tensor) -> Tensor:
    outputs = teacher(batch.pieces)
    role_loss = cross_entropy(outputs[..., DIMENSIONS:].flatten(0, 1), batch.roles.flatten())
    rows = torch.arange(len(outputs), device=DEVICE)
    vectors, has_sense = normalize(outputs[rows, batch.place, :DIMENSIONS]), batch.sense != NO_SENSE
    with torch.autocast(DEVICE, enabled=False):
        losses = _definition_losses(vectors, batch.sense, definitions) + _PAIRS * _pair_losses(vectors, batch)
    return (losses * has_sense).mean() + _ROLES * role_loss


def _definition_losses(vectors: Tensor, senses: Tensor, definitions: Tensor) -> Tensor:
    """Each use must pick its own definition from all of the batch's, and lie close to it."""
    rivals, right = senses.unique(return_inverse=True)
    cosines = vectors @ definitions[rivals].T
    distances = 1 - (vectors * definitions[senses]).sum(dim=1)
    return cross_entropy(_SHARPNESS * cosines, right, reduction="none") + _PULL * distances


def _pair_losses(vectors: Tensor, batch: Windows) -> Tensor:
    """Among one word's uses, the cosine should say whether two have one sense. This is what a run relies on."""

    def agree(values: Tensor) -> Tensor:
        return values[:, None] == values

    cosines, of_word = vectors @ vectors.T, agree(batch.word).fill_diagonal_(False) & (batch.sense != NO_SENSE)
    alike = of_word & agree(batch.sense)
    unlike = of_word & ~alike & agree(batch.role)  # a noun and its own verb may lie as near as their definitions do
    are_shades = agree(batch.field) & agree(batch.is_disguised)
    too_near = (cosines - torch.where(are_shades, _SHADES_APART, _APART)).relu()
    return _row_means((1 - cosines) ** 2, alike) + _row_means(too_near**2, unlike)


def _row_means(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum(dim=1) / counted.sum(dim=1).clamp(min=1)
