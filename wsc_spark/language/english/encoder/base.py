"""The base model, from Hugging Face or from a folder."""

import hashlib
from pathlib import Path

from wsc_spark.common.secrets import redact_secrets
from wsc_spark.errors import SetupError

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
WEIGHTS, VOCABULARY = "model.safetensors", "tokenizer.json"
_SHA256 = {
    WEIGHTS: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    VOCABULARY: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
}


def base_file(name: str, folder: Path | None = None) -> Path:
    """What we taught fits these weights and no others, so each file is checked."""
    path = folder / name if folder else _download(name)
    if not path.is_file():
        raise SetupError(f"{path}: there is no such file. The folder should be a copy of {ENCODER}.")
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != _SHA256[name]:
            raise SetupError(f"{path} is not the file of {ENCODER} at revision {REVISION[:8]}.")
    return path


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(ENCODER, name, revision=REVISION))
    except Exception as error:  # the hub's client has no one class for a network's faults
        raise SetupError(
            f"cannot fetch {ENCODER} from Hugging Face: {redact_secrets(str(error).partition(chr(10))[0])}\n"
            f"With a copy of its {WEIGHTS} and {VOCABULARY}, run: wsc setup --model FOLDER"
        ) from error
