"""A base model's weights with an adapter merged in, one tensor at a time and without torch."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16, in which Llama models are stored.
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.models.manifest import ADAPTER

Weight = NDArray[np.float32]
# Older checkpoints' names for a layer norm's parameters.
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


class MergedWeights:
    """Looks tensors up by their names in the bare model, such as `layers.0.mlp.up_proj.weight`."""

    def __init__(self, base: Path, adapter: Path) -> None:
        self._base = base
        self._loaders: dict[str, Callable[[], Weight]] = {}
        for key, loader in _open_checkpoint(base).items():
            name = re.sub(r"(gamma|beta)$", lambda old: _OLD_NAMES[old[0]], key)
            # A checkpoint saved with a head nests the bare model under `bert.`, `model.` or such.
            self._loaders[name] = loader
            self._loaders.setdefault(name.partition(".")[2], loader)
        self._lora: dict[str, Weight] = {}
        if (adapter / "adapter_config.json").is_file():
            config = json.loads((adapter / "adapter_config.json").read_bytes())
            self._scale = config["lora_alpha"] / config["r"]
            self._lora = load_file(adapter / ADAPTER)

    def __contains__(self, name: str) -> bool:
        return name in self._loaders

    def __getitem__(self, name: str) -> Weight:
        return self.merge(name, self.original(name))

    def original(self, name: str) -> Weight:
        if name not in self:
            raise GdprscanError(f"the base model in {self._base} has no tensor {name}")
        return self._loaders[name]().astype(np.float32, copy=False)

    def merge(self, name: str, weight: Weight) -> Weight:
        """Add the adapter's change to `weight`, if it has one."""
        stem = f"base_model.model.{name.removesuffix('.weight')}"
        if f"{stem}.lora_A.weight" not in self._lora:
            return weight
        down, up = (self._lora[f"{stem}.lora_{part}.weight"].astype(np.float32) for part in "AB")
        return weight + (self._scale * up) @ down


def _open_checkpoint(base: Path) -> dict[str, Callable[[], Weight]]:
    loaders: dict[str, Callable[[], Weight]] = {}
    for path in sorted(base.glob("model*.safetensors")):
        with safe_open(path, "numpy") as file:
            loaders |= {key: partial(_read_tensor, path, key) for key in file.keys()}  # noqa: SIM118
    if loaders:
        return loaders
    with needs_extra("train", f"building a model on {base}, which has no safetensors file,"):
        import torch
    for path in sorted(base.glob("pytorch_model*.bin")):
        tensors = torch.load(path, map_location="cpu", weights_only=True)
        loaders |= {key: tensor.float().numpy for key, tensor in tensors.items()}
    return loaders


def _read_tensor(path: Path, key: str) -> Weight:
    # Closing the file after each tensor keeps the mapped pages from piling up.
    with safe_open(path, "numpy") as file:
        return file.get_tensor(key)
