"""`gdprscan.json`, which describes an adapter and the runnable model built from it."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from gdprscan.errors import GdprscanError
from gdprscan.files import read_text

MANIFEST = "gdprscan.json"
ADAPTER = "adapter_model.safetensors"
HEAD = "head.safetensors"
TOKENIZER = "tokenizer.json"
GRAPH = "graph.onnx"
# How large each input channel of each linear layer gets, which quantising needs to know.
RANGES = "ranges.safetensors"
# The file that makes a folder runnable, for each family.
RUNNABLE = {"encoder": "model.onnx", "llama": "model.gguf"}

Family = Literal["encoder", "llama"]


class Manifest(BaseModel, frozen=True):
    format: Literal[1] = 1
    name: str
    family: Family
    # A hub name with its commit, or a folder.
    base: str
    revision: str | None
    # Whether the adapter was trained on the base's weights rounded to 4-bit NF4.
    nf4: bool = False
    # In the order of the head's outputs.
    thresholds: dict[str, float]
    window: int
    screen: bool
    trainable_parameters: int
    parameters: int
    # Of the adapter's and the head's weights.
    weights_sha256: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        return Manifest.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format",):
            raise GdprscanError(f"{path} comes from a newer gdprscan; upgrade to use it") from error
        field = ".".join(map(str, first["loc"]))
        raise GdprscanError(f"{path} is damaged: {field} {first['msg']}") from error
