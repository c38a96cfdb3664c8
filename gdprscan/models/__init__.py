"""Scores clauses: a cheap screen first, then an encoder or a model under llama.cpp."""

from pathlib import Path

from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.models.classifier import Classifier
from gdprscan.models.manifest import read_manifest
from gdprscan.models.model import Model
from gdprscan.models.store import ensure_built, find_model
from gdprscan.resources import ADAPTERS
from gdprscan.rules import RuleSet

SCREEN = ADAPTERS / "screen"


def open_model(name: str, rules: RuleSet, *, screen: bool = True) -> Model:
    """A shipped model by name, a model's folder, or an instruct model's GGUF file."""
    if name.lower().endswith(".gguf"):
        with needs_extra("llama", "a GGUF model"):
            from gdprscan.models.prompted import open_prompted

        return open_prompted(Path(name), rules, SCREEN if screen else None)
    source = find_model(name)
    manifest = read_manifest(source)
    return Model(
        f"{manifest.name} ({Path(manifest.base).name}) {manifest.digest}",
        manifest.thresholds,
        _load,
        (source,),
        SCREEN if screen and manifest.screen else None,
    )


def _load(source: Path) -> Classifier:
    folder = ensure_built(source)
    try:
        if read_manifest(folder).family == "encoder":
            from gdprscan.models.encoder import Encoder

            return Encoder(folder)
        with needs_extra("llama", "a Llama model"):
            from gdprscan.models.llama import LlamaClassifier

        return LlamaClassifier(folder)
    except GdprscanError:
        raise
    except Exception as error:  # The runtimes' errors share no narrower class.
        raise GdprscanError(
            f"cannot load the model in {folder}: {error}. "
            "Delete the folder, and build or copy it again."
        ) from error
