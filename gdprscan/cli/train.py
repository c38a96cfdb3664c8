"""`gdprscan train`."""

from pathlib import Path
from typing import Annotated

import typer

Documents = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="A folder with the real corpus's documents. Without it they are downloaded.",
    ),
]


def train(
    recipe: Annotated[str, typer.Argument(help="A YAML file, or a shipped recipe's name.")],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where to write. The default is runs/ and the recipe's name."
        ),
    ] = None,
    documents: Documents = None,
) -> None:
    """Train a model. Run the same command again to resume."""
    from gdprscan.training.run import train_recipe

    print(train_recipe(recipe, out, documents))
