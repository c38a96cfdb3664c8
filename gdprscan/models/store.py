"""Where adapters are found, and where the runnable models built from them are kept."""

import os
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from gdprscan.console import say
from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.models.base import fetch_base
from gdprscan.models.manifest import MANIFEST, RUNNABLE, TOKENIZER, read_manifest
from gdprscan.resources import ADAPTERS

# Raise it when the same adapter would be built differently.
_BUILD = 1


def cache_folder() -> Path:
    return Path(os.environ.get("GDPRSCAN_CACHE") or user_cache_path("gdprscan", appauthor=False))


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in ADAPTERS.glob(f"*/{MANIFEST}"))


def find_model(name: str) -> Path:
    """The folder of a shipped model, an adapter, a runnable model or a training run."""
    if name in shipped_models():
        return ADAPTERS / name
    for folder in (Path(name), Path(name, "merged"), Path(name, "adapter")):
        if (folder / MANIFEST).is_file():
            return folder.resolve()
    raise GdprscanError(
        f"{name} is neither a shipped model ({', '.join(shipped_models())}) nor a folder that "
        f"holds {MANIFEST}, as `gdprscan train` and `gdprscan model pull --to` write"
    )


def runnable_folder(source: Path) -> Path:
    """Where the runnable form of the model in `source` is, or will be once built."""
    manifest = read_manifest(source)
    if (source / RUNNABLE[manifest.family]).is_file():
        return source
    return cache_folder() / "models" / f"{manifest.name}-{manifest.digest}-{_BUILD}"


def ensure_built(source: Path) -> Path:
    """The runnable form of the model in `source`, which is built on first use."""
    folder = runnable_folder(source)
    if (folder / MANIFEST).is_file():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            # Another process may have built it while this one waited.
            if not (folder / MANIFEST).is_file():
                build(source, folder)
    except OSError as error:
        raise GdprscanError(
            f"cannot build the model in {folder}: {error}. "
            "Set GDPRSCAN_CACHE to a writable folder with 1 GB free."
        ) from error
    return folder


def build(adapter: Path, folder: Path, quantisation: str = "Q8_0") -> None:
    """Merge and quantise. `folder` appears only once it is whole."""
    manifest = read_manifest(adapter)
    if manifest.family == "llama":
        with needs_extra("llama", "a Llama model"):
            from gdprscan.models.llama_build import build_llama
    base = fetch_base(manifest.base, manifest.revision)
    say(f"Building {folder} from {manifest.base} and the adapter.")
    scratch = folder.with_name(f".{folder.name}.building")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        if manifest.family == "llama":
            build_llama(adapter, base, scratch, quantisation)
        else:
            from gdprscan.models.encoder_build import build_encoder

            build_encoder(adapter, base, scratch)
        for name in (TOKENIZER, "README.md", MANIFEST):
            shutil.copyfile(adapter / name, scratch / name)
        shutil.rmtree(folder, ignore_errors=True)
        scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def export(source: Path, folder: Path, quantisation: str | None = None) -> Path:
    """Make `folder` a model that runs anywhere with no download."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise GdprscanError(f"{folder} exists and is not an empty folder; choose another")
    if quantisation and read_manifest(source).family != "llama":
        raise GdprscanError("--quantisation is for Llama models; an encoder is always int8")
    try:
        if quantisation:
            build(source, folder.resolve(), quantisation)
        else:
            shutil.copytree(ensure_built(source), folder, dirs_exist_ok=True)
    except OSError as error:
        raise GdprscanError(f"cannot write {folder}: {error}") from error
    return folder
