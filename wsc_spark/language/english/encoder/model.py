"""Put the base model and our own weights together, once, in the cache."""

import hashlib
import json
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.cache import cached_folder
from wsc_spark.common.progress import say
from wsc_spark.language.encoder import Encoder
from wsc_spark.language.english.encoder.base import ENCODER, REVISION, VOCABULARY, WEIGHTS, base_file
from wsc_spark.language.english.encoder.company import word_vectors

TAUGHT = Path(__file__).with_name("weights.npz")  # teaching/ makes them
RANGES = Path(__file__).with_name("ranges.json")  # and these
_LAYOUT = 2  # raise it when the same weights would give other vectors


@cache
def encoder_revision() -> str:
    """Encodings are kept under it."""
    return f"{REVISION[:8]}-{hashlib.sha256(TAUGHT.read_bytes() + RANGES.read_bytes()).hexdigest()[:8]}-{_LAYOUT}"


def encoder_folder(base: Path | None = None) -> Path:
    return cached_folder(f"encoder-{encoder_revision()}", partial(_fill, base))


def load_encoder() -> Encoder:
    folder = encoder_folder()
    return Encoder((folder / VOCABULARY).read_text(encoding="utf-8"), (folder / "network.onnx").read_bytes())


def load_word_vectors() -> NDArray[np.float32]:
    vectors: NDArray[np.float32] = np.load(encoder_folder() / "words.npy").astype(np.float32)
    return vectors


def base_parts(base: Path | None = None) -> tuple[str, NDArray[np.float16]]:
    """The base model's tokenizer, and its embeddings."""
    from safetensors.numpy import load_file

    embeddings = load_file(base_file(WEIGHTS, base))["embeddings.word_embeddings.weight"]
    return base_file(VOCABULARY, base).read_text(encoding="utf-8"), embeddings.astype(np.float16)


def _fill(base: Path | None, folder: Path) -> None:
    from wsc_spark.language.english.encoder.network import bert_network

    say(f"setup: preparing {ENCODER}" + ("" if base else " from Hugging Face (91 MB)"))
    vocabulary, embeddings = base_parts(base)
    encoder = Encoder(vocabulary, bert_network(np.load(TAUGHT), embeddings, json.loads(RANGES.read_bytes())))
    (folder / VOCABULARY).write_text(vocabulary, encoding="utf-8")
    np.save(folder / "words.npy", word_vectors(encoder, embeddings))
    (folder / "network.onnx").write_bytes(encoder.network)
