"""Write BERT's weights out as an 8-bit ONNX network, so that running it needs no PyTorch.

The network gives the mean of a span's vectors. Its last layer works on that span alone, which saves a seventh.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[np.float32]]
LAYERS, _HEADS = 6, 12
_EPSILON = 1e-12  # BERT's, in each normalisation
_LARGEST_WEIGHT = 63  # 7 bits: with 8, processors without VNNI overflow, and would give other vectors
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators


def bert_network(weights: Weights) -> bytes:
    """`weights` are named as Hugging Face names them, and `head` is a last linear layer."""
    network = _Network(weights)
    places = weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
    placed = network.apply("Unsqueeze", network.apply("Gather", network.constant(places), "places"), network.axis(0))
    hidden = network.add_and_normalise("embeddings.LayerNorm", "pieces", placed)
    for layer in range(LAYERS):
        asking = network.apply("Gather", hidden, "span", axis=1) if layer == LAYERS - 1 else hidden
        hidden = _layer(network, f"encoder.layer.{layer}", asking, hidden)
    mean = network.apply("ReduceMean", hidden, axes=[1], keepdims=0)
    head = network.constant(weights["head.weight"]), network.constant(weights["head.bias"])
    return network.finish(network.apply("Gemm", mean, *head, transB=1))


def _layer(network: "_Network", name: str, asking: str, hidden: str) -> str:
    query = network.linear(f"{name}.attention.self.query", asking)
    key = network.linear(f"{name}.attention.self.key", hidden)
    value = network.linear(f"{name}.attention.self.value", hidden)
    attended = network.apply("MultiHeadAttention", query, key, value, domain=_RUNTIME, num_heads=_HEADS)
    attended = network.linear(f"{name}.attention.output.dense", attended)
    attended = network.add_and_normalise(f"{name}.attention.output.LayerNorm", attended, asking)
    wide = network.apply("Gelu", network.linear(f"{name}.intermediate.dense", attended), domain=_RUNTIME)
    return network.add_and_normalise(f"{name}.output.LayerNorm", network.linear(f"{name}.output.dense", wide), attended)


class _Network:
    """Each method adds to the graph, and gives the name of what it added."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def axis(self, number: int) -> str:
        return self.constant(np.array([number]))

    def apply(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def linear(self, name: str, hidden: str) -> str:
        weight = self._weights[f"{name}.weight"].T  # (inputs, outputs)
        scales = np.abs(weight).max(axis=0) / np.float32(_LARGEST_WEIGHT)
        rounded = np.round(weight / scales).astype(np.int8)
        constants = rounded, scales, np.zeros(len(scales), np.int8), self._weights[f"{name}.bias"]
        return self.apply("DynamicQuantizeMatMul", hidden, *map(self.constant, constants), domain=_RUNTIME)

    def add_and_normalise(self, name: str, first: str, second: str) -> str:
        scale, shift = (self.constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.apply("LayerNormalization", self.apply("Add", first, second), scale, shift, epsilon=_EPSILON)

    def finish(self, output: str) -> bytes:
        dimensions = len(self._weights["embeddings.LayerNorm.bias"])
        inputs = [
            helper.make_tensor_value_info("pieces", TensorProto.FLOAT, [1, "length", dimensions]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["length"]),
            helper.make_tensor_value_info("span", TensorProto.INT64, ["span length"]),
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, "outputs"])]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        serialised: bytes = helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()
        return serialised
