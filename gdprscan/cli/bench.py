"""`gdprscan bench`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from gdprscan.cli.train import Documents
from gdprscan.errors import GdprscanError


def _file(help: str) -> Any:
    return Option(metavar="FILE", exists=True, dir_okay=False, help=help)


def bench(
    full: Annotated[bool, Option("--full", help="Every row, on the real documents too.")] = False,
    speed: Annotated[bool, Option("--speed", help="Time the whole command.")] = False,
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this row or check. Repeatable.")
    ] = None,
    outputs: Annotated[
        list[Path] | None,
        Option("--output", "-o", metavar="FILE", help="Also write .json or .html. Repeatable."),
    ] = None,
    model: Annotated[str, Option(metavar="NAME|DIR", help="The model to score.")] = "encoder",
    data: Annotated[Path | None, _file("Score on your own labelled JSONL or CSV.")] = None,
    documents: Documents = None,
    claudette: Annotated[Path | None, _file("The CLAUDETTE sentences, as JSONL.")] = None,
    gguf: Annotated[Path | None, _file("An instruct model for the prompting rows.")] = None,
    endpoint: Annotated[
        str | None,
        Option(metavar="URL", help="Send the prompting rows' test sentences to this server."),
    ] = None,
    endpoint_model: Annotated[
        str | None, Option(metavar="NAME", help="The model to ask the server for.")
    ] = None,
    sample: Annotated[int, Option(min=1, help="How many sentences the prompting rows get.")] = 200,
) -> None:
    """Measure accuracy and speed. With no options, the quick rows on the embedded test set."""
    from gdprscan.bench.output import print_results, write_results
    from gdprscan.bench.plan import Plan
    from gdprscan.bench.run import run_plan
    from gdprscan.models.store import find_model

    for output in outputs or ():
        if output.suffix not in {".json", ".html"}:
            raise GdprscanError(f"{output}: bench writes .json and .html")
        if output.resolve() in {path.resolve() for path in (data, claudette) if path}:
            raise GdprscanError(f"{output} is an input of this run; name the output otherwise")
    find_model(model)
    results = run_plan(
        Plan(
            full=full,
            speed=speed,
            only=tuple(only or ()),
            model=model,
            data=data,
            documents=documents,
            claudette=claudette,
            gguf=gguf,
            endpoint=endpoint,
            endpoint_model=endpoint_model,
            sample=sample,
        )
    )
    print_results(results)
    for output in outputs or ():
        write_results(results, output)
    if results.rows and all(row.skipped for row in results.rows):
        raise GdprscanError("no row could run")
