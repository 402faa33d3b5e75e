"""Encode passages and glosses, each once: what an earlier run encoded is looked up by its text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsc_spark.common.arrays import Reals
from wsc_spark.corpus.passage import Passage
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language.encoder import DIMENSIONS, ROLES, Encoder, Vectors, unit

_VECTOR_SCALE, _ROLE_SCALE = 250, 127  # both are kept in 8 bits; a dimension of a vector is seldom over 0.5


class Reader:
    def __init__(self, encoder: Encoder, revision: str, kept: pa.Table) -> None:
        """`kept` are rows of `vectors`."""
        self._encoder, self._revision = encoder, revision
        self._kept: dict[int, bytes] = dict(zip(kept["key"].to_pylist(), kept["vector"].to_pylist(), strict=True))
        self._used: set[tuple[str, int]] = set()
        self.encoded = 0  # uses that were not kept

    def uses(self, word: str, passages: Sequence[Passage]) -> tuple[Vectors, NDArray[np.float32], list[int]]:
        """Their vectors, the chance of each of the encoder's ROLES, and their keys."""

        def encode(new: list[Passage]) -> NDArray[Any]:
            self.encoded += len(new)
            vectors, roles = self._encoder.encode_uses(new)
            return np.hstack([vectors * _VECTOR_SCALE, roles * _ROLE_SCALE])

        rows, keys = self._look_up(word, passages, encode, DIMENSIONS + len(ROLES))
        return unit(rows[:, :DIMENSIONS]), rows[:, DIMENSIONS:] / np.float32(_ROLE_SCALE), keys

    def glosses(self, word: str, definitions: Sequence[str]) -> tuple[Vectors, list[int]]:
        """Their vectors and keys."""

        def encode(new: list[tuple[str, str]]) -> NDArray[Any]:
            return self._encoder.encode_glosses(word, [definition for _, definition in new]) * _VECTOR_SCALE

        rows, keys = self._look_up(word, [(word, definition) for definition in definitions], encode, DIMENSIONS)
        return unit(rows), keys

    def used(self) -> pa.Table:
        """Rows of `vectors`, for all that this reader was asked for."""
        used = sorted(self._used)
        columns = [word for word, _ in used], [key for _, key in used], [self._kept[key] for _, key in used]
        return pa.table(list(columns), SCHEMAS["vectors"])

    def _look_up(
        self, word: str, texts: Sequence[Any], encode: Callable[[list[Any]], NDArray[Any]], width: int
    ) -> tuple[NDArray[np.float32], list[int]]:
        """A fresh vector is rounded as a kept one is, so that a workspace's history leaves no trace."""
        keys = list(map(self._key, texts))
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in self._kept}:
            rounded = np.round(encode(list(new.values()))).clip(-127, 127).astype(np.int8)
            self._kept.update(zip(new, map(bytes, rounded), strict=True))
        self._used.update((word, key) for key in keys)
        rows = np.frombuffer(b"".join(map(self._kept.__getitem__, keys)), np.int8).reshape(-1, width)
        return rows.astype(np.float32), keys

    def _key(self, text: tuple[str, ...]) -> int:
        return int.from_bytes(blake2b("\0".join((self._revision, *text)).encode(), digest_size=7).digest())


def packed(vector: Vectors) -> bytes:
    return bytes(np.round(vector * _VECTOR_SCALE).clip(-127, 127).astype(np.int8))


def unpacked(rows: Iterable[bytes]) -> Vectors:
    return unit(
        np.frombuffer(b"".join(row[:DIMENSIONS] for row in rows), np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    )


def kept_vectors(kept: Mapping[int, bytes], keys: Sequence[int]) -> Vectors:
    """From the table `vectors`."""
    return unpacked(kept[key] for key in keys)


def kept_roles(kept: Mapping[int, bytes], keys: Sequence[int]) -> Reals:
    """(uses, ROLES): the chances in which a use's row ends."""
    rounded = np.frombuffer(b"".join(kept[key][DIMENSIONS:] for key in keys), np.int8)
    roles: Reals = rounded.reshape(-1, len(ROLES)) / _ROLE_SCALE
    return roles
