"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from gdprscan import __version__, nlp
from gdprscan.cli import bench, check, clauses, model, rules, train
from gdprscan.console import say
from gdprscan.errors import GdprscanError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(check.check)
app.command()(check.diff)
app.command()(check.baseline)
app.command()(clauses.clauses)
app.add_typer(rules.app, name="rules")
app.add_typer(model.app, name="model")
app.command()(train.train)
app.command()(bench.bench)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"gdprscan {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Find the clauses in privacy notices and terms that cannot amount to valid GDPR consent."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    nlp.lean = True
    # Imports and documents make many objects that live on, which the collector would keep visiting.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="gdprscan")
    except GdprscanError as error:
        say(f"error: {error}")
        sys.exit(2)
    except Exception as error:
        if os.environ.get("GDPRSCAN_DEBUG"):
            raise
        say(f"unexpected error: {error!r}. Set GDPRSCAN_DEBUG=1 to see where it arose.")
        sys.exit(2)
