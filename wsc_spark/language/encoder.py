"""Turn a use of a word into a vector, such that uses of one sense lie close together, and close to its gloss."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]  # (uses, dimensions), each of length 1
PARTS_OF_SPEECH = ("noun", "verb", "adjective")
ROLES = (*PARTS_OF_SPEECH, "other", "name")  # what a use can be in its sentence
DIMENSIONS = 128
REACH, WORD_PIECES = 10, 4  # word pieces that are read on each side of a use, and of the use itself
_KEPT_FORMS = 200_000


@dataclass
class Encoder:
    """Each text is read alone. In a batch, the 8-bit rounding of one would depend on the others."""

    vocabulary: str  # the tokenizer, as JSON
    embeddings: NDArray[np.float16]  # (word pieces, the network's width)
    network: bytes  # ONNX

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self.vocabulary, self.embeddings, self.network)

    def encode_uses(self, uses: Sequence[tuple[str, str, str]]) -> tuple[Vectors, NDArray[np.float32]]:
        """Each is the text before, the word, and the text after. Gives vectors, and the chance of each of ROLES."""
        outputs = np.empty((len(uses), DIMENSIONS + len(ROLES)), np.float32)
        for row, (before, word, after) in enumerate(uses):
            left, right = self._pieces_of(before.split()[-REACH:]), self._pieces_of(after.split()[:REACH])
            outputs[row] = self._run(left[-REACH:], word, right[:REACH])
        odds = np.exp(outputs[:, DIMENSIONS:])
        return unit(outputs[:, :DIMENSIONS]), odds / odds.sum(axis=1, keepdims=True)

    def encode_glosses(self, word: str, definitions: Sequence[str]) -> Vectors:
        """A definition is read as a use of its word: *bank: sloping land*."""
        outputs = [self._run([], word, self.pieces(f": {definition}")[: 2 * REACH]) for definition in definitions]
        return unit(np.reshape(outputs, (-1, DIMENSIONS + len(ROLES)))[:, :DIMENSIONS])

    def pieces(self, text: str) -> list[int]:
        pieces: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return pieces

    def _pieces_of(self, forms: Sequence[str]) -> list[int]:
        return [piece for form in forms for piece in self._pieces_of_form(form)]

    def _run(self, before: Sequence[int], word: str, after: Sequence[int]) -> NDArray[np.float32]:
        opening, closing = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]"))
        pieces = [opening, *before, *self._pieces_of_form(word)[:WORD_PIECES], *after, closing]
        embedded = self.embeddings[pieces].astype(np.float32)
        inputs = {"pieces": embedded[None], "places": np.arange(len(pieces)), "use": np.array([len(before) + 1])}
        output: NDArray[np.float32] = self._session.run(None, inputs)[0][0]
        return output

    @cached_property
    def _pieces_of_form(self) -> Callable[[str], list[int]]:
        return lru_cache(_KEPT_FORMS)(self.pieces)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(self.vocabulary)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def _session(self) -> Any:
        return _open_session(self.network)


def unit(vectors: NDArray[Any]) -> Vectors:
    """Each row at length 1.

    >>> unit(np.array([[3.0, 4.0]])).round(1).tolist() == np.float32([[0.6, 0.8]]).tolist()
    True
    """
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-9)).astype(np.float32)
    return scaled


def _open_session(network: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it would keep an id for this machine, and report to its makers
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a Spark task has one core
    slower = ["SkipLayerNormFusion"]  # the fused operator takes several times as long as its parts
    return onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"], disabled_optimizers=slower)
