"""Write the encoder's weights out as an 8-bit ONNX network, so that running it needs no PyTorch.

It is a BERT whose first layers read the whole window. The later ones work on the use alone, which costs far less.
Shapes are (batch, pieces, width), with one piece in the later layers.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]
Ranges = Mapping[str, Sequence[float]]  # the least and the greatest input of each matrix
CONTEXT_LAYERS, LAYERS, HEADS = 2, 4, 12
_EPSILON = 1e-12  # BERT's, in each normalisation
_LARGEST_WEIGHT = 63  # 7 bits: with 8, processors without VNNI overflow, and would give other vectors
_STEPS = 255  # between the least and the greatest input of a matrix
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


def bert_network(weights: Weights, embeddings: NDArray[np.float16], ranges: Ranges | None) -> bytes:
    """From windows' pieces, and the place of each one's use, to the outputs for those places.

    Without `ranges` it runs in full precision, and gives each matrix's input, from which they are measured.
    """
    network = _Network(weights, ranges)
    embedded = network.apply("Gather", network.constant(embeddings), "pieces")
    embedded = network.apply("Cast", embedded, to=TensorProto.FLOAT)
    placed = network.apply("Gather", network.constant(weights["places"]), "places")
    context = network.add_and_normalise("embeddings.LayerNorm", embedded, placed)
    for layer in (f"layers.{number}" for number in range(CONTEXT_LAYERS)):
        context = _after_attention(network, layer, context, _attend_within(network, layer, context))
    use = network.apply("GatherND", context, "use", batch_dims=1)
    for layer in (f"layers.{number}" for number in range(CONTEXT_LAYERS, LAYERS)):
        use = _after_attention(network, layer, use, _attend_from_use(network, layer, use, context))
    # A product's last bits depend on its number of rows. In double precision, they are far below what is kept.
    use = network.apply("Cast", network.apply("Flatten", use), to=TensorProto.DOUBLE)
    head = (network.constant(weights[f"head.{part}"].astype(float)) for part in ("weight", "bias"))
    return network.finish(network.apply("Gemm", use, *head, transB=1))


def _attend_within(network: "_Network", layer: str, context: str) -> str:
    parts = (network.linear(f"{layer}.attention.self.{part}", context) for part in ("query", "key", "value"))
    return network.apply("MultiHeadAttention", *parts, domain=_RUNTIME, num_heads=HEADS)


def _attend_from_use(network: "_Network", layer: str, use: str, context: str) -> str:
    """With one query, no piece needs a key or a value: q·(Kx) is (Kᵀq)·x, and a mean of Vx is V of the mean x.

    The keys' bias would add the same to each piece's score, so it is left out.
    """
    name = f"{layer}.attention.self"
    keys, values = (np.stack(np.split(network.matrix(f"{name}.{part}"), HEADS)) for part in ("key", "value"))
    keys = keys / np.float32(keys.shape[1] ** 0.5)  # (heads, a head's width, width)

    def by_head(rows: str, matrices: NDArray[Any]) -> str:
        return network.apply("MatMul", network.reshape(rows, 0, HEADS, 1, -1), network.constant(matrices))

    queries = network.reshape(by_head(network.linear(f"{name}.query", use), keys), 0, HEADS, -1)
    scores = network.apply("FusedMatMul", queries, context, domain=_RUNTIME, transB=1)  # (batch, heads, pieces)
    means = network.apply("MatMul", network.apply("Softmax", scores), context)
    attended = network.reshape(by_head(means, values.swapaxes(1, 2)), 0, 1, -1)
    return network.apply("Add", attended, network.bias(f"{name}.value"))


def _after_attention(network: "_Network", name: str, asking: str, attended: str) -> str:
    attended = network.linear(f"{name}.attention.output.dense", attended)
    attended = network.add_and_normalise(f"{name}.attention.output.LayerNorm", attended, asking)
    wide = network.apply("Gelu", network.linear(f"{name}.intermediate.dense", attended), domain=_RUNTIME)
    return network.add_and_normalise(f"{name}.output.LayerNorm", network.linear(f"{name}.output.dense", wide), attended)


class _Network:
    """Most methods add to the graph, and give the name of what they added."""

    def __init__(self, weights: Weights, ranges: Ranges | None) -> None:
        self._weights, self._ranges = weights, ranges
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._measured: list[str] = []

    def matrix(self, name: str) -> NDArray[np.float32]:
        """(outputs, inputs)."""
        matrix: NDArray[np.float32] = self._weights[f"{name}.weight"] * self._weights[f"{name}.scales"][:, None]
        return matrix

    def bias(self, name: str) -> str:
        return self.constant(self._weights[f"{name}.bias"])

    def reshape(self, values: str, *shape: int) -> str:
        return self.apply("Reshape", values, self.constant(np.array(shape, np.int64)))

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def apply(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def linear(self, name: str, hidden: str) -> str:
        if self._ranges is None:
            self._nodes.append(helper.make_node("Identity", [hidden], [name]))
            self._measured.append(name)
            return self.apply("Add", self.apply("MatMul", hidden, self.constant(self.matrix(name).T)), self.bias(name))
        least, greatest = self._ranges[name]
        step = (greatest - least) / _STEPS
        scale, zero = self.constant(np.array(step, np.float32)), self.constant(np.array(round(-least / step), np.uint8))
        rounded = self.apply("QuantizeLinear", hidden, scale, zero)
        matrix, scales = (
            self.constant(self._weights[f"{name}.weight"].T),
            self.constant(self._weights[f"{name}.scales"]),
        )
        inputs = rounded, matrix, scale, scales, zero, "", self.bias(name)
        return self.apply("MatMulIntegerToFloat", *inputs, domain=_RUNTIME)

    def add_and_normalise(self, name: str, first: str, second: str) -> str:
        scale, shift = (self.constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.apply("LayerNormalization", self.apply("Add", first, second), scale, shift, epsilon=_EPSILON)

    def finish(self, output: str) -> bytes:
        shapes: dict[str, list[Any]] = {"pieces": ["batch", "length"], "places": ["length"], "use": ["batch", 1, 1]}
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name, shape in shapes.items()]
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in self._measured]
        outputs = outputs or [helper.make_tensor_value_info(output, TensorProto.DOUBLE, None)]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        serialised: bytes = helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()
        return serialised
