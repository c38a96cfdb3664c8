"""Fills an adapter's weight-free graph with merged weights, in int8."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from safetensors.numpy import load_file

from gdprscan.models.manifest import GRAPH, HEAD, RANGES, RUNNABLE
from gdprscan.models.weights import MergedWeights, Weight

# Without VNNI, x86 adds pairs of byte products in 16 bits. Weights up to 64 cannot overflow that.
_LARGEST_WEIGHT = 64
_BLOCK = 256


def build_encoder(adapter: Path, base: Path, folder: Path) -> None:
    model = onnx.load(adapter / GRAPH)
    weights, head = MergedWeights(base, adapter), load_file(adapter / HEAD)
    ranges = load_file(adapter / RANGES)
    graph = _Int8Graph(model.graph)
    inputs = {value.name for value in model.graph.input[1:]}
    del model.graph.input[1:]
    # A linear layer is exported as MatMul(x, Transpose(weight)).
    layers: dict[str, str] = {}
    for node in model.graph.node:
        if node.op_type == "Transpose" and node.input[0].removeprefix("body.") in ranges:
            layers[node.output[0]] = node.input[0].removeprefix("body.")
        elif node.op_type == "MatMul" and (name := layers.get(node.input[1])):
            graph.multiply(node.input[0], ranges[name], weights[name], node.output[0])
        else:
            graph.nodes.append(node)
    for name in sorted(inputs.intersection(name for node in graph.nodes for name in node.input)):
        owner, _, key = name.partition(".")
        graph.constant(name, head[key] if owner == "head" else weights[key])
    del model.graph.node[:]
    model.graph.node.extend(graph.nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    _save_optimised(model, folder / RUNNABLE["encoder"])


class _Int8Graph:
    """An encoder's activations have a few huge channels and a few huge tokens. With one scale for
    the whole tensor they would crush the rest, so both are levelled before it is quantised.
    """

    def __init__(self, graph: onnx.GraphProto) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self._graph = graph
        self._levelled: dict[str, tuple[str, str]] = {}
        self._last_axis = self.constant("last_axis", np.array([-1], np.int64))
        self._tiny = self.constant("tiny", np.array(1e-6, np.float32))

    def constant(self, name: str, value: np.ndarray) -> str:
        self._graph.initializer.append(numpy_helper.from_array(value, name))
        return name

    def multiply(self, x: str, x_ranges: Weight, weight: Weight, y: str) -> None:
        """Compute `y = x @ weight.T` in integers."""
        if weight.shape[1] > weight.shape[0]:
            self._multiply_in_blocks(x, weight, y)
            return
        # The weights take on half of each channel's excess, as in SmoothQuant.
        ranges = x_ranges.astype(np.float32).clip(1e-6)
        channel_scales = np.sqrt((ranges / np.median(ranges)).clip(1))
        if x not in self._levelled:
            self._levelled[x] = self._level(x, channel_scales)
        levelled, token_scales = self._levelled[x]
        weight = weight * channel_scales
        scales = np.abs(weight).max(1).clip(1e-12) / _LARGEST_WEIGHT
        integers = np.rint(weight / scales[:, None]).astype(np.int8).T
        operands = [self.constant(f"{y}.weight", integers), self.constant(f"{y}.scales", scales)]
        product = self._node(
            "DynamicQuantizeMatMul", [levelled, *operands], f"{y}.product", "com.microsoft"
        )
        self._node("Mul", [product, token_scales], y)

    def _multiply_in_blocks(self, x: str, weight: Weight, y: str) -> None:
        """For the feed-forward layer's wide activations, whose spikes move from token to token."""
        rows, columns = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -columns % _BLOCK))).reshape(rows, -1, _BLOCK)
        scales = np.abs(blocks).max(2).clip(1e-12) / 127
        integers = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        operands = [self.constant(f"{y}.weight", integers), self.constant(f"{y}.scales", scales)]
        # Accuracy level 4 quantises the activations too, block by block.
        sizes = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        self._node("MatMulNBits", [x, *operands], y, "com.microsoft", **sizes)

    def _level(self, x: str, channel_scales: Weight) -> tuple[str, str]:
        smooth = self._node("Mul", [x, self.constant(f"{x}.by", 1 / channel_scales)], f"{x}.smooth")
        sizes = self._node("Abs", [smooth], f"{x}.sizes")
        largest = self._node("ReduceMax", [sizes, self._last_axis], f"{x}.largest")
        token_scales = self._node("Add", [largest, self._tiny], f"{x}.token_scales")
        return self._node("Div", [smooth, token_scales], f"{x}.levelled"), token_scales

    def _node(
        self, operator: str, inputs: list[str], output: str, domain: str = "", **attributes: Any
    ) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output


def _save_optimised(model: onnx.ModelProto, path: Path) -> None:
    """Fusing operators now spares every later start. These fusions suit any processor."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    options.add_session_config_entry(
        "session.optimized_model_external_initializers_file_name", f"{path.name}.data"
    )
    options.log_severity_level = 3
    onnxruntime.InferenceSession(
        model.SerializeToString(),
        options,
        ["CPUExecutionProvider"],
        # The fused operator is several times slower than the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
