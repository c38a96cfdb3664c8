"""`gdprscan rules`. Only `test` loads spaCy and the model."""

import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gdprscan.cli import options
from gdprscan.errors import GdprscanError

if TYPE_CHECKING:
    from gdprscan.rules import RuleSet

app = typer.Typer(no_args_is_help=True, help="List, explain and test the rules.")


def _rules_in_force(folders: list[Path] | None, config: Path | None) -> "RuleSet":
    from gdprscan.gate.config import load_config
    from gdprscan.rules import load_rules

    found = load_config([Path()], config)
    return load_rules([*found.rule_folders, *(folders or ())], found.settings.rules)


@app.command("list")
def list_rules(rules: options.Rules = None, config: options.Config = None) -> None:
    """Show every rule with its articles, and its severity as configured."""
    from gdprscan.rules.manual import status

    known = _rules_in_force(rules, config).all
    rows = [("RULE", "SEVERITY", "ARTICLES", "FINDING")]
    rows += [(rule.id, status(rule), ", ".join(rule.articles), rule.message) for rule in known]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@app.command()
def explain(
    name: Annotated[str, typer.Argument(metavar="RULE", help="As `rules list` shows it.")],
    rules: options.Rules = None,
    config: options.Config = None,
) -> None:
    """Show what a rule finds, why it matters, how to mend it, and its sources."""
    from gdprscan.rules.manual import entry

    rule = _rules_in_force(rules, config).get(name)
    print(rule.id)
    _print_indented(rule.message)
    for title, items in entry(rule):
        print(f"\n{title}")
        for item in items:
            _print_indented(item, bullet="- " if len(items) > 1 else "")


def _print_indented(text: str, bullet: str = "") -> None:
    width, indent = min(shutil.get_terminal_size().columns, 100), "  " + " " * len(bullet)
    print(textwrap.fill(text, width, initial_indent=f"  {bullet}", subsequent_indent=indent))


@app.command()
def test(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Your rules. Default: the shipped ones.")
    ] = None,
    model: Annotated[str, typer.Option(metavar="NAME|DIR", help="As for `check`.")] = "encoder",
) -> None:
    """Run each rule's examples through the scanner. Exits 1 if one does not behave as stated."""
    from gdprscan.resources import RULES
    from gdprscan.rules import load_rules
    from gdprscan.rules.examples import failed_examples
    from gdprscan.scanner import Scanner

    folders = [folder] if folder else []
    known = load_rules(folders)
    rules = [rule for rule in known.all if known.paths[rule.id].is_relative_to(folder or RULES)]
    examples = sum(len(rule.fires) + len(rule.passes) for rule in rules)
    if not examples:
        raise GdprscanError(
            f"no rule in {folder} has examples; add them under `fires` and `passes`"
        )
    scanner = Scanner(
        model,
        rules=folders,
        rule_settings={rule.id: "on" if rule in rules else "off" for rule in known.all},
    )
    failed = 0
    for rule in rules:
        if not (rule.fires or rule.passes):
            print(f"{known.paths[rule.id]}: {rule.id} has no examples, so it was not tested")
        for failure in failed_examples(rule, known.paths[rule.id], scanner):
            print(failure)
            failed += 1
    print(f"{examples - failed} of {examples} examples behave as stated.")
    raise typer.Exit(1 if failed else 0)
