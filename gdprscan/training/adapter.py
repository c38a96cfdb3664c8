"""Writes a trained network as a PEFT adapter, with its head and its model card."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import torch
import yaml
from jinja2 import Template
from pydantic import BaseModel
from safetensors.torch import load, save

from gdprscan.models.manifest import ADAPTER, HEAD, RANGES
from gdprscan.models.windows import Window
from gdprscan.resources import TEMPLATES
from gdprscan.training.network import Network, mixed_precision
from gdprscan.training.recipe import Recipe


def save_weights(network: Network, recipe: Recipe, folder: Path) -> str:
    """Write the LoRA weights in fp16 and the head, and return their hash."""
    (folder / HEAD).write_bytes(save(network.head.state_dict()))
    digest = hashlib.sha256((folder / HEAD).read_bytes())
    if recipe.lora:
        network.body.save_pretrained(folder, save_embedding_layers=False)
        weights = load((folder / ADAPTER).read_bytes())
        # safetensors makes files that only their owner can read.
        (folder / ADAPTER).unlink()
        halved = {name: weight.half() for name, weight in weights.items()}
        (folder / ADAPTER).write_bytes(save(halved, metadata={"format": "pt"}))
        digest.update((folder / ADAPTER).read_bytes())
        # PEFT names the base by the folder that it was loaded from.
        path = folder / "adapter_config.json"
        config = json.loads(path.read_text(encoding="utf-8"))
        config |= {"base_model_name_or_path": recipe.base, "revision": recipe.revision}
        config["target_modules"].sort()
        path.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    return digest.hexdigest()


@torch.no_grad()
def save_ranges(network: Network, windows: Sequence[Window], folder: Path) -> None:
    """Record the largest value that `windows` bring to each channel of each linear layer."""
    ranges: dict[str, torch.Tensor] = {}

    def record(name: str, module: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        largest = inputs[0].float().abs().amax((0, 1)).cpu()
        ranges[name] = torch.maximum(ranges.get(name, largest), largest)

    with ExitStack() as hooks, mixed_precision(network):
        for path, module in network.body.named_modules():
            if isinstance(module, torch.nn.Linear) and "lora_" not in path:
                name = path.removeprefix("base_model.model.").removesuffix(".base_layer")
                hooks.enter_context(
                    module.register_forward_pre_hook(partial(record, f"{name}.weight"))
                )
        for window in windows:
            network.eval().pool([window.ids])
    (folder / RANGES).write_bytes(
        save({name: value.clip(max=6e4).half() for name, value in ranges.items()})
    )


def save_card(template: str, recipe: BaseModel, folder: Path, **facts: Any) -> None:
    recipe_text = yaml.safe_dump(recipe.model_dump(), sort_keys=False)
    (folder / "recipe.yaml").write_text(recipe_text, encoding="utf-8")
    source = (TEMPLATES / template).read_text(encoding="utf-8")
    card = Template(source, trim_blocks=True).render(recipe=recipe, **facts)
    (folder / "README.md").write_text(card.rstrip() + "\n", encoding="utf-8")
