import json
import tracemalloc

import bitsandbytes.functional
import gguf
import numpy as np
import pytest
import torch

from gdprscan import GdprscanError
from gdprscan.models.llama_build import build_llama
from gdprscan.models.llama_config import read_llama_config
from gdprscan.models.llama_gguf import _tensors, write_gguf
from gdprscan.models.nf4 import round_to_nf4

CONFIG = {
    "model_type": "llama",
    "vocab_size": 64,
    "hidden_size": 256,
    "intermediate_size": 256,
    "num_hidden_layers": 40,
    "num_attention_heads": 4,
    "rope_scaling": None,
}


def config_in(folder, **changes):
    (folder / "config.json").write_text(json.dumps(CONFIG | changes))
    return read_llama_config(folder)


@pytest.mark.parametrize("shape", [(192, 576), (6, 96), (5, 30)])
@pytest.mark.parametrize("stored_as", [torch.float32, torch.bfloat16])
def test_nf4_rounding_is_exactly_that_of_bitsandbytes(shape, stored_as):
    weight = torch.randn(shape, generator=torch.Generator().manual_seed(0)).to(stored_as).float()
    weight.view(-1)[:64] = 0
    packed = bitsandbytes.functional.quantize_4bit(weight, blocksize=64, quant_type="nf4")
    expected = bitsandbytes.functional.dequantize_4bit(*packed).numpy()
    before = weight.numpy().copy()
    np.testing.assert_array_equal(round_to_nf4(weight.numpy()), expected)
    np.testing.assert_array_equal(weight.numpy(), before)


def test_an_old_config_gets_the_defaults_of_transformers(tmp_path):
    config = config_in(tmp_path)
    assert (config.num_key_value_heads, config.head_dim, config.rope.rope_theta) == (4, 64, 10_000)


def test_rope_settings_are_read_under_their_older_keys(tmp_path):
    config = config_in(tmp_path, rope_theta=5e5, rope_scaling={"type": "linear", "factor": 2})
    assert config.rope.rope_theta == 5e5
    assert set(config.rope_divisors()) == {2}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rope_scaling": {"type": "dynamic", "factor": 2}}, "its rope_type is 'dynamic', not"),
        ({"rope_parameters": {"rope_type": "yarn"}}, "its rope_type is 'yarn', not"),
        ({"partial_rotary_factor": 0.5}, "its partial_rotary_factor is 0.5, not 1"),
        ({"hidden_act": "gelu"}, "its hidden_act is 'gelu', not"),
        ({"model_type": "gemma"}, "its model_type is 'gemma', not 'llama'"),
        ({"hidden_size": None}, "hidden_size: Field required"),
    ],
)
def test_what_cannot_be_converted_is_refused(tmp_path, changes, message):
    with pytest.raises(GdprscanError, match=message):
        config_in(tmp_path, **changes)


def test_an_unknown_quantisation_is_refused(tmp_path):
    with pytest.raises(GdprscanError, match="one of Q8_0, Q4_K_M, BF16, not Q2_K"):
        build_llama(tmp_path, tmp_path, tmp_path, "Q2_K")


@pytest.mark.parametrize("tied", [True, False])
def test_the_writer_streams_and_gives_only_an_untied_model_an_output_layer(tmp_path, tied):
    config = config_in(tmp_path, tie_word_embeddings=tied)
    shapes = {tensor.source: tensor.shape for tensor in _tensors(config, output=True)}
    path = tmp_path / "model.gguf"
    tracemalloc.start()
    try:
        writer = gguf.GGUFWriter(path, "llama")
        write_gguf(writer, config, lambda name: np.ones(shapes[name], "f4"), "Q8_0", output=True)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 5
    assert ("output.weight" in {tensor.name for tensor in gguf.GGUFReader(path).tensors}) != tied
