"""Turn a use of a word into a vector, such that uses of one sense lie close together, and close to its gloss."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]  # (uses, dimensions), each of length 1
PARTS_OF_SPEECH = ("noun", "verb", "adjective")
ROLES = (*PARTS_OF_SPEECH, "other", "name")  # what a use can be in its sentence
REACH = 8  # word pieces that are read on each side of a use
GLOSS_PIECES = 24


@dataclass
class Encoder:
    """Each text is read alone. In a batch, the 8-bit rounding of one would depend on the others."""

    vocabulary: str  # the tokenizer, as JSON
    embeddings: NDArray[np.float16]  # (word pieces, dimensions)
    use_network: bytes  # ONNX
    gloss_network: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self.vocabulary, self.embeddings, self.use_network, self.gloss_network)

    def encode_uses(self, uses: Sequence[tuple[str, str, str]]) -> tuple[Vectors, NDArray[np.float32]]:
        """Each is the text before, the word, and the text after. Gives vectors, and the chance of each of ROLES."""
        outputs = np.empty((len(uses), self.dimensions + len(ROLES)), np.float32)
        for row, use in enumerate(uses):
            before, word, after = map(self.pieces, use)
            before, word = before[-REACH:], word[:REACH]
            span = range(len(before) + 1, len(before) + len(word) + 1)
            outputs[row] = self._run(self._uses, [*before, *word, *after[:REACH]], span)
        odds = np.exp(outputs[:, self.dimensions :])
        return unit(outputs[:, : self.dimensions]), odds / odds.sum(axis=1, keepdims=True)

    def encode_glosses(self, glosses: Sequence[str]) -> Vectors:
        return unit(self.read_glosses(glosses))

    def read_glosses(self, glosses: Sequence[str]) -> NDArray[np.float32]:
        """Their vectors as the network gives them, of any length."""
        outputs = np.empty((len(glosses), self.dimensions), np.float32)
        for row, gloss in enumerate(glosses):
            pieces = self.pieces(gloss)[:GLOSS_PIECES]
            outputs[row] = self._run(self._glosses, pieces, range(len(pieces) + 2))
        return outputs

    @property
    def dimensions(self) -> int:
        return int(self.embeddings.shape[1])

    def pieces(self, text: str) -> list[int]:
        pieces: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return pieces

    def framed(self, pieces: Sequence[int]) -> list[int]:
        """Between the marks with which BERT opens and closes a text."""
        return [self._tokenizer.token_to_id("[CLS]"), *pieces, self._tokenizer.token_to_id("[SEP]")]

    def _run(self, session: Any, pieces: Sequence[int], span: range) -> NDArray[np.float32]:
        embedded = self.embeddings[self.framed(pieces)].astype(np.float32)
        inputs = {"pieces": embedded[None], "places": np.arange(len(embedded)), "span": np.array(span)}
        output: NDArray[np.float32] = session.run(None, inputs)[0][0]
        return output

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(self.vocabulary)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def _uses(self) -> Any:
        return _open_session(self.use_network)

    @cached_property
    def _glosses(self) -> Any:
        return _open_session(self.gloss_network)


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
