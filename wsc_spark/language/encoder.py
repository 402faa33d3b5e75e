"""Turn a use of a word into a vector, such that uses of one sense lie close together, and close to its gloss."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.memo import Memo

Vectors = NDArray[np.float32]  # (uses, dimensions), each of length 1
PARTS_OF_SPEECH = ("noun", "verb", "adjective")
ROLES = (*PARTS_OF_SPEECH, "other", "name")  # what a use can be in its sentence
DIMENSIONS = 128
REACH, WORD_PIECES = 10, 4  # word pieces that are read on each side of a use, and of the use itself
_BATCH = 16  # windows; a larger batch is no quicker


class Window(NamedTuple):
    pieces: list[int]
    use: int  # the place of the word's first piece


@dataclass
class Encoder:
    """A text's vector does not depend on its batch: the 8-bit rounding has fixed scales, and nothing is padded."""

    vocabulary: str  # the tokenizer, as JSON
    network: bytes  # ONNX

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self.vocabulary, self.network)

    def encode_uses(self, uses: Sequence[tuple[str, str, str]]) -> tuple[Vectors, NDArray[np.float32]]:
        """Each is the text before, the word, and the text after. Gives vectors, and the chance of each of ROLES."""
        outputs = self._run([self.window(*use) for use in uses])
        odds = np.exp(outputs[:, DIMENSIONS:])
        return unit(outputs[:, :DIMENSIONS]), odds / odds.sum(axis=1, keepdims=True)

    def encode_glosses(self, word: str, definitions: Sequence[str]) -> Vectors:
        """A definition is read as a use of its word: *bank: sloping land*."""
        windows = [self._framed([], word, self.pieces(f": {definition}")[: 2 * REACH]) for definition in definitions]
        return unit(self._run(windows)[:, :DIMENSIONS])

    def window(self, before: str, word: str, after: str) -> Window:
        left, right = self._pieces_of(_forms(before)[-REACH:]), self._pieces_of(_forms(after)[:REACH])
        return self._framed(left[-REACH:], word, right[:REACH])

    def pieces(self, text: str) -> list[int]:
        pieces: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return pieces

    def _pieces_of(self, forms: Sequence[str]) -> list[int]:
        return list(chain.from_iterable(map(self._known.__getitem__, forms)))

    def _framed(self, before: list[int], word: str, after: list[int]) -> Window:
        known = self._known
        return Window(known["[CLS]"] + before + known[word][:WORD_PIECES] + after + known["[SEP]"], len(before) + 1)

    def _run(self, windows: Sequence[Window]) -> NDArray[np.float32]:
        outputs, by_length = np.empty((len(windows), DIMENSIONS + len(ROLES)), np.float32), defaultdict(list)
        for row, window in enumerate(windows):
            by_length[len(window.pieces)].append(row)
        for rows in by_length.values():
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                outputs[batch] = self._session.run(None, network_inputs([windows[row] for row in batch]))[0]
        return outputs

    @cached_property
    def _known(self) -> Memo[list[int]]:
        return Memo(self.pieces)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(self.vocabulary)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def _session(self) -> Any:
        return open_session(self.network)


def unit(vectors: NDArray[Any]) -> Vectors:
    """Each row at length 1.

    >>> unit(np.array([[3.0, 4.0]])).round(1).tolist() == np.float32([[0.6, 0.8]]).tolist()
    True
    """
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-9)).astype(np.float32)
    return scaled


def network_inputs(windows: Sequence[Window]) -> dict[str, NDArray[np.int64]]:
    """The windows are of one length."""
    pieces, uses = (np.array(column, np.int64) for column in zip(*windows, strict=True))
    return {"pieces": pieces, "places": np.arange(pieces.shape[1]), "use": uses.reshape(-1, 1, 1)}


def _forms(text: str) -> list[str]:
    """The tokenizer would cut these marks off too. Without them, far fewer forms are distinct."""
    return text.replace(",", " , ").replace(".", " . ").split()


def open_session(network: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it would keep an id for this machine, and report to its makers
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a Spark task has one core
    slower = ["SkipLayerNormFusion"]  # the fused operator takes several times as long as its parts
    return onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"], disabled_optimizers=slower)
