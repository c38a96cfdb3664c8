"""Writes a Llama model as a GGUF file, with one tensor in memory at a time."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from math import prod
from typing import Literal

import gguf
import numpy as np
from gguf import GGMLQuantizationType

from gdprscan.errors import GdprscanError
from gdprscan.models.llama_config import LlamaConfig
from gdprscan.models.weights import Weight

_ROPE = "rope_freqs.weight"


@dataclass(frozen=True)
class _Tensor:
    # Its names in llama.cpp and in transformers.
    name: str
    source: str
    shape: tuple[int, ...]

    def stored_as(self, precision: str) -> GGMLQuantizationType:
        in_blocks = len(self.shape) == 2 and self.shape[1] % 32 == 0
        return GGMLQuantizationType[precision if in_blocks else "F32"]


def write_gguf(
    writer: gguf.GGUFWriter,
    config: LlamaConfig,
    read: Callable[[str], Weight],
    precision: Literal["Q8_0", "BF16"],
    *,
    output: bool,
) -> None:
    """Finish `writer`'s file. `output` says whether it gets a layer that predicts tokens."""
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{precision}"])
    _describe(writer, config)
    tensors = list(_tensors(config, output))
    for tensor in tensors:
        stored = tensor.stored_as(precision)
        block, block_bytes = gguf.GGML_QUANT_SIZES[stored]
        size = prod(tensor.shape) // block * block_bytes
        writer.add_tensor_info(tensor.name, tensor.shape, np.dtype(np.float32), size, stored)
    with closing(writer):
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for tensor in tensors:
            weight = config.rope_divisors() if tensor.name == _ROPE else read(tensor.source)
            if weight.shape != tensor.shape:
                raise GdprscanError(
                    f"the base model's {tensor.source} has the shape {weight.shape}, "
                    f"but its config.json implies {tensor.shape}"
                )
            if ".attn_q." in tensor.name or ".attn_k." in tensor.name:
                # transformers rotates a head's two halves together; llama.cpp, its neighbours.
                halves = weight.reshape(-1, 2, config.head_dim // 2, *weight.shape[1:])
                weight = halves.swapaxes(1, 2).reshape(weight.shape)
            writer.write_tensor_data(gguf.quantize(weight, tensor.stored_as(precision)))


def _describe(writer: gguf.GGUFWriter, config: LlamaConfig) -> None:
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_key_length(config.head_dim)
    writer.add_value_length(config.head_dim)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_dimension_count(config.head_dim)
    writer.add_rope_freq_base(config.rope.rope_theta)


def _tensors(config: LlamaConfig, output: bool) -> Iterator[_Tensor]:
    width, inner = config.hidden_size, config.intermediate_size
    queries = config.num_attention_heads * config.head_dim
    keys = config.num_key_value_heads * config.head_dim
    parts = [
        ("attn_norm", "input_layernorm", (width,), False),
        ("attn_q", "self_attn.q_proj", (queries, width), config.attention_bias),
        ("attn_k", "self_attn.k_proj", (keys, width), config.attention_bias),
        ("attn_v", "self_attn.v_proj", (keys, width), config.attention_bias),
        ("attn_output", "self_attn.o_proj", (width, queries), config.attention_bias),
        ("ffn_norm", "post_attention_layernorm", (width,), False),
        ("ffn_gate", "mlp.gate_proj", (inner, width), config.mlp_bias),
        ("ffn_up", "mlp.up_proj", (inner, width), config.mlp_bias),
        ("ffn_down", "mlp.down_proj", (width, inner), config.mlp_bias),
    ]
    if config.rope.rope_type != "default":
        yield _Tensor(_ROPE, "", (config.head_dim // 2,))
    yield _Tensor("token_embd.weight", "embed_tokens.weight", (config.vocab_size, width))
    for layer in range(config.num_hidden_layers):
        for name, source, shape, has_bias in parts:
            name, source = f"blk.{layer}.{name}", f"layers.{layer}.{source}"
            yield _Tensor(f"{name}.weight", f"{source}.weight", shape)
            if has_bias:
                yield _Tensor(f"{name}.bias", f"{source}.bias", shape[:1])
    yield _Tensor("output_norm.weight", "norm.weight", (width,))
    # Without this tensor, llama.cpp uses the embeddings in its place.
    if output and not config.tie_word_embeddings:
        yield _Tensor("output.weight", "lm_head.weight", (config.vocab_size, width))
