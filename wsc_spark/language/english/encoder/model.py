"""Put the base model and the adapter together, once, in the cache."""

import hashlib
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsc_spark.common.cache import cached_folder
from wsc_spark.common.progress import say
from wsc_spark.language.encoder import Encoder
from wsc_spark.language.english.encoder.base import ENCODER, REVISION, VOCABULARY, WEIGHTS, base_file
from wsc_spark.language.english.encoder.company import word_vectors

ADAPTER = Path(__file__).with_name("adapter.npz")  # teach.py makes it
_LAYOUT = 1  # raise it when the same weights would give other vectors


@cache
def encoder_revision() -> str:
    """Encodings are kept under it."""
    return f"{REVISION[:8]}-{hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:8]}-{_LAYOUT}"


def encoder_folder(base: Path | None = None) -> Path:
    return cached_folder(f"encoder-{encoder_revision()}", partial(_fill, base))


def load_encoder() -> Encoder:
    folder = encoder_folder()
    return Encoder(
        (folder / VOCABULARY).read_text(encoding="utf-8"),
        np.load(folder / "embeddings.npy"),
        (folder / "uses.onnx").read_bytes(),
        (folder / "glosses.onnx").read_bytes(),
    )


def load_word_vectors() -> NDArray[np.float32]:
    vectors: NDArray[np.float32] = np.load(encoder_folder() / "words.npy").astype(np.float32)
    return vectors


def build_encoder(adapter: Mapping[str, NDArray[Any]], base: Path | None = None) -> Encoder:
    """Uses are read with the adapter's changes. Glosses are read by the base model, less the mean of all glosses."""
    from safetensors.numpy import load_file

    from wsc_spark.language.english.encoder.network import bert_network

    weights = load_file(base_file(WEIGHTS, base))
    learned = {name: values.astype(np.float32) for name, values in adapter.items()}
    taught = weights | learned
    for name in (name.removesuffix(".up") for name in learned if name.endswith(".up")):
        taught[f"{name}.weight"] = weights[f"{name}.weight"] + learned[f"{name}.up"] @ learned[f"{name}.down"]
    mean = learned["mean_gloss"]
    centred = weights | {"head.weight": np.eye(len(mean), dtype=np.float32), "head.bias": -mean}
    return Encoder(
        base_file(VOCABULARY, base).read_text(encoding="utf-8"),
        weights["embeddings.word_embeddings.weight"].astype(np.float16),
        bert_network(taught),
        bert_network(centred),
    )


def _fill(base: Path | None, folder: Path) -> None:
    say(f"setup: preparing {ENCODER}" + ("" if base else " from Hugging Face (91 MB)"))
    encoder = build_encoder(np.load(ADAPTER), base)
    (folder / VOCABULARY).write_text(encoder.vocabulary, encoding="utf-8")
    np.save(folder / "embeddings.npy", encoder.embeddings)
    np.save(folder / "words.npy", word_vectors(encoder))
    (folder / "uses.onnx").write_bytes(encoder.use_network)
    (folder / "glosses.onnx").write_bytes(encoder.gloss_network)
