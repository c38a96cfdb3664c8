"""`gdprscan model`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gdprscan.errors import GdprscanError

app = typer.Typer(no_args_is_help=True, help="List the shipped models, or build one ahead of use.")


class Quantisation(StrEnum):
    Q8_0 = "Q8_0"
    Q4_K_M = "Q4_K_M"
    BF16 = "BF16"


@app.command("list")
def list_models() -> None:
    """Show each shipped model, its base and whether it is built."""
    from gdprscan.models.manifest import read_manifest
    from gdprscan.models.store import find_model, runnable_folder, shipped_models

    for name in shipped_models():
        source = find_model(name)
        folder = runnable_folder(source)
        state = f"built in {folder}" if folder.is_dir() else "built on first use"
        print(f"{name:<8} {read_manifest(source).base}  ({state})")


@app.command()
def pull(
    name: Annotated[
        str, typer.Argument(help="A shipped model or an adapter's folder.")
    ] = "encoder",
    to: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Make a folder that `check --model DIR` runs offline."),
    ] = None,
    quantisation: Annotated[
        Quantisation | None,
        typer.Option(help="For a Llama model, with --to. The default is Q8_0."),
    ] = None,
) -> None:
    """Download a model's base, merge the adapter into it and quantise it."""
    from gdprscan.models.store import ensure_built, export, find_model

    source = find_model(name)
    if to is None and quantisation:
        raise GdprscanError("--quantisation goes with --to DIR")
    print(export(source, to, quantisation) if to else ensure_built(source))
