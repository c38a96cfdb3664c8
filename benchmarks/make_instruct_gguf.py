"""Converts a SmolLM2 instruct model to the Q8_0 GGUF on which prompting is measured.

    python benchmarks/make_instruct_gguf.py HuggingFaceTB/SmolLM2-1.7B-Instruct smollm2.gguf

It needs the `llama` extra. Other families split text differently; llama.cpp's converter has those.
"""

import argparse
import json
from pathlib import Path

import gguf

from gdprscan.errors import GdprscanError
from gdprscan.files import replacing
from gdprscan.models.base import fetch_base
from gdprscan.models.llama_config import read_llama_config
from gdprscan.models.llama_gguf import write_gguf
from gdprscan.models.weights import MergedWeights


def convert(base: Path, target: Path) -> None:
    config = read_llama_config(base)
    with replacing(target) as scratch:
        writer = gguf.GGUFWriter(scratch, "llama")
        _add_tokenizer(writer, base)
        # The base's folder holds no adapter, so nothing is merged.
        write_gguf(writer, config, MergedWeights(base, base).original, "Q8_0", output=True)


def _add_tokenizer(writer: gguf.GGUFWriter, base: Path) -> None:
    tokenizer = json.loads((base / "tokenizer.json").read_bytes())
    steps = (tokenizer["pre_tokenizer"] or {}).get("pretokenizers", [])
    if [step["type"] for step in steps] != ["Digits", "ByteLevel"]:
        raise GdprscanError(f"the tokenizer in {base} does not split text as SmolLM2's does")
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | added
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(base, load_merges=True).add_to_gguf(writer, quiet=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("target", type=Path, help="the GGUF file to write")
    parser.add_argument("--revision", help="the hub model's commit")
    arguments = parser.parse_args()
    try:
        convert(fetch_base(arguments.model, arguments.revision), arguments.target)
    except GdprscanError as error:
        parser.exit(2, f"{error}\n")
