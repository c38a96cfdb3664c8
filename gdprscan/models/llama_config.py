"""A Llama base model's `config.json`: its dimensions, and whether we can convert it."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError, model_validator

from gdprscan.errors import GdprscanError
from gdprscan.files import read_text
from gdprscan.models.weights import Weight


class Rope(BaseModel):
    rope_type: Literal["default", "linear", "llama3"] = "default"
    rope_theta: float = 10_000.0
    partial_rotary_factor: Literal[1] = 1
    factor: float = 1.0
    low_freq_factor: float = 1.0
    high_freq_factor: float = 4.0
    original_max_position_embeddings: int = 8192


class LlamaConfig(BaseModel):
    model_type: Literal["llama"]
    hidden_act: Literal["silu", "swish"] = "silu"
    vocab_size: int
    hidden_size: int
    intermediate_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int = 0
    head_dim: int = 0
    max_position_embeddings: int = 2048
    rms_norm_eps: float = 1e-6
    attention_bias: bool = False
    mlp_bias: bool = False
    tie_word_embeddings: bool = False
    rope: Rope

    @model_validator(mode="before")
    @classmethod
    def _gather_rope(cls, fields: Any) -> Any:
        """Each generation of transformers has kept the rotary settings under other keys."""
        if not isinstance(fields, dict):
            return fields
        fields = {key: value for key, value in fields.items() if value is not None}
        nested = fields.get("rope_parameters") or fields.get("rope_scaling") or {}
        return fields | {"rope": fields | {"rope_type": nested.get("type", "default")} | nested}

    def model_post_init(self, _: Any) -> None:
        self.num_key_value_heads = self.num_key_value_heads or self.num_attention_heads
        self.head_dim = self.head_dim or self.hidden_size // self.num_attention_heads

    def rope_divisors(self) -> Weight:
        """By how much rope scaling slows each rotary frequency."""
        rope = self.rope
        frequencies = rope.rope_theta ** -(np.arange(0, self.head_dim, 2) / self.head_dim)
        kept = np.full(len(frequencies), float(rope.rope_type == "default"))
        if rope.rope_type == "llama3":
            turns = frequencies * rope.original_max_position_embeddings / (2 * np.pi)
            kept = np.interp(turns, (rope.low_freq_factor, rope.high_freq_factor), (0, 1))
        return (1 / (kept + (1 - kept) / rope.factor)).astype(np.float32)


def read_llama_config(base: Path) -> LlamaConfig:
    path = base / "config.json"
    try:
        return LlamaConfig.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        key = first["loc"][-1] if first["loc"] else "the file"
        if first["type"] == "literal_error":
            problem = f"its {key} is {first['input']!r}, not {first['ctx']['expected']}"
        else:
            problem = f"{key}: {first['msg']}"
        raise GdprscanError(f"cannot convert the model of {path} to GGUF: {problem}") from error
