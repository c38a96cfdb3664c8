"""Merges a Llama adapter into its base and writes the GGUF file, without torch."""

import shutil
from pathlib import Path

import gguf

from gdprscan.errors import GdprscanError
from gdprscan.models.llama_config import read_llama_config
from gdprscan.models.llama_gguf import write_gguf
from gdprscan.models.llama_runtime import quantise_to_q4_k_m
from gdprscan.models.manifest import HEAD, RUNNABLE, read_manifest
from gdprscan.models.nf4 import round_to_nf4
from gdprscan.models.weights import MergedWeights, Weight

QUANTISATIONS = ("Q8_0", "Q4_K_M", "BF16")


def build_llama(adapter: Path, base: Path, folder: Path, quantisation: str) -> None:
    if quantisation not in QUANTISATIONS:
        raise GdprscanError(
            f"the quantisation is one of {', '.join(QUANTISATIONS)}, not {quantisation}"
        )
    config = read_llama_config(base)
    weights = MergedWeights(base, adapter)
    nf4 = read_manifest(adapter).nf4

    def read(name: str) -> Weight:
        weight = weights.original(name)
        # The adapter has learnt to correct the rounded weights, so it fits no others.
        if nf4 and name.endswith("_proj.weight"):
            weight = round_to_nf4(weight)
        return weights.merge(name, weight)

    target = folder / RUNNABLE["llama"]
    writer = gguf.GGUFWriter(target, "llama")
    # llama.cpp is fed the ids of the tokenizer that training used, and needs none of its own.
    writer.add_tokenizer_model("none")
    # The gguf package cannot write Q4_K. Going through Q8_0 takes half the disk that 16 bits would.
    write_gguf(writer, config, read, "BF16" if quantisation == "BF16" else "Q8_0", output=False)
    if quantisation == "Q4_K_M":
        larger = target.rename(target.with_suffix(".Q8_0"))
        quantise_to_q4_k_m(larger, target)
        larger.unlink()
    shutil.copyfile(adapter / HEAD, folder / HEAD)
