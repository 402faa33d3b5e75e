"""Write the encoder's weights out as an 8-bit ONNX network, so that running it needs no PyTorch.

It is a BERT whose first layers read the whole window. The later ones work on the use alone, which costs far less.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]
CONTEXT_LAYERS, LAYERS, HEADS = 2, 4, 12
_EPSILON = 1e-12  # BERT's, in each normalisation
_LARGEST_WEIGHT = 63  # 7 bits: with 8, processors without VNNI overflow, and would give other vectors
_PLACES = 32  # more than a window has
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators


def round_weights(weights: Weights) -> dict[str, NDArray[Any]]:
    """As they are shipped: each matrix of a layer is whole numbers, with a scale for each of its rows."""
    rounded = dict(weights)
    places = rounded.pop("embeddings.position_embeddings.weight")[:_PLACES]
    rounded["places"] = places + rounded.pop("embeddings.token_type_embeddings.weight")[0]
    for name, matrix in weights.items():
        if name.startswith("layers.") and matrix.ndim == 2:
            scales = np.abs(matrix).max(axis=1) / np.float32(_LARGEST_WEIGHT)
            rounded[name] = np.round(matrix / scales[:, None]).astype(np.int8)
            rounded[name.replace(".weight", ".scales")] = scales
    return rounded


def bert_network(weights: Weights) -> bytes:
    """From the pieces' embeddings, and the place of the use's first piece, to the outputs for that piece."""
    network = _Network(weights)
    placed = network.apply("Gather", network.constant(weights["places"][None]), "places", axis=1)
    context = network.add_and_normalise("embeddings.LayerNorm", "pieces", placed)
    for layer in range(CONTEXT_LAYERS):
        context = _layer(network, f"layers.{layer}", context, context)
    use = network.apply("Gather", context, "use", axis=1)
    for layer in range(CONTEXT_LAYERS, LAYERS):
        use = _layer(network, f"layers.{layer}", use, context)
    head = network.constant(weights["head.weight"]), network.constant(weights["head.bias"])
    return network.finish(network.apply("Gemm", network.apply("Flatten", use), *head, transB=1))


def _layer(network: "_Network", name: str, asking: str, hidden: str) -> str:
    query = network.linear(f"{name}.attention.self.query", asking)
    key = network.linear(f"{name}.attention.self.key", hidden)
    value = network.linear(f"{name}.attention.self.value", hidden)
    attended = network.apply("MultiHeadAttention", query, key, value, domain=_RUNTIME, num_heads=HEADS)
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

    def apply(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def linear(self, name: str, hidden: str) -> str:
        rounded, scales, bias = (self._weights[f"{name}.{part}"] for part in ("weight", "scales", "bias"))
        constants = rounded.T, scales, np.zeros(len(scales), np.int8), bias
        return self.apply("DynamicQuantizeMatMul", hidden, *map(self.constant, constants), domain=_RUNTIME)

    def add_and_normalise(self, name: str, first: str, second: str) -> str:
        scale, shift = (self.constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.apply("LayerNormalization", self.apply("Add", first, second), scale, shift, epsilon=_EPSILON)

    def finish(self, output: str) -> bytes:
        dimensions = len(self._weights["embeddings.LayerNorm.bias"])
        inputs = [
            helper.make_tensor_value_info("pieces", TensorProto.FLOAT, [1, "length", dimensions]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["length"]),
            helper.make_tensor_value_info("use", TensorProto.INT64, [1]),
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, "outputs"])]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        serialised: bytes = helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()
        return serialised
