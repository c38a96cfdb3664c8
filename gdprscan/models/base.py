"""Finds a base model's files, on the Hugging Face hub or in a folder."""

from pathlib import Path

from gdprscan.console import say
from gdprscan.errors import GdprscanError

_SMALL_FILES = ["config.json", "tokenizer*", "vocab.*", "merges.txt", "*_tokens*.json"]
_SAFETENSORS = ["model*.safetensors", "model.safetensors.index.json"]
_PICKLES = ["pytorch_model*.bin", "pytorch_model.bin.index.json"]


def fetch_base(base: str, revision: str | None) -> Path:
    """The folder that holds `base`. For a hub model, its name is the commit."""
    if Path(base).is_dir():
        return Path(base)
    if Path(base).is_absolute() or base.startswith("."):
        raise GdprscanError(f"the base model's folder {base} does not exist")
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    if revision and all(
        isinstance(cached := try_to_load_from_cache(base, name, revision=revision), str)
        for name in ("config.json", "model.safetensors")
    ):
        return Path(str(cached)).parent
    try:
        for weights in (_SAFETENSORS, _PICKLES):
            patterns = _SMALL_FILES + weights
            files = snapshot_download(
                base, revision=revision, allow_patterns=patterns, dry_run=True
            )
            if any(file.filename.endswith((".safetensors", ".bin")) for file in files):
                break
        if size := sum(file.file_size or 0 for file in files if file.will_download):
            say(f"Downloading {base} ({size / 1e6:,.0f} MB) from the Hugging Face hub, once.")
        return Path(snapshot_download(base, revision=revision, allow_patterns=patterns))
    except Exception as error:  # The hub client lets its HTTP library's errors through.
        raise GdprscanError(
            f"cannot download the base model {base}: {str(error).strip().splitlines()[0]}\n"
            "If it is gated, get access and run `hf auth login`. Without a network, run "
            "`gdprscan model pull --to DIR` on another machine, copy DIR here and pass --model DIR."
        ) from error
