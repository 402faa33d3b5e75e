"""A masked language model's two views of a use: the word's vector in its context, and the words that could stand in.

The word is always put in as its lemma, so that neither view can tell singular from plural by the word itself. The
substitutes come from the pattern "WORD (or even [MASK])" of Amrami and Goldberg (2019).
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from wsc_spark.errors import SetupError

try:
    import torch
    import transformers
except ImportError as error:
    raise SetupError(
        "tracing needs PyTorch and Transformers, which are in the extra wsc-spark[trace]. "
        "In a checkout, install it with: pip install '.[trace]'"
    ) from error

Use = Mapping[str, Any]
Input = tuple[list[int], slice]  # tokens, and those of them that are read
_SIDE = 20  # tokens of context
_SUBSTITUTES = 200
_DEPTH = 5 / 6  # the last layers turn back from meaning to the word's form
_BATCH_TOKENS = 700  # so many fit the processor's cache


class Encoder:
    def __init__(self, name: str) -> None:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self.model, loaded = transformers.AutoModelForMaskedLM.from_pretrained(name, output_loading_info=True)
        except (OSError, ValueError) as error:
            cause = str(error).strip().splitlines()[0]
            raise SetupError(f"cannot load the model {name} from Hugging Face or from a folder: {cause}") from error
        if loaded["missing_keys"]:  # they would be drawn at random
            raise SetupError(f"{name} is not a masked language model, as BERT is, so it can suggest no substitutes.")
        self.model.eval().float()
        _quantise(self.model)
        self._thread = threading.local()
        self._vocabulary = pa.array(
            [str(self.tokenizer.decode([id])).strip() for id in range(self.model.config.vocab_size)]
        )

    def inputs(self, uses: Sequence[Use]) -> tuple[list[Input], list[Input]]:
        """Each use's, for each of the two views."""
        before, after = (self._tokens([" ".join(use[side].split()) for use in uses]) for side in ("before", "after"))
        opening, closing = self._tokens(["(or even", ")"])
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        plain, masked = [], []
        for left, word, right in zip(before, self._tokens([use["word"] for use in uses]), after, strict=True):
            left, right = [start, *left[-_SIDE:], *word], [*right[:_SIDE], end]
            plain.append((left + right, slice(len(left) - len(word), len(left))))
            mask = len(left) + len(opening)
            masked.append(([*left, *opening, self.tokenizer.mask_token_id, *closing, *right], slice(mask, mask + 1)))
        return plain, masked

    def encode(self, uses: Sequence[Use]) -> dict[str, pa.Array]:
        """Columns of `encodings`. A use's encoding does not depend on the others."""
        plain, masked = self.inputs(uses)
        layers = next(own for own in self.model.base_model.modules() if isinstance(own, torch.nn.ModuleList))
        with layers[round(_DEPTH * len(layers)) - 1].register_forward_hook(_stop):
            vectors = torch.stack(_each(self._vectors, plain))
        with self.model.base_model.register_forward_hook(self._only_masks):
            scores, ids = map(torch.stack, zip(*_each(self._substitutes, masked), strict=True))
        return {
            "vector": _rows(pa.array(vectors.half().numpy().ravel()), len(uses)),
            "substitutes": _rows(self._vocabulary.take(ids.numpy().ravel()), len(uses)),
            "scores": _rows(pa.array(scores.half().numpy().ravel()), len(uses)),
        }

    def _vectors(self, tokens: torch.Tensor, read: Sequence[slice]) -> list[Any]:
        try:
            self.model.base_model(input_ids=tokens)
        except _DeepEnoughError as reached:
            return [states[own].mean(dim=0) for states, own in zip(reached.args[0], read, strict=True)]
        raise AssertionError

    def _substitutes(self, tokens: torch.Tensor, read: Sequence[slice]) -> list[Any]:
        self._thread.masks = [own.start for own in read]
        return list(zip(*self.model(input_ids=tokens).logits[:, 0].topk(_SUBSTITUTES), strict=True))

    def _only_masks(self, _: object, __: object, output: Any) -> None:
        """Scoring the whole vocabulary is too dear to do for every token."""
        output["last_hidden_state"] = output[0][range(len(self._thread.masks)), self._thread.masks][:, None]

    def _tokens(self, texts: list[str]) -> list[list[int]]:
        spaced = [f" {text}" for text in texts]  # some tokenizers spell a word with the space before it
        tokens: list[list[int]] = self.tokenizer(spaced, add_special_tokens=False, split_special_tokens=True).input_ids
        return tokens


class _DeepEnoughError(Exception):
    """Ends a pass at the layer that is wanted, whatever the model's architecture."""


class _Int8Linear(torch.nn.Module):
    """Eight-bit weights and inputs. Each token has its own scale, so that batching changes nothing."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self._bias = 0 if linear.bias is None else linear.bias.detach()
        weights, self._scale = _rounded(linear.weight.detach())
        # Without VNNI, PyTorch multiplies the same whole numbers faster as floats.
        self._weights = weights.T.to(torch.int8 if torch.cpu._is_vnni_supported() else torch.float32)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows, scale = _rounded(inputs.flatten(end_dim=-2))
        whole = self._weights.dtype == torch.int8
        products = torch._int_mm(rows.to(torch.int8), self._weights).float() if whole else rows @ self._weights
        return products.mul_(scale).mul_(self._scale.T).add_(self._bias).view(*inputs.shape[:-1], -1)


def _rounded(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scale = rows.abs().amax(dim=1, keepdim=True).clamp_min_(1e-9).div_(127)
    return (rows / scale).round_(), scale


def _quantise(module: torch.nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, torch.nn.Linear):
            setattr(module, name, _Int8Linear(child))
        else:
            _quantise(child)


def _stop(_: object, __: object, output: Any) -> None:
    raise _DeepEnoughError(output[0] if isinstance(output, tuple) else output)


def _each(view: Callable[[torch.Tensor, list[slice]], list[Any]], inputs: Sequence[Input]) -> list[Any]:
    """In batches of one length each, so that nothing is padded, and with a core to each batch."""
    by_length, batches = defaultdict(list), []
    for row, (tokens, _) in enumerate(inputs):
        by_length[len(tokens)].append(row)
    for length, rows in by_length.items():
        size = max(1, _BATCH_TOKENS // length)
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]

    def run(rows: list[int]) -> list[Any]:
        with torch.inference_mode():
            return view(torch.tensor([inputs[row][0] for row in rows]), [inputs[row][1] for row in rows])

    cores = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with ThreadPoolExecutor(cores) as threads:
            found = dict(zip(chain(*batches), chain(*threads.map(run, batches)), strict=True))
    finally:
        torch.set_num_threads(cores)
    return [found[row] for row in range(len(inputs))]


def _rows(values: pa.Array, count: int) -> pa.ListArray:
    return pa.ListArray.from_arrays(np.arange(count + 1) * (len(values) // count), values)
