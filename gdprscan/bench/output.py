"""Prints the results, and writes them as JSON or as a page with charts."""

import json
from dataclasses import asdict
from math import log10
from pathlib import Path

import rich.table
from jinja2 import Environment, FileSystemLoader
from rich import box
from rich.console import Console

from gdprscan.bench.run import Results
from gdprscan.bench.tables import ARTICLES, tables
from gdprscan.files import replacing
from gdprscan.resources import TEMPLATES


def print_results(results: Results) -> None:
    console = Console(markup=False, highlight=False)
    if not console.is_terminal:
        console.width = 240
    for table in tables(results):
        shown = rich.table.Table(box=box.MARKDOWN)
        for name in table.header:
            shown.add_column(name, overflow="fold")
        for row in table.rows:
            shown.add_row(*row)
        if table.rows:
            console.print(table.title, style="bold")
            console.print(shown)
            console.print(table.note, style="dim", end="\n\n" if table.note else "")


def write_results(results: Results, path: Path) -> None:
    text = json.dumps(asdict(results), indent=1) if path.suffix == ".json" else _page(results)
    with replacing(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")


def _page(results: Results) -> str:
    # A row's first set is its headline.
    series = [(row, *next(iter(row.sets.items()))) for row in results.rows if row.sets]
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    return environment.get_template("bench.html.j2").render(
        results=results, tables=list(tables(results)), series=series, articles=ARTICLES, log10=log10
    )
