"""Exports an encoder's graph without its weights, so that `check` can build it without torch."""

import logging
import warnings
from pathlib import Path
from typing import Any

import onnxscript.optimizer
import torch
from onnxscript import ir

from gdprscan.training.network import load_body


class _Exported(torch.nn.Module):
    """One unpadded window in; each token's logits and the heads' mean attention out.

    The head is linear, so the mean of the tokens' logits is the logit of their mean.
    """

    def __init__(self, body: Any, labels: int) -> None:
        super().__init__()
        self.body = body
        self.head = torch.nn.Linear(body.config.hidden_size, labels)

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        output = self.body(input_ids=ids, output_attentions=True)
        late = output.attentions[len(output.attentions) // 2 :]
        return self.head(output.last_hidden_state)[0], torch.cat(late, 1).mean(1)[0]


def export_graph(base: Path, labels: int, window: int, path: Path) -> None:
    """Write a graph that takes each weight as an input, named `body.*` or `head.*`."""
    module = _Exported(load_body(base, attn_implementation="eager"), labels).eval()
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        model = torch.onnx.export(
            module,
            (torch.full((1, 9), 5),),
            input_names=["ids"],
            output_names=["logits", "attention"],
            dynamic_shapes=({1: torch.export.Dim("tokens", min=2, max=window)},),
            opset_version=20,
            # Optimising now would fold weights into constants.
            optimize=False,
            verbose=False,
        ).model
    for name, _ in module.named_parameters():
        if (weight := model.graph.initializers.pop(name, None)) is not None:
            weight.const_value = None
            model.graph.inputs.append(weight)
    onnxscript.optimizer.optimize(model)
    # The exporter records stack traces, which hold this machine's paths.
    ir.passes.common.ClearMetadataAndDocStringPass()(model)
    for value in (*model.graph.inputs, *model.graph.initializers.values()):
        value.metadata_props.clear()
    ir.save(model, path)
