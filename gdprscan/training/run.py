"""From a recipe's name to a model that `check` can run."""

import shlex
from importlib.util import find_spec
from pathlib import Path

from gdprscan.console import say
from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.labelled.corpus import background, training_data
from gdprscan.models.manifest import MANIFEST, read_manifest
from gdprscan.models.store import build
from gdprscan.training.recipe import ScreenRecipe, find_recipe, read_recipe


def train_recipe(name: str, out: Path | None, documents: Path | None) -> Path:
    """Write `out/adapter` and `out/merged`, and return the one to pass to `--model`."""
    path = find_recipe(name)
    recipe = read_recipe(path)
    out = out or Path("runs", path.stem)
    command = f"gdprscan train {shlex.quote(name)}"
    if isinstance(recipe, ScreenRecipe):
        with needs_extra("train", "training"):
            from gdprscan.training.screen import train_screen

        return train_screen(recipe, *training_data(recipe.data, (), documents), out, command)
    for folder in (out / "adapter", out / "merged"):
        if folder.exists() and not (out / "checkpoint.pt").is_file():
            found = "a model" if (folder / MANIFEST).is_file() else "files"
            raise GdprscanError(f"{folder} holds {found} already; move it or choose another --out")
    with needs_extra("train", "training"):
        from gdprscan.training.memory import check_memory
        from gdprscan.training.trainer import train_adapter

    check_memory(recipe)
    examples, unlabelled = training_data(recipe.data, recipe.labels, documents)
    examples += background(unlabelled, recipe.background)
    del unlabelled
    adapter = train_adapter(recipe, examples, out, command)
    if read_manifest(adapter).family == "llama" and not find_spec("llama_cpp"):
        say("With the `llama` extra installed, `check --model` builds a GGUF from this adapter.")
        return adapter
    build(adapter, out / "merged")
    return out / "merged"
