"""Writes a trained network as a PEFT adapter, with its head and its model card."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Template
from safetensors.torch import load_file, save_file

from gdprscan.models.manifest import ADAPTER, HEAD, Manifest
from gdprscan.resources import TEMPLATES
from gdprscan.training.network import Network
from gdprscan.training.recipe import Recipe


def save_weights(network: Network, recipe: Recipe, folder: Path) -> str:
    """Write the LoRA weights in fp16 and the head, and return their hash."""
    save_file(network.head.state_dict(), folder / HEAD)
    digest = hashlib.sha256((folder / HEAD).read_bytes())
    if recipe.lora:
        network.body.save_pretrained(folder, save_embedding_layers=False)
        halved = {name: weight.half() for name, weight in load_file(folder / ADAPTER).items()}
        save_file(halved, folder / ADAPTER, metadata={"format": "pt"})
        digest.update((folder / ADAPTER).read_bytes())
        # PEFT names the base by the folder that it was loaded from.
        path = folder / "adapter_config.json"
        config = json.loads(path.read_text(encoding="utf-8"))
        config |= {"base_model_name_or_path": recipe.base, "revision": recipe.revision}
        config["target_modules"].sort()
        path.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    return digest.hexdigest()


def save_card(manifest: Manifest, recipe: Recipe, facts: Mapping[str, Any], folder: Path) -> None:
    recipe_text = yaml.safe_dump(recipe.model_dump(), sort_keys=False)
    (folder / "recipe.yaml").write_text(recipe_text, encoding="utf-8")
    source = (TEMPLATES / "model-card.md.j2").read_text(encoding="utf-8")
    card = Template(source, trim_blocks=True).render(manifest=manifest, recipe=recipe, **facts)
    (folder / "README.md").write_text(card + "\n", encoding="utf-8")
